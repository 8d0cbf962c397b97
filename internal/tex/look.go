package tex

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"example.com/bouton/internal/diag"
)

// within returns l with what it leaves open taken from outer.
func (l look) within(outer look) look {
	return look{cmp.Or(l.color, outer.color), cmp.Or(l.scale, outer.scale), cmp.Or(l.style, outer.style)}
}

func lookCommands() commandSet {
	set := commandSet{
		`\color`:      {run: func(p *parser, t token) *node { p.look.color = p.color(t); return nil }},
		`\textcolor`:  {run: textColor},
		`\colorbox`:   {run: colorBox},
		`\fcolorbox`:  {run: framedColorBox},
		`\mathchoice`: {run: mathChoice},
	}
	for i, name := range []string{`\displaystyle`, `\textstyle`, `\scriptstyle`, `\scriptscriptstyle`} {
		set[name] = &command{run: func(p *parser, _ token) *node { p.look.style = displayStyle + style(i); return nil }}
	}
	for name, size := range map[string]float32{
		`\tiny`: 0.5, `\sixptsize`: 0.6, `\scriptsize`: 0.7, `\footnotesize`: 0.8, `\small`: 0.9, `\normalsize`: 1,
		`\large`: 1.2, `\Large`: 1.44, `\LARGE`: 1.728, `\huge`: 2.074, `\Huge`: 2.488,
	} {
		set[name] = &command{run: func(p *parser, _ token) *node {
			p.look.scale, p.size = cmp.Or(p.look.scale, 1)*size/p.size, size
			return nil
		}}
	}
	for name := range strings.FieldsSeq("red green blue orange pink purple gray") {
		set[`\`+name] = alias(`\textcolor{` + name + `}{#1}`)
	}
	return set
}

func mathChoice(p *parser, t token) *node {
	choices := p.nodes(p.classedArgument(t), p.classedArgument(t), p.classedArgument(t), p.classedArgument(t))
	return p.node(node{kind: choiceNode, class: choices[0].class, kids: choices})
}

func textColor(p *parser, t token) *node {
	tint := look{color: p.color(t)}
	atoms := p.argumentAtoms(t)
	for _, n := range atoms {
		n.look = n.look.within(tint)
	}
	return p.node(node{kind: spliceNode, kids: atoms})
}

// colorBox sets its text in black or white, because the page's ink may not show on the colour.
func colorBox(p *parser, t token) *node {
	background, ink := p.color(t), "white"
	if color.GrayModel.Convert(rgb(background)).(color.Gray).Y >= 128 {
		ink = "black"
	}
	return p.box("mrow", ` class="tex-pad" mathbackground="`+background+`" mathcolor="`+ink+`"`, p.textArgument(t))
}

func framedColorBox(p *parser, t token) *node {
	frame := p.color(t)
	return p.box("mrow", ` class="tex-frame" mathcolor="`+frame+`"`, colorBox(p, t))
}

// color reads a colour, and returns it as a CSS name or as #rrggbb, perhaps with an opacity.
func (p *parser) color(t token) string {
	model, _ := p.optionalWord(t)
	spec := p.word(t)
	if model != "" && model != "HTML" {
		return mixedColor(t, model, spec)
	}
	name, hex := strings.ToLower(spec), strings.ToLower(strings.TrimPrefix(spec, "#"))
	if _, ok := colornames.Map[name]; ok {
		return name
	}
	switch {
	case name == "transparent":
		return "#ffffff00"
	case isHex(hex) && (len(hex) == 6 || len(hex) == 8):
		return "#" + hex
	case isHex(hex) && (len(hex) == 3 || len(hex) == 4):
		code := []byte{'#'}
		for _, digit := range []byte(hex) {
			code = append(code, digit, digit)
		}
		return string(code)
	}
	remedy := "use a CSS colour's name, or a code such as #1f5a96"
	if near := diag.Nearest(name, maps.Keys(colornames.Map)); near != "" {
		remedy = "did you mean " + near + "?"
	}
	fail(t.at, remedy, "unknown colour %q", spec)
	return ""
}

func mixedColor(t token, model, spec string) string {
	parts := strings.Split(spec, ",")
	if model == "gray" {
		parts = []string{spec, spec, spec}
	}
	full := map[string]float64{"rgb": 1, "gray": 1, "RGB": 255}[model]
	code := "#"
	for _, part := range parts {
		x, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || len(parts) != 3 || full == 0 || !(0 <= x && x <= full) {
			fail(t.at, "write it as [rgb]{1,0.5,0}, [RGB]{255,128,0}, [gray]{0.5} or [HTML]{FF8000}", "unknown colour [%s]{%s}", model, spec)
		}
		code += fmt.Sprintf("%02x", int(x*255/full+0.5))
	}
	return code
}

func rgb(css string) color.RGBA {
	if c, ok := colornames.Map[css]; ok {
		return c
	}
	code, _ := strconv.ParseUint(css[1:7], 16, 32)
	return color.RGBA{uint8(code >> 16), uint8(code >> 8), uint8(code), 255}
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdefABCDEF") == "" }
