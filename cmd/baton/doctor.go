package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/baton/baton/internal/toolchain"
)

// A checkup prints doctor's findings as they come.
type checkup struct{ failed bool }

func doctor(cache toolchain.Cache, _ []string) error {
	var c checkup
	env, err := toolchain.ReadGoEnv()
	if err == nil {
		err = prepare(cache, env, toolchain.Parallel)
	}
	c.report("toolchain", err, "%s (in %s) is supported", env.GOVERSION, env.GOROOT)

	if err := checkSearchable(env); err != nil && env.GOOS != "" {
		printCheck(warning("note"), "search", err.Error())
	} else if !c.failed {
		c.report("search", prepare(cache, env, toolchain.Deterministic), "%s/%s can search schedules", env.GOOS, env.GOARCH)
	}

	size, err := cache.Size()
	c.report("cache", err, "%s holds %s, which baton clean frees", cache.Dir, humanize.Bytes(uint64(size)))
	if c.failed {
		return exitStatus(1)
	}
	return nil
}

// prepare makes a shadow: nothing less shows that the hooks fit a toolchain.
func prepare(cache toolchain.Cache, env toolchain.GoEnv, mode toolchain.Mode) error {
	shadow, err := cache.Shadow(env, mode, func() {})
	if err != nil {
		return err
	}
	return shadow.Close()
}

// report prints err or, if there is none, the good news.
func (c *checkup) report(topic string, err error, format string, args ...any) {
	if err != nil {
		c.failed = true
		printCheck(bad("FAIL"), topic, err.Error())
		return
	}
	printCheck(good("ok  "), topic, fmt.Sprintf(format, args...))
}

func printCheck(mark, topic, text string) {
	const indent = "                 "
	fmt.Printf("%s  %-11s%s\n", mark, topic, strings.ReplaceAll(text, "\n", "\n"+indent))
}
