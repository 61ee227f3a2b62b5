package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

func env(cache toolchain.Cache, args []string) error {
	mode, args, err := cutMode(args, toolchain.Parallel)
	if err != nil {
		return err
	}
	name := strings.Join(args, " ")
	if name == "BATON_CACHE" {
		_, err := fmt.Println(cache.Dir)
		return err
	}
	if name != "" && name != "GOROOT" {
		return usageError(fmt.Sprintf("env takes BATON_CACHE or GOROOT, not %q", name))
	}
	tool, err := openGoTool(cache, mode)
	if err != nil {
		return err
	}
	defer tool.shadow.Close()
	if name == "GOROOT" {
		_, err = fmt.Println(tool.shadow.Root)
	} else {
		_, err = fmt.Printf("BATON_CACHE=%s\nGOROOT=%s\n", cache.Dir, tool.shadow.Root)
	}
	return err
}

func clean(cache toolchain.Cache, _ []string) error {
	inUse, err := cache.Clean()
	for _, dir := range inUse {
		fmt.Fprintf(os.Stderr, "baton: kept %s: a running command is using it\n", dir)
	}
	return err
}
