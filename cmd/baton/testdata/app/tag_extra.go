//go:build extra

package main

func init() { tags["extra"] = true }
