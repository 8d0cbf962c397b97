package main

import (
	"context"
	"errors"
	"fmt"

	"example.com/bouton/internal/audit"
	"example.com/bouton/internal/diag"
)

type auditCommand struct {
	Heaps   int  `default:"3" help:"How many heaps."`
	Size    int  `default:"4" help:"The largest heap."`
	Reserve int  `default:"2" help:"The largest reserve."`
	JSON    bool `help:"Print the counts as one JSON object."`
}

func (c *auditCommand) Help() string {
	return "Examples:\n\n  bouton audit\n  bouton audit --size 127 --reserve 31 --json"
}

// Validate is called by kong.
func (c *auditCommand) Validate() error {
	if c.Heaps < 1 || c.Size < 0 || c.Reserve < 0 {
		return errors.New("--heaps must be at least 1, and --size and --reserve at least 0")
	}
	return nil
}

func (c *auditCommand) Run(ctx context.Context, t *terminal) error {
	report, err := audit.Sweep(ctx, c.Heaps, c.Size, c.Reserve, func(done, total int64) {
		t.progress("positions decided", int(done), int(total))
	})
	if err != nil {
		return err
	}
	var faults diag.List
	for _, failure := range append(report.Failures, audit.PokerNim().Failures...) {
		faults.Error(diag.Place{}, "the Poker Nim audit failed: "+failure, "")
	}
	t.diagnostics(faults)

	if c.JSON {
		err = printJSON(struct {
			Cases         int `json:"cases"`
			Wins          int `json:"wins"`
			Losses        int `json:"losses"`
			Disagreements int `json:"disagreements"`
		}{report.Cases, report.Wins, report.Losses, report.Disagreements})
	} else {
		fmt.Println(auditLine(report))
	}
	if faults.Failed() {
		return errReported
	}
	return err
}
