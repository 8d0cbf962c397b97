package tex

// diagram reads the rows of a CD environment. Objects stand in the even columns, with horizontal
// arrows between them; a row of vertical arrows has one for each object.
func (p *parser) diagram(begin token) (*node, token) {
	var rows []tableRow
	var cells [][]*node
	for {
		atoms, end := p.scope(begin, inDiagram)
		if end.is("@") {
			arrow, vertical := p.diagramArrow(end)
			if len(cells) == 0 && (vertical || arrow == nil && len(rows)%2 == 1) {
				cells = append(cells, append(atoms, arrow...))
			} else {
				cells = append(cells, atoms, arrow)
			}
			continue
		}
		if len(atoms) > 0 {
			cells = append(cells, atoms)
		}
		if len(cells) > 0 {
			rows, cells = append(rows, tableRow{cells: cells}), nil
		}
		if end.role() != rowEndRole {
			env := environment{class: "tex-diagram", style: displayStyle}
			return p.layOut(begin, env, []column{{align: 'c'}}, rows, "", 1), end
		}
	}
}

// diagramArrow reads what follows an @: nothing for "@.".
func (p *parser) diagramArrow(at token) (arrow []*node, vertical bool) {
	t := p.rawSolid()
	at.text += t.text
	label := func() *node {
		p.unreadGroup(p.rawUntil(at, []token{t}), at.at)
		return p.argument(at)
	}
	horizontal := func(text string, under, over *node) []*node {
		return p.nodes(p.labelledArrow(text, under, p.padded(over, 1)))
	}
	switch t.text {
	case ".":
		return nil, false
	case "=":
		return horizontal("=", nil, p.row(nil)), false
	case ">", "<":
		over := label()
		return horizontal(map[string]string{">": "→", "<": "←"}[t.text], label(), over), false
	case "|", `\|`:
		return p.nodes(p.sized("‖", smallHeight)), true
	case "V", "A":
		left := p.box("mrow", ` class="tex-llap"`, p.styled(scriptStyle, label()))
		right := p.styled(scriptStyle, label())
		shaft := p.sized(map[string]string{"V": "↓", "A": "↑"}[t.text], smallHeight)
		return p.nodes(p.box("mpadded", ` width="0"`, left), shaft, p.box("mpadded", ` width="0"`, right)), true
	}
	fail(at.at, "write @>>>, @<<<, @VVV, @AAA, @=, @| or @.", "%s is not an arrow", at)
	return nil, false
}
