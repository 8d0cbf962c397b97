package board

import (
	"cmp"
	"slices"
)

const (
	maxChoices = 6  // more than these in one heap are asked for as a number
	maxSizer   = 40 // buttons; more than fill the tallest tray

)

// Markup draws the game as one element. Its attributes and children belong on the figure.
func (g *Game) Markup() string {
	var m markup
	m.put(`<div data-state="`, string(g.state), `" data-position="`, text(g.now().position.String()), `"`)
	if last := g.now().arrival; g.state == Thinking && last != nil && last.added > 0 {
		m.put(` data-added=""`) // so that the counters are seen before the reply takes them
	}
	m.put(`>`)
	g.drawFigure(&m, true)
	m.put(`</div>`)
	return m.String()
}

func (g *Game) drawFigure(m *markup, live bool) {
	m.put(`<p class="play-rule">`, g.rule(), `</p>`)
	g.drawBoard(m, live)
	if g.buttons != nil {
		g.drawButtons(m, live)
	}

	m.put(`<div class="play-talk"><p class="play-status" role="status">`)
	if live {
		headline, detail := g.status()
		m.put(`<strong>`, headline, `</strong>`)
		for _, piece := range detail {
			m.put(` <span>`, text(piece), `</span>`)
		}
	} else {
		m.put(`<strong>`, either(g.solverFirst, "The solver moves first", "You move first"), `</strong> <noscript>Playing needs JavaScript.</noscript>`)
	}
	m.put(`</p>`)
	if g.choosing != nil {
		g.drawChoices(m)
	}
	m.put(`</div>`)

	g.drawControls(m, live)
	if live {
		g.drawMoves(m)
	}
	if g.editing {
		g.drawEditor(m)
	}
}

func (g *Game) drawBoard(m *markup, live bool) {
	c := canvas{playing: true, live: live, solverMoves: g.now().solverMoves, moves: g.offers, hint: g.hint}
	if last := len(g.plies) - 1; last > 0 && !g.now().arrival.jumbled {
		c.before = g.plies[last-1].scene
	}
	if g.state == YourMove && g.choosing == nil {
		c.offers = g.offers
	}
	c.draw(g.now().scene, g.frames)

	m.put(`<div class="board" role="group" aria-label="Board" tabindex="`, either(c.scrolls, 0, -1), `"`)
	if g.choosing != nil {
		m.put(` data-act="cancel" data-preview="`, preview(g.now().scene, g.choosing.fitting(g.offers)...), `"`)
	}
	m.put(`>`, c.String(), `</div>`)
}

// drawButtons offers the moves that no tap on the board makes.
func (g *Game) drawButtons(m *markup, live bool) {
	m.put(`<div class="play-buttons"><div class="play-sizer">`)
	for _, label := range g.buttons[:min(len(g.buttons), maxSizer)] {
		m.put(`<span data-label="`, text(label), `"></span>`)
	}
	m.put(`</div><div class="play-tray">`)
	shown := 0
	for i, o := range g.offers {
		switch {
		case o.spots != nil || g.state != YourMove:
		case live && g.choosing == nil:
			g.drawButton(m, &g.offers[i], o.label)
		case shown < maxSizer:
			shown++
			m.put(`<button type="button" disabled="">`, text(o.label), `</button>`)
		}
	}
	m.put(`</div></div>`)
}

func (g *Game) drawButton(m *markup, o *offer, label string) {
	m.put(`<button type="button" data-key="move `, text(label), `" data-move="move `, o.number, `" data-preview="`, preview(g.now().scene, o), `"`,
		either(o == g.hint, ` class="hinted">`, `>`), text(label), `</button>`)
}

// drawChoices offers the moves that fit a tap.
func (g *Game) drawChoices(m *markup) {
	a := *g.choosing
	fitting := a.fitting(g.offers)
	m.put(`<form class="play-tray" data-key="choices `, a.String(), `" novalidate="">`)
	if a.least < a.most && len(fitting) > maxChoices {
		g.drawSizeField(m, a, fitting)
	} else {
		slices.SortFunc(fitting, func(a, b *offer) int {
			return cmp.Or(a.taken+a.added-b.taken-b.added, a.number-b.number)
		})
		for i, label := range distinctLabels(fitting) {
			g.drawButton(m, fitting[i], label)
		}
	}
	m.put(`<button type="button" data-act="cancel">Cancel</button></form>`)
}

// drawSizeField asks for a large heap's new size. It starts at the smallest move, or at the hint.
func (g *Game) drawSizeField(m *markup, a area, fitting []*offer) {
	sizeAfter := func(o *offer) int {
		return o.spots[slices.IndexFunc(o.spots, func(s spot) bool { return a.holds([]spot{s}) })].index
	}
	sizes := make([]int, len(fitting))
	for i, o := range fitting {
		sizes[i] = sizeAfter(o)
	}
	least, most := slices.Min(sizes), slices.Max(sizes)
	value := either(a.least == 0, most, least)
	if slices.Contains(fitting, g.hint) {
		value = sizeAfter(g.hint)
	}
	m.put(`<label>`, either(g.now().scene[a.slot].rules.splits, "Size of one piece, ", "New size, "), least, " to ", most, ` <input type="number" min="`, least, `" max="`, most, `" value="`, value, `"/></label>`,
		`<button data-move="size">Move</button>`)
}

func (g *Game) drawControls(m *markup, live bool) {
	// A control that does not apply keeps the keyboard's focus, which "disabled" would drop.
	control := func(label, act string, applies bool, attributes string) {
		switch {
		case !live:
			m.put(`<button disabled="">`)
		case applies:
			m.put(`<button data-act="`, act, `"`, attributes, `>`)
		default:
			m.put(`<button aria-disabled="true">`)
		}
		m.put(label, `</button>`)
	}
	expanded := func(open bool) string { return either(open, ` aria-expanded="true"`, ` aria-expanded="false"`) }

	// The style sheet overrules "hidden", which is for a feed.
	m.put(`<div class="play-controls"`, either(live, "", ` hidden=""`), `>`)
	control("Undo", "undo", g.lastChoice() >= 0, "")
	control("Restart", "restart", len(g.plies) > 1, "")
	control("Hint", "hint", g.state == YourMove || g.state == Thinking, "")
	control("Moves", "moves", true, expanded(g.showMoves))
	if g.editable() {
		control("Edit", "edit", true, expanded(g.editing))
	}
	m.put(`</div>`)
}

func (g *Game) drawMoves(m *markup) {
	m.put(`<div class="play-moves"`, either(g.showMoves, "", ` hidden=""`), `>`)
	if len(g.plies) == 1 {
		m.put(`<p>No moves yet.</p></div>`)
		return
	}
	m.put(`<ol>`)
	for i := 1; i < len(g.plies); i++ {
		m.put(`<li>`, text(g.told(i)))
		if i == g.review.slip {
			m.put(` <strong>This `, g.harm(), `.</strong> `, text(g.review.advice()))
		}
		m.put(`</li>`)
	}
	m.put(`</ol></div>`)
}
