package main

import (
	"fmt"
	"strconv"

	"github.com/baton/baton/internal/explore"
)

// printPlan is the plan subcommand.
func printPlan(args []string) error {
	if len(args) != 2 {
		return usageError("plan takes a replay token and the number of a step")
	}
	token, err := explore.ParseToken(args[0])
	if err != nil {
		return usageError(err.Error())
	}
	step, err := strconv.Atoi(args[1])
	if err != nil || step < 0 {
		return usageError(fmt.Sprintf("%q is not the number of a step", args[1]))
	}
	_, err = fmt.Print(explore.DebugPlan(token, step))
	return err
}
