// Package internal carries the core's source inside the baton command.
package internal

import "embed"

// Sources holds the packages that the command bundles into package runtime.
//
//go:embed core hooks search
var Sources embed.FS

// Overlay holds the files that deterministic mode adds to other packages than runtime.
//
//go:embed overlay
var Overlay embed.FS
