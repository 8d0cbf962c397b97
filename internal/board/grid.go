package board

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	side      = 40 // of a square
	colours   = 5
	maxSpoken = 400 // squares; a larger board's text alternative gives only its size
)

// What a square may hold, besides a piece.
const (
	empty = "."
	taken = "#"
	gap   = " " // there is no square
)

// A domino is one that was placed in play. The position knows only that its squares are taken.
type domino struct {
	row, column       int
	upright, byReader bool
}

func (d domino) covers(row, column int) bool {
	down, across := row-d.row, column-d.column
	return down == 0 && across == 0 || down == 1 && across == 0 && d.upright || down == 0 && across == 1 && !d.upright
}

// gridOf splits rows into squares, one for each character as a reader counts them.
func gridOf(rows []string) panel {
	p := panel{kind: grid, squares: make([][]string, len(rows))}
	for i, row := range rows {
		start, joined := 0, false
		for at, r := range row {
			if at > 0 && !joined && !modifies(r) {
				p.squares[i] = append(p.squares[i], row[start:at])
				start = at
			}
			joined = r == zeroWidthJoiner
		}
		if row != "" {
			p.squares[i] = append(p.squares[i], row[start:])
		}
	}
	return p
}

const zeroWidthJoiner = 0x200D

// modifies is true of accents, variation selectors and skin tones. Unicode's own tables would
// swell the solver's download.
func modifies(r rune) bool {
	return 0x300 <= r && r <= 0x36F || 0xFE00 <= r && r <= 0xFE0F || 0x1F3FB <= r && r <= 0x1F3FF ||
		0x20D0 <= r && r <= 0x20FF || r == zeroWidthJoiner
}

// square returns "" outside the board.
func (p panel) square(row, column int) string {
	if row < 0 || row >= len(p.squares) || column < 0 || column >= len(p.squares[row]) {
		return ""
	}
	return p.squares[row][column]
}

func squareBox(row, column int) box { return box{2 + column*side, 2 + row*side, side, side} }

func (p panel) squareName(row, column int) string {
	if len(p.squares) == 1 {
		return join("square ", column+1)
	}
	return join("row ", row+1, ", column ", column+1)
}

func isEmpty(square string) bool { return square == empty || square == gap }

func isPiece(square string) bool { return square != "" && square != taken && !isEmpty(square) }

func (c *canvas) drawGrid(p panel, f frame) {
	width, height := max(f.columns, 1)*side+4, max(f.rows, 1)*side+4
	zoom := max(min(125, 60000/width, 44000/height), 100*minTarget/side+1)
	c.open(sheet{width: width, height: height, cell: side, zoom: zoom}, either(p.kind == grid, describeGrid(p), ""))

	var floor, targets markup
	for row, squares := range p.squares {
		for column, square := range squares {
			if b := squareBox(row, column); square != gap {
				floor.put("M", b.x, " ", b.y, "h", side, "v", side, "h-", side, "z")
			}
		}
	}
	c.put(`<path class="squares"`, outline, ` d="`, floor.String(), `"/>`)

	before := c.previous()
	for _, s := range changedSquares(before, p) {
		if now := p.square(s.line, s.index); before.square(s.line, s.index) != gap && (now == "" || now == gap) {
			c.rect(squareBox(s.line, s.index), 4, "emptied", "gone."+cellKey(c.slot, s.line, s.index))
		}
	}
	for row, squares := range p.squares {
		for column, square := range squares {
			b, tap := squareBox(row, column), area{c.slot, row, column, column}
			if changed := square != gap && before.square(row, column) != square; changed || c.live {
				c.rect(b, 1, either(changed, "wash changed", "wash"), cellKey(c.slot, row, column))
			}
			if !slices.ContainsFunc(p.dominoes, func(d domino) bool { return d.covers(row, column) }) {
				c.drawSquare(square, row, column, tap.reaches(c.offers))
			}
			c.target(&targets, tap, b, capital(p.squareName(row, column))+", "+describeSquare(square))
		}
	}
	for _, d := range p.dominoes {
		c.drawDomino(d)
	}
	c.close(&targets)
}

func (c *canvas) rect(b box, inset int, class, key string) {
	c.put(`<rect class="`, class, `" x="`, b.x+inset, `" y="`, b.y+inset, `" width="`, b.width-2*inset, `" height="`, b.height-2*inset, `" rx="`, inset*3/2, `"`, either(class == "block", ` fill="gray"`, ` fill="none"`))
	c.key(key)
	c.put(`/>`)
}

// drawSquare draws what is on a square, and shows if a move is open there.
func (c *canvas) drawSquare(square string, row, column int, open bool) {
	b, key := squareBox(row, column), cellKey(c.slot, row, column)
	x, y := b.centre()
	switch {
	case isEmpty(square) && open:
		c.put(`<circle class="dot" cx="`, x, `" cy="`, y, `" r="3"`)
		c.key("dot.", key)
		c.put(`/>`)
	case square == taken:
		c.rect(b, 3, "block", "block."+key)
	case isPiece(square):
		r, _ := utf8.DecodeRuneInString(square)
		c.put(`<g class="token colour-`, int(r)%colours, either(open, " open", ""), `" transform="translate(`, x, " ", y, `)"`)
		c.key(tokenKey(key, square))
		if from, ok := c.origin(square, row, column); ok {
			c.put(` data-from="`, from, `"`)
		}
		c.put(`><circle r="16" fill="none"/><text y="6">`, text(square), `</text></g>`)
	}
}

func tokenKey(key, square string) string {
	r, _ := utf8.DecodeRuneInString(square)
	return join("token.", int(r), ".", key)
}

// origin guesses where a piece has just come from: a square that the same piece has left.
func (c *canvas) origin(square string, row, column int) (key string, ok bool) {
	now, before := c.scene[c.slot], c.previous()
	if before.square(row, column) == square {
		return "", false
	}
	for r, squares := range before.squares {
		for col, was := range squares {
			if was == square && now.square(r, col) != square {
				return tokenKey(cellKey(c.slot, r, col), square), true
			}
		}
	}
	return "", false
}

func (c *canvas) drawDomino(d domino) {
	b := squareBox(d.row, d.column)
	x, y := b.centre()
	crease := join("M", x+side/2, " ", y-9, "v18")
	if d.upright {
		b.height *= 2
		crease = join("M", x-9, " ", y+side/2, "h18")
	} else {
		b.width *= 2
	}
	key := "domino." + cellKey(c.slot, d.row, d.column)
	c.put(`<g class="domino`, either(d.byReader, " yours", " solvers"), `"`)
	c.key(key)
	c.put(`>`)
	c.rect(b, 4, "tile", key+".tile")
	c.put(`<path d="`, crease, `"/></g>`)
}

func describeGrid(p panel) string {
	var m markup
	columns := p.columns()
	m.put("A board of ", len(p.squares), " by ", columns, " squares.")
	if len(p.squares)*columns > maxSpoken {
		return m.String()
	}
	for row, squares := range p.squares {
		m.put(" Row ", row+1, ": ")
		var groups []string
		for i := 0; i < len(squares); {
			count := 1
			for i+count < len(squares) && squares[i+count] == squares[i] {
				count++
			}
			groups = append(groups, either(count > 1, join(count, " "), "")+describeSquare(squares[i]))
			i += count
		}
		m.put(either(groups == nil, "nothing", strings.Join(groups, ", ")), ".")
	}
	return m.String()
}

func describeSquare(square string) string {
	switch square {
	case gap:
		return "missing"
	case empty:
		return "empty"
	case taken:
		return "filled"
	}
	return square
}

func (p panel) columns() int {
	most := 0
	for _, squares := range p.squares {
		most = max(most, len(squares))
	}
	return most
}

// capital is for this package's own phrases, which begin with a small ASCII letter.
func capital(phrase string) string { return string(phrase[0]-'a'+'A') + phrase[1:] }
