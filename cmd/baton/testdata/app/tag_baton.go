//go:build baton

package main

func init() { tags["baton"] = true }
