// Package hooks joins Go's runtime to baton's core. The command bundles it into
// package runtime, whose names it uses without declaring them. The table in
// internal/toolchain says where each function is called.
package hooks
