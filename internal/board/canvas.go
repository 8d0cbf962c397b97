package board

import "slices"

// Pictures are measured in units that are pixels at their natural size.
const (
	pitch     = 30  // from one counter to the next
	phone     = 308 // the room inside a figure on a narrow screen, in pixels
	minTarget = 25  // pixels: the least that a tap target may shrink to, with room for rounding
)

// outline keeps a shape hollow where the style sheet does not reach, as in a feed.
const outline = ` fill="none" stroke="gray"`

// A canvas draws a scene. Its zero value draws a still.
type canvas struct {
	markup
	playing     bool    // in a game, whose sides are the reader and the solver
	live        bool    // in the browser, where elements need keys
	solverMoves bool    // whose turn it is
	before      []panel // the scene before the last move, if there was one
	offers      []offer // the moves that taps on the board may make
	moves       []offer // those of whoever is to move
	hint        *offer

	scene   []panel
	slot    int  // of the panel being drawn
	zoom    int  // of heaps, in per cent: one for the scene, so that all its counters are alike
	scrolls bool // whether the scene can be too wide for a phone
}

// draw gives each panel the room of its frame, so that the scene keeps its size as it changes.
func (c *canvas) draw(scene []panel, frames []frame) {
	c.scene, c.zoom = scene, stackZoom(frames)
	isSum := slices.ContainsFunc(frames[min(1, len(frames)):], func(f frame) bool { return f.summand })
	if !isSum {
		c.drawSlots(frames, 0, len(frames))
		return
	}
	for part, first := 0, 0; first < len(frames); part++ {
		end := first + 1
		for end < len(frames) && !frames[end].summand {
			end++
		}
		c.put(`<span class="board-part">`, either(part > 0, `<span class="board-plus">+</span>`, ""), `<span class="board-slots">`)
		c.drawSlots(frames, first, end)
		c.put(`</span>`)
		if f := frames[first]; c.playing {
			// Moves are told by a heap's letter where that is enough, and else by the game's number.
			caption := join("Game ", part+1, either(f.rules.name != "", ": ", ""))
			lettered := f.kinds == stacks && f.rules.name != "" && !f.rules.splits
			c.put(`<span class="board-caption">`, either(lettered, "", caption), text(f.rules.name), `</span>`)
		}
		c.put(`</span>`)
		first = end
	}
}

func (c *canvas) drawSlots(frames []frame, first, end int) {
	for c.slot = first; c.slot < end; c.slot++ {
		p, f := c.scene[c.slot], frames[c.slot]
		c.put(`<span class="board-slot">`)
		if f.kinds&words != 0 {
			c.drawWords(p, f)
		}
		if f.kinds&grid != 0 {
			c.drawGrid(p, f)
		}
		if f.kinds&stacks != 0 {
			c.drawStacks(p, f)
		}
		if f.kinds&pins != 0 {
			c.drawPins(p, f)
		}
		c.put(`</span>`)
	}
}

func (c *canvas) drawWords(p panel, f frame) {
	c.put(`<span class="board-text"`)
	if c.playing {
		c.put(` data-widest="`, text(f.widest), `" data-tallest="`, text(f.mostLines), `"`)
	}
	c.put(`><span>`, text(p.text), `</span></span>`)
}

// A sheet is the size of one SVG picture.
type sheet struct {
	width, height int
	cell          int  // the smallest side of a tap target
	zoom          int  // per cent, in a game
	elastic       bool // the width can change in play, so the height must not follow it
}

// open starts a picture. A label of "" hides it: the frame keeps room for what is not there now.
func (c *canvas) open(s sheet, label string) {
	zoom := 80
	if c.playing {
		zoom = s.zoom
		// This strut stops the picture from shrinking until its targets are too small to tap.
		if least := s.width * minTarget / s.cell; least > phone*3/4 {
			c.scrolls = c.scrolls || least > phone
			c.put(`<svg class="board-strut" width="`, least, `" height="0" aria-hidden="true"></svg>`)
		}
	}
	c.put(`<svg viewBox="0 0 `, s.width, " ", s.height, `" width="`, s.width*zoom/100, `" height="`, s.height*zoom/100, `"`)
	if c.playing && s.elastic {
		c.put(` class="board-elastic"`)
	}
	c.key("picture.", c.slot, ".", s.cell, ".", s.height)
	if label == "" {
		c.put(` aria-hidden="true">`)
		return
	}
	c.put(` role="`, either(c.live && len(c.offers) > 0, "group", "img"), `" aria-label="`, text(label), `" text-anchor="middle" fill="currentColor">`)
}

// key lets the browser recognise an element in the next drawing.
func (c *canvas) key(parts ...any) {
	if c.live {
		c.put(` data-key="`)
		c.put(parts...)
		c.put(`"`)
	}
}

// cellKey names a counter or square in a panel.
func cellKey(slot, line, index int) string { return dotted(slot, line, index) }

// counter draws one at (x, y). If it is new, it arrives from the element whose key is from.
func (c *canvas) counter(x, y int, class, key, from string) {
	c.put(`<g class="counter`, class, `" transform="translate(`, x, " ", y, `)"`)
	c.key(key)
	if from != "" {
		c.put(` data-from="`, from, `"`)
	}
	c.put(`><circle cy="2" r="13"/><circle r="13"/><circle r="8"/></g>`)
}

// ring draws a place where a counter was, or could be.
func (c *canvas) ring(x, y int, class, key string) {
	c.put(`<circle class="`, class, `" cx="`, x, `" cy="`, y, `" r="12"`, outline)
	c.key(key)
	c.put(`/>`)
}

// shelf draws the line that a heap stands on.
func (c *canvas) shelf(left, y, length int) {
	c.put(`<path class="shelf"`, outline, ` d="M`, left, " ", y, "h", length, `"/>`)
}

func (c *canvas) label(x, y int, class string, content any) {
	c.put(`<text class="`, class, `" x="`, x, `" y="`, y, `">`, content, `</text>`)
}

// previous returns the current panel as it was before the last move.
func (c *canvas) previous() panel {
	if c.before == nil {
		return c.scene[c.slot]
	}
	return c.before[c.slot]
}

// lastMover is the class that colours what the last move brought.
func (c *canvas) lastMover() string { return either(c.solverMoves, " yours", " solvers") }

// A box is a rectangle of a picture.
type box struct{ x, y, width, height int }

// target draws an invisible button over a box, if a tap there makes or begins a move. name is what
// the box is called where one tap does not settle the move.
func (c *canvas) target(targets *markup, a area, b box, name string) {
	if !c.live {
		return
	}
	fitting := a.fitting(c.offers)
	if len(fitting) == 0 {
		return
	}
	label := name + ": choose a move"
	if len(fitting) == 1 {
		label = fitting[0].command()
	}
	hinted := c.hint != nil && a.holds(c.hint.spots[:min(1, len(c.hint.spots))])
	targets.put(`<rect class="target`, either(hinted, " hinted", ""), `" x="`, b.x, `" y="`, b.y, `" width="`, b.width, `" height="`, b.height,
		`" rx="`, min(b.width, b.height)/4, `" role="button" tabindex="0" aria-label="`, text(label),
		`" data-key="tap.`, a.String(), `" data-move="tap `, a.String(), `" data-preview="`, preview(c.scene, fitting...), `"/>`)
}

// close ends a picture with its targets, which lie above all else.
func (c *canvas) close(targets *markup) {
	if targets.Len() > 0 {
		c.put(`<g data-key="targets.`, c.slot, `">`, targets.String(), `</g>`)
	}
	c.put(`</svg>`)
}
