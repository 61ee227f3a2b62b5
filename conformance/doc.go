// Package conformance tests baton through its command. It compares programs on baton with the
// same programs on stock Go: Go's own tests, run where they lie, and those in testdata. It
// also checks the search, the viewer, installing, and the manual.
//
// By default it runs the part that suits CI. This runs all of it:
//
//	go test ./conformance -all -timeout 3h -v
package conformance
