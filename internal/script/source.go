package script

import (
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"example.com/bouton/internal/diag"
)

// A source numbers all the lines of code in a job in one sequence. The parser sees those numbers,
// since it cannot know that each line of a quoted or indented cell starts in another column.
type source struct {
	lines []line // line n is lines[n-1]
}

type line struct {
	text  string
	place diag.Place // of its first character
	unit  int        // the number of the first line of its snippet or file
}

// A point is a position in a source.
type point struct{ line, column int }

func pointOf(p syntax.Position) point { return point{int(p.Line), int(p.Col)} }

func (p point) position() syntax.Position {
	return syntax.MakePosition(new(string), int32(p.line), int32(p.column))
}

// add appends a snippet or a file, and returns the number of its first line.
// Lines for which places has no entry follow the last that has one.
func (s *source) add(code string, places []diag.Place) int {
	first := len(s.lines) + 1
	var place diag.Place
	for i, text := range strings.Split(code, "\n") {
		if i < len(places) {
			place = places[i]
		} else if place.Line > 0 {
			place.Line++
		}
		s.lines = append(s.lines, line{text, place, first})
	}
	return first
}

func (s *source) has(p point) bool { return p.line >= 1 && p.line <= len(s.lines) }

func (s *source) line(p point) line { return s.lines[p.line-1] }

// place returns where a point stands in the author's file.
func (s *source) place(p point) diag.Place {
	place := s.line(p).place
	if place.Column > 0 {
		place.Column += max(p.column-1, 0)
	}
	return place
}

func (s *source) endOfLine(p point) point { return point{p.line, len(s.line(p).text) + 1} }

// callee moves a point from the parenthesis of a call to the name in front of it.
func (s *source) callee(p point) point {
	letters := []rune(s.line(p).text)
	if p.column > len(letters) || p.column < 1 || letters[p.column-1] != '(' {
		return p
	}
	for p.column > 1 && inName(letters[p.column-2]) {
		p.column--
	}
	return p
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// A span is the extent of an expression; it ends before to.
type span struct{ from, to point }

func spanOf(x syntax.Expr) span { return span{pointOf(syntax.Start(x)), endOf(x)} }

// endOf is [syntax.End], mended: that leaves out a final "]" of an index or ")" of a tuple.
func endOf(x syntax.Expr) point {
	switch x := x.(type) {
	case *syntax.IndexExpr:
		return after(x.Rbrack)
	case *syntax.SliceExpr:
		return after(x.Rbrack)
	case *syntax.TupleExpr:
		if x.Rparen.IsValid() {
			return after(x.Rparen)
		}
		return endOf(x.List[len(x.List)-1])
	case *syntax.BinaryExpr:
		return endOf(x.Y)
	case *syntax.UnaryExpr:
		return endOf(x.X)
	case *syntax.CondExpr:
		return endOf(x.False)
	case *syntax.LambdaExpr:
		return endOf(x.Body)
	}
	return pointOf(syntax.End(x))
}

func after(p syntax.Position) point { return point{int(p.Line), int(p.Col) + 1} }

// text returns the code in a span, without the indentation of its first line.
func (s *source) text(at span) string {
	if !s.has(at.from) || !s.has(at.to) {
		return ""
	}
	first := s.line(at.from).text
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	var lines []string
	for n := at.from.line; n <= at.to.line; n++ {
		text := s.lines[n-1].text
		if n == at.to.line {
			text = text[:offsetOf(text, at.to.column)]
		}
		if n == at.from.line {
			text = text[offsetOf(text, at.from.column):]
		} else {
			text = strings.TrimPrefix(text, indent)
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
}

// offsetOf converts a column, in characters from 1, to an offset in bytes.
func offsetOf(text string, column int) int {
	for offset := range text {
		if column--; column <= 0 {
			return offset
		}
	}
	return len(text)
}

// oneLine fits code on one line, for a message or a label.
func oneLine(code string) string {
	lines := strings.Split(code, "\n")
	masked := strings.Split(mask(code), "\n")
	for i, text := range lines {
		end := len([]rune(strings.TrimRight(masked[i], " \t"))) // drops a comment
		lines[i] = strings.TrimSpace(text[:offsetOf(text, end+1)])
	}
	return strings.TrimSpace(strings.Join(lines, " "))
}

// mask blanks out comments and fills the insides of strings, keeping every character's position.
func mask(code string) string {
	out := []rune(code)
	quoteAt := func(i int, quote rune, n int) bool {
		return i+n <= len(out) && out[i] == quote && (n == 1 || out[i+1] == quote && out[i+2] == quote)
	}
	for i := 0; i < len(out); i++ {
		switch quote := out[i]; quote {
		case '#':
			for ; i < len(out) && out[i] != '\n'; i++ {
				out[i] = ' '
			}
		case '"', '\'':
			width := 1
			if quoteAt(i, quote, 3) {
				width = 3
			}
			escaped := false
			for i += width; i < len(out); i++ {
				if !escaped && (quoteAt(i, quote, width) || width == 1 && out[i] == '\n') {
					break
				}
				escaped = !escaped && out[i] == '\\'
				if out[i] != '\n' {
					out[i] = '_'
				}
			}
			i += width - 1
		}
	}
	return string(out)
}
