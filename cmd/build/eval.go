package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"example.com/bouton/internal/site"
)

type evalCommand struct {
	sourceFlag
	Program string `arg:"" help:"Starlark; load finds files in content/."`
}

func (c *evalCommand) Help() string {
	return "Examples:\n\n  bouton eval 'winning(nim([3, 4, 5]))'\n  bouton eval 'canonical(domineering(\"..|..\"))'"
}

func (c *evalCommand) Run(ctx context.Context, t *terminal) error {
	builder := site.NewBuilder(site.Options{Source: c.Source})
	defer builder.Close()
	t.progress("running", 0, 0)
	result, err := builder.Eval(ctx, c.Program)
	if err != nil {
		return err
	}
	t.endProgress()
	fmt.Print(result.Printed)
	if t.diagnostics(result.Diagnostics); result.Diagnostics.Failed() {
		return errReported
	}
	if len(result.Outputs) > 0 && result.Outputs[0].Text != "" {
		fmt.Println(result.Outputs[0].Text)
	}
	return nil
}

var negation = regexp.MustCompile(`^-([^-a-zA-Z]|\w+\()`)

// protectProgram keeps a program such as -canonical("^") from being read as flags.
func protectProgram(args []string) []string {
	if last := len(args) - 1; last > 0 && args[0] == "eval" && negation.MatchString(args[last]) && !slices.Contains(args, "--") {
		return slices.Insert(args, last, "--")
	}
	return args
}
