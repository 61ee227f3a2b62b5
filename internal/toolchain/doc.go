// Package toolchain builds and caches the shadow GOROOT: the user's own Go
// distribution, with baton's core added to package runtime and hooked in.
//
// A shadow is made in three steps:
//
//  1. The bundler (bundle.go) turns the core's packages into files of package
//     runtime.
//  2. The patcher (patch.go) applies the hook table (table.go) to the text of
//     Go's files.
//  3. The tree (tree.go) gets those files fresh, and a hard link to, or a copy
//     of, every other file.
//
// Neither of the first two adds or removes a line, so a position in a shadow
// is also a position in the source that it came from.
package toolchain
