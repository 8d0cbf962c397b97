package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/bouton/internal/audit"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/site"
)

// conclude reports a build, and returns an error if it failed. destination is "" if none was meant.
func (t *terminal) conclude(r *site.Result, asJSON bool, destination string) error {
	t.printed(r.Printed)
	t.diagnostics(r.Diagnostics)
	if asJSON {
		if err := printJSON(newReport(r)); err != nil {
			return err
		}
	} else if !t.quiet {
		t.summarise(r, destination)
	}
	if !r.OK {
		return errReported
	}
	return nil
}

func (t *terminal) summarise(r *site.Result, destination string) {
	switch faults := count(r.Diagnostics.Count(diag.Error), "error") + ", " + count(r.Diagnostics.Count(diag.Warning), "warning"); {
	case !r.OK:
		fmt.Printf("Failed: %s.\n", faults)
	case destination != "":
		fmt.Printf("Wrote %s to %s\n", count(len(r.Files), "file"), destination)
	}
	fmt.Println(auditLine(r.PokerNim))
	fmt.Println(totals(r))
}

func auditLine(a audit.Report) string {
	return english.Sprintf("Poker Nim audit: %s, %d won, %d lost, %s", count(a.Cases, "position"), a.Wins, a.Losses, count(a.Disagreements, "disagreement"))
}

// totals counts only the disagreements that fail the build, not those that a refutation looks for.
func totals(r *site.Result) string {
	var cases, disagreements int
	for _, claim := range r.Claims {
		if cases += claim.Cases; !claim.Held {
			disagreements += claim.Disagreements
		}
	}
	return strings.Join([]string{
		count(r.Essays, "essay"), count(len(r.Claims), "claim"), count(cases, "case"), count(disagreements, "disagreement"),
	}, ", ")
}

var english = message.NewPrinter(language.English)

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return english.Sprintf("%d %s", n, noun)
}

// A report is the output of --json. Scripts depend on it: add fields, but change none.
type report struct {
	OK          bool         `json:"ok"`
	Diagnostics diag.List    `json:"diagnostics"`
	Audits      []auditEntry `json:"audits"`
}

type auditEntry struct {
	Name          string `json:"name"`
	File          string `json:"file"`
	Line          int    `json:"line"`
	Cases         int    `json:"cases"`
	Disagreements int    `json:"disagreements"`
}

func newReport(r *site.Result) report {
	audits := []auditEntry{{Name: "poker-nim", Cases: r.PokerNim.Cases, Disagreements: r.PokerNim.Disagreements}}
	for _, c := range r.Claims {
		if c.Call != "check" {
			audits = append(audits, auditEntry{c.Name, c.Place.File, c.Place.Line, c.Cases, c.Disagreements})
		}
	}
	return report{r.OK, append(diag.List{}, r.Diagnostics...), audits}
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }
