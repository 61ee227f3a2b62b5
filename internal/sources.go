// Package internal carries the core's source inside the baton command.
package internal

import "embed"

// Sources holds the packages that the command bundles into package runtime.
//
//go:embed core hooks
var Sources embed.FS
