package script

import (
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/figure"
	"example.com/bouton/internal/limits"
)

// A Job is all the code of one essay.
type Job struct {
	File     string    // the essay, from the site's root, such as "content/nim.md"
	Snippets []Snippet // in source order
	Language string    // a BCP 47 tag; it decides how digits are grouped
	Limits   limits.Limits
}

// Kind says where a snippet stands in the essay, and so what becomes of its value.
type Kind uint8

// The kinds of snippet.
const (
	Cell    Kind = iota // a fence: statements, of which a last expression is shown
	Value               // an expression in the prose
	Formula             // an expression in \val
	Check               // the expression of a check= span
	Eval                // the program of "bouton eval": a cell whose value is given as str does
)

// A Snippet is one piece of an essay's code.
type Snippet struct {
	Kind  Kind
	Code  string
	Lines []diag.Place // where each line of Code begins in the essay
}

// A Result is what came of a job.
type Result struct {
	Outputs     []Output // one for each snippet; zero for those that did not run
	Claims      []Claim  // in the order made
	Printed     string   // by print
	Diagnostics diag.List
}

// An Output is what one snippet shows.
type Output struct {
	Fragment figure.Fragment // of a Cell, blocks; of a Value, phrasing content
	Text     string          // of a Value, Formula or Eval: the value as plain text
	TeX      string          // of a Formula
}

// A Claim records one audit, refute, check or check= span, whether it held or not.
type Claim struct {
	Call    string // "audit", "refute" or "check"
	Name    string // the variable that the result is assigned to, or else Call
	Place   diag.Place
	Snippet int  // the index of the snippet that was running
	Held    bool // false if it fails the build

	Statement string // what was claimed, as source text
	Range     string // the source text of "over"; "" for a check

	Cases         int
	Disagreements int
	First         string // the first case that disagrees, as printed
	Controls      []Control
}

// A Control is a claim known to be false, and how an audit caught it.
type Control struct {
	Statement     string
	Disagreements int
	First         string
}

// Files gives a job the files that it loads. A name is slash-separated, from the site's root.
type Files func(name string) ([]byte, error)

// Place is where a snippet begins.
func (j Job) Place(snippet int) diag.Place {
	if snippet >= len(j.Snippets) || len(j.Snippets[snippet].Lines) == 0 {
		return diag.Place{File: j.File}
	}
	return j.Snippets[snippet].Lines[0]
}
