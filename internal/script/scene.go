package script

import (
	"go.starlark.net/starlark"

	"example.com/bouton/internal/board"
	"example.com/bouton/internal/figure"
)

func (p position) draw(e *essay) (figure.Fragment, error) {
	picture, err := board.Picture(p.Position)
	if err != nil {
		return nil, err
	}
	return figure.Fragment{{Kind: figure.HTML, Text: picture}}, e.budget().Check(len(picture))
}

// Show implements [board.Shower].
func (s state) Show() (board.Scene, error) {
	g := s.game
	if g.show == nil {
		return board.Scene{{Text: str(s.value())}}, nil
	}
	shown, err := g.e.apply(g.show, s.value())
	var scene board.Scene
	if err == nil {
		scene, err = g.e.scene(shown)
	}
	if err != nil {
		return nil, s.fail(err)
	}
	return scene, nil
}

// scene reads what an author's show has returned.
func (e *essay) scene(shown starlark.Value) (board.Scene, error) {
	items := []starlark.Value{shown}
	if shown.Type() == "list" || shown.Type() == "tuple" {
		items = listed(shown)
	}
	const remedy = "return text, a board, a position of a built-in game, or a list of those"
	var scene board.Scene
	for _, item := range items {
		switch v := item.(type) {
		case starlark.String, starlark.Int:
			scene = append(scene, board.Item{Text: e.text(v)})
		case interface{ Rows() []string }:
			scene = append(scene, board.Item{Rows: v.Rows()})
		case position:
			for _, part := range v.Parts() {
				if _, own := part.State(); own {
					return nil, failf(remedy, "show gives %s, which is not of a built-in game", describe(v))
				}
				scene = append(scene, board.Item{Position: &part})
			}
		default:
			return nil, failf(remedy, "show gives %s", describe(v))
		}
	}
	return scene, nil
}
