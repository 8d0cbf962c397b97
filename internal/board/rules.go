package board

import (
	"strings"

	"example.com/bouton/solver"
)

// The rules of a built-in game, so far as they bear on its picture and on the words about it.
type rules struct {
	name    string // under a part of a sum
	summary string // above a game on its own
	newHeap bool   // a move may start a heap
	splits  bool   // a move may split one
}

const mostListed = 6 // amounts to take

// rulesOf reads them from the call that makes a position, the only place where the solver tells them.
func rulesOf(part solver.Position) rules {
	if nodeOf(part) != nil {
		return rules{}
	}
	switch game, arguments, _ := strings.Cut(part.String(), "("); game {
	case "nim":
		return rules{name: "Nim", summary: "Take any number from one heap."}
	case "poker_nim":
		r := rules{name: "Poker Nim", newHeap: strings.Contains(arguments, `"new"`)}
		r.summary = "Take from a heap, or add to one."
		if strings.Contains(arguments, `"nonempty"`) {
			r.summary = "Take, or add to a non-empty heap."
		}
		return r
	case "subtraction":
		amounts, _, _ := strings.Cut(arguments[1:], "]")
		if takes, ok := integers(strings.Split(amounts, ",")); ok && len(takes) <= mostListed {
			return rules{name: "Take " + list(takes, "or"), summary: "Take " + list(takes, "or") + " from one heap."}
		}
	case "octal":
		code, _, _ := strings.Cut(arguments[1:], `"`)
		return rules{name: "Octal " + code, summary: octalSummary(code), splits: strings.ContainsAny(code, "4567")}
	}
	return rules{}
}

// octalSummary words the codes that take from anywhere in a row, and names the others.
func octalSummary(code string) string {
	digits, plain := strings.CutPrefix(code, "0.")
	var takes []int
	for i, digit := range digits {
		if digit == '7' {
			takes = append(takes, i+1)
		}
	}
	if !plain || strings.Trim(digits, "07") != "" || len(takes) == 0 || len(takes) > mostListed {
		return "The octal game " + code + "."
	}
	return "Take " + list(takes, "or") + " side by side."
}

// rule is the line above the board.
func (g *Game) rule() string {
	start := g.plies[0]
	parts := start.position.Parts()
	var sentences []string
	if len(parts) > 1 {
		sentences = append(sentences, "Move in any one game.")
	} else if summary := rulesOf(parts[0]).summary; summary != "" {
		sentences = append(sentences, summary)
	}

	var dominoes, sides bool
	for _, part := range parts {
		_, partizan := part.Turn()
		_, isBoard := part.Squares()
		dominoes, sides = dominoes || isBoard, sides || partizan && !isBoard
	}
	turn, _ := start.position.Turn()
	left := (turn == solver.Left) != start.solverMoves
	if sides {
		sentences = append(sentences, either(left, "You are Left.", "You are Right."))
	}
	if dominoes {
		sentences = append(sentences, either(left, "Your dominoes stand upright.", "Your dominoes lie flat."))
	}
	last := either(start.position.Convention() == solver.Misere, "Whoever moves last <strong>loses</strong>.", "Whoever moves last wins.")
	return "<span>" + strings.Join(append(sentences, last), "</span> <span>") + "</span>"
}
