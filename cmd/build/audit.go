package main

import (
	"context"
	"errors"

	"example.com/bouton/internal/audit"
	"example.com/bouton/internal/diag"
)

type auditCommand struct {
	Heaps   natural `default:"3" help:"How many heaps."`
	Size    natural `default:"4" help:"The largest heap."`
	Reserve natural `default:"2" help:"The largest reserve."`
	JSON    bool    `help:"Print the counts as one JSON object."`
}

func (c *auditCommand) Help() string {
	return "Examples:\n\n  bouton audit\n  bouton audit --size 127 --reserve 31 --json"
}

// Validate is called by kong.
func (c *auditCommand) Validate() error {
	if c.Heaps == 0 {
		return errors.New("--heaps must be at least 1")
	}
	return nil
}

func (c *auditCommand) Run(ctx context.Context, t *terminal) error {
	t.progress("deciding positions", 0, 0)
	report, err := audit.Sweep(ctx, int(c.Heaps), int(c.Size), int(c.Reserve), func(done, total int64) {
		t.progress("deciding positions", int(done), int(total))
	})
	if err != nil {
		return err
	}
	// The sweep is a search of its own, so it alone would miss a fault in the one that essays use.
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
		err = answer(auditLine(report) + "\n")
	}
	if faults.Failed() {
		return errReported
	}
	return err
}
