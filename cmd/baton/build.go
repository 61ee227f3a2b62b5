package main

import (
	"fmt"

	"github.com/baton/baton/internal/toolchain"
)

func build(cache toolchain.Cache, args []string) error {
	if name := firstFlag("build", args, isSearchFlag); name != "" {
		return usageError(fmt.Sprintf("-%s is for baton run and baton test", name))
	}
	if hasFlag("build", args, "record") {
		return usageError("-record is for baton run and baton test; a program that has been built records to the file in BATON_RECORD")
	}
	return runGo(cache, "build", args)
}
