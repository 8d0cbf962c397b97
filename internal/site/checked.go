package site

import (
	"example.com/bouton/internal/audit"
	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
)

// checked is the page of everything that the build checked.
type checked struct {
	PokerNim audit.Report
	Claims   int
	Cases    int
	Essays   []checkedEssay
}

type checkedEssay struct {
	Essay  *summary
	Claims []*checkedClaim
}

type checkedClaim struct {
	Call      string // "audit", "refute" or "check"
	Words     string // of a check= span
	Statement string
	Range     string
	Anchor    string // the id of its place on the essay's page; may be empty
	Times     int    // how often the call was made, as in a loop; the counts are of all of them

	Cases         int
	Disagreements int
	First         string
	Controls      []script.Control
}

func (b *build) checked() *checked {
	c := &checked{PokerNim: b.audit()}
	var essays []*summary
	if b.home != nil {
		essays = append(essays, b.outline.summaries[b.home])
	}
	for _, l := range b.outline.Ladders {
		essays = append(essays, l.Essays...)
	}
	for _, s := range append(essays, b.outline.Others...) {
		if len(s.essay.claims) > 0 {
			c.Essays = append(c.Essays, checkedEssay{s, listClaims(s.essay)})
		}
		for _, claim := range s.essay.claims {
			c.Claims++
			c.Cases += claim.Cases
		}
	}
	return c
}

// listClaims lists every audit and refutation, but the checks that one line makes in a loop only once.
func listClaims(e *essay) []*checkedClaim {
	type site struct {
		diag.Place
		snippet int
	}
	var list []*checkedClaim
	checks := map[site]*checkedClaim{}
	for _, claim := range e.claims {
		at := site{claim.Place, claim.Snippet}
		if earlier := checks[at]; earlier != nil {
			earlier.Times++
			earlier.Cases += claim.Cases
			continue
		}
		entry := &checkedClaim{
			Call: claim.Call, Words: e.page.Words[claim.Snippet], Statement: claim.Statement, Range: claim.Range,
			Anchor: e.page.Anchors[claim.Snippet], Times: 1,
			Cases: claim.Cases, Disagreements: claim.Disagreements, First: claim.First, Controls: claim.Controls,
		}
		if list = append(list, entry); claim.Call == "check" {
			checks[at] = entry
		}
	}
	return list
}
