package toolchain

// A Hook is one row of the hook table: edits to one declaration in Go's source.
// A row names either a Func, with any of Enter, Leave and Call, or a Struct,
// with Field.
//
//	{File: "runtime/proc.go", Func: "func runExitHooks(code int)", Leave: "hooks.Conclude()"},
//	{File: "runtime/runtime2.go", Struct: "g", Field: "baton *sched.G"},
//
// Inserted text is one line of Go. In it, pkg.Name stands for an exported name
// of a bundled package; an unexported selector, such as the runtime's own
// sched.lock, is left alone. Rows that edit the same place apply in table order.
type Hook struct {
	// File is the path below GOROOT/src, with forward slashes.
	File string
	// Import is a package that the inserted text needs, and that File does not import.
	Import string

	// Func is a function's declaration, up to its body. It must match the
	// source token for token, since inserted text uses the parameters' names.
	Func string
	// Enter holds statements for the start of the body. The variables that
	// they declare are in scope for Leave and With.
	Enter string
	// Leave holds statements for each return and for the end of the body. The
	// function must have no results: those would be computed after Leave ran.
	Leave string
	// Call is a callee as the source spells it. Each call of it in the body,
	// function literals included, becomes a call of With. There must be one.
	Call, With string

	// Struct is the name of a struct type.
	Struct string
	// Field holds field declarations for the end of that struct.
	Field string
}

// wellFormed reports whether h has one target and only edits that suit it.
func (h Hook) wellFormed() bool {
	editsFunc := h.Enter != "" || h.Leave != "" || h.Call != ""
	return h.File != "" &&
		(h.Func != "") != (h.Struct != "") &&
		(h.Func != "") == editsFunc &&
		(h.Struct != "") == (h.Field != "") &&
		(h.Call != "") == (h.With != "")
}
