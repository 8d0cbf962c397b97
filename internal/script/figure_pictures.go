package script

import (
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

func init() {
	define("board(rows)", (*essay).board)
	defineDrawing("svg(source, alt)", newStill, (*essay).svg)
}

// squares is the result of board. It keeps its rows, which a game's show hands on to play.
type squares struct {
	immutable
	rows []string
}

func (s *squares) Rows() []string        { return s.rows }
func (s *squares) String() string        { return "<board figure>" }
func (s *squares) Type() string          { return "board" }
func (s *squares) Hash() (uint32, error) { return unhashable(s) }

func (s *squares) draw(e *essay) (figure.Fragment, error) {
	fragment, err := figure.Board(s.rows, e.budget())
	return fragment, call{name: "board"}.figureFailure(err)
}

func (e *essay) board(c call) (starlark.Value, error) {
	var given starlark.Value
	if err := c.unpack("rows", &given); err != nil {
		return nil, err
	}
	s, size := &squares{rows: []string{}}, 0
	add := func(row string) error {
		s.rows, size = append(s.rows, clean(row)), size+1+len(row)
		return c.figureFailure(e.budget().Check(8 * size))
	}
	if text, ok := given.(starlark.String); ok {
		for row := range strings.SplitSeq(strings.ReplaceAll(strings.Trim(string(text), "\n"), "|", "\n"), "\n") {
			if err := add(row); err != nil {
				return nil, err
			}
		}
		return s, nil
	}
	return s, e.each(c, "rows", given, func(v starlark.Value) error {
		row, err := e.boardRow(c, v)
		if err != nil {
			return c.figureFailure(err)
		}
		return add(row)
	})
}

// boardRow reads a string, or a sequence of single characters or digits.
func (e *essay) boardRow(c call, v starlark.Value) (string, error) {
	const remedy = `write each row as a string, as in board(["x.o", "..#"])`
	if row, ok := v.(starlark.String); ok {
		return string(row), nil
	}
	if _, ok := v.(starlark.Iterable); !ok {
		return "", c.fail(remedy, "%s is not a row", describe(v))
	}
	items, err := e.drawable(c, "a row", v)
	var row strings.Builder
	for _, item := range items {
		if utf8.RuneCountInString(str(item)) != 1 {
			return "", c.fail(remedy, "a square holds one character, not %s", describe(item))
		}
		row.WriteString(str(item))
	}
	return row.String(), err
}

func (e *essay) svg(c call) (figure.Fragment, error) {
	var source, alt string
	if err := c.unpack("source", &source, "alt", &alt); err != nil {
		return nil, err
	}
	if strings.TrimSpace(alt) == "" {
		return nil, c.fail("say in a sentence what the drawing shows, for readers who cannot see it", "alt is empty")
	}
	return figure.SVG(source, alt, e.job.Limits.Nesting, e.budget())
}
