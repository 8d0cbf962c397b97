package figure

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// svgElements draw without running, loading or moving anything.
var svgElements = wordSet(`svg g defs symbol use title desc switch path rect circle ellipse line polyline polygon
	text tspan textPath image marker pattern clipPath mask linearGradient radialGradient stop filter
	feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
	feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode
	feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence`)

// svgRemedies are for the other elements that authors are likely to try.
var svgRemedies = map[string]string{
	"script":        "for a figure that runs code, use widget(...)",
	"style":         `use attributes such as fill="red", or a class and static/theme/custom.css`,
	"foreignObject": "write the words in a <text> element",
	"a":             "put the link in the figure's caption",
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// An svgCleaner copies an author's SVG, token by token, refusing what a page must not hold.
type svgCleaner struct {
	Builder
	alt     string
	open    []xml.Name
	skipped int            // how many of the open elements are an editor's notes, or inside them
	closed  bool           // the root
	ids     map[string]int // every id met, numbered
	defined map[string]bool
	used    []string
	colors  struct{ fixed, themed bool }
}

// SVG checks an author's drawing and writes it as inline SVG, with alt as its text alternative.
// Elements may nest as deep as nesting.
func SVG(source, alt string, nesting int, budget Budget) (Fragment, error) {
	c := &svgCleaner{alt: alt, ids: map[string]int{}, defined: map[string]bool{}}
	decoder := xml.NewDecoder(strings.NewReader(strings.TrimPrefix(source, "\uFEFF")))
	decoder.Entity = xml.HTMLEntity
	// A Starlark string is UTF-8, whatever the declaration that was pasted with it says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		if err == io.EOF {
			break
		}
		var problem *Error
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			line, problem = syntax.Line, malformedSVG(syntax.Msg)
		} else if err != nil {
			problem = malformedSVG(err.Error())
		} else if problem = c.copy(token); len(c.open) > nesting {
			problem = tooDeep("the elements nest", nesting)
		}
		if problem != nil {
			return nil, &Error{fmt.Sprintf("line %d of the SVG: %s", line, problem.Message), problem.Remedy}
		}
		if err := budget.Check(c.Size()); err != nil {
			return nil, err
		}
	}
	if err := c.checkEnd(); err != nil {
		return nil, err
	}

	var b Builder
	b.HTML(`<div data-figure="svg"`)
	if c.colors.fixed && !c.colors.themed {
		b.HTML(` class="svg-on-white"`) // colours chosen for a white page would vanish on a dark one
	}
	b.HTML(`>`)
	if len(c.ids) > 0 {
		b.Piece(Scope, "")
	}
	b.Append(c.Fragment())
	b.HTML(`</div>`)
	return budget.finish(&b)
}

func malformedSVG(why string) *Error {
	return &Error{"not well-formed: " + why, "close every element, quote every attribute, and write & and < in text as &amp; and &lt;"}
}

func notOneSVG() *Error {
	return &Error{"the source must be one <svg> element", `wrap the drawing in <svg viewBox="0 0 WIDTH HEIGHT">...</svg>`}
}

func (c *svgCleaner) checkEnd() error {
	switch {
	case len(c.open) > 0:
		return malformedSVG(fmt.Sprintf("<%s> is never closed", c.open[len(c.open)-1].Local))
	case !c.closed:
		return notOneSVG()
	}
	for _, id := range c.used {
		if !c.defined[id] {
			return &Error{fmt.Sprintf("the SVG refers to #%s, but nothing in it has that id", id), "define it in the same drawing"}
		}
	}
	return nil
}

func (c *svgCleaner) copy(token xml.Token) *Error {
	switch token := token.(type) {
	case xml.StartElement:
		return c.start(token)
	case xml.EndElement:
		if len(c.open) == 0 || c.open[len(c.open)-1] != token.Name {
			return malformedSVG(fmt.Sprintf("</%s> does not close the element that is open", token.Name.Local))
		}
		c.open = c.open[:len(c.open)-1]
		c.closed = len(c.open) == 0
		if c.skipped > 0 {
			c.skipped--
		} else {
			c.Printf(`</%s>`, token.Name.Local)
		}
	case xml.CharData:
		if len(c.open) == 0 && strings.TrimSpace(string(token)) != "" {
			return notOneSVG()
		}
		if len(c.open) > 0 && c.skipped == 0 {
			c.Text(string(token))
		}
	}
	return nil
}

func (c *svgCleaner) start(element xml.StartElement) *Error {
	name, root := element.Name.Local, len(c.open) == 0
	foreign := element.Name.Space != "" && element.Name.Space != "svg"
	if root && (c.closed || name != "svg" || foreign) {
		return notOneSVG()
	}
	// An HTML parser would read an element inside these two as HTML.
	inText := !root && slices.Contains([]string{"title", "desc"}, c.open[len(c.open)-1].Local)
	c.open = append(c.open, element.Name)
	switch {
	case svgRemedies[name] != "":
		return &Error{fmt.Sprintf("<%s> is not allowed", name), svgRemedies[name]}
	case c.skipped > 0 || foreign || name == "metadata":
		c.skipped++
		return nil
	case !svgElements[name] || inText:
		return &Error{fmt.Sprintf("<%s> is not allowed here", name), "use SVG's still shapes and text, spelt in their exact case; for motion, use widget(...)"}
	}
	attributes, problem := cleanAttributes(element.Attr)
	if problem != nil {
		return problem
	}
	if root {
		attributes = c.rootAttributes(attributes)
	}
	c.Printf(`<%s`, name)
	for _, a := range attributes {
		c.Printf(` %s="`, a.name)
		if problem := c.writeValue(name, a); problem != nil {
			return problem
		}
		c.HTML(`"`)
	}
	c.HTML(`>`)
	return nil
}

// rootAttributes gives the drawing a size, a viewBox by which it can shrink, and its text alternative.
func (c *svgCleaner) rootAttributes(attributes svgAttributes) svgAttributes {
	number := func(text string) float64 {
		v, err := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64)
		if err != nil || !(v > 1e-9 && v < 1e9) {
			return 0
		}
		return v
	}
	width, height := number(attributes.get("width")), number(attributes.get("height"))
	box := strings.Fields(strings.ReplaceAll(attributes.get("viewBox"), ",", " "))
	switch {
	case len(box) == 4 && number(box[2]) > 0 && number(box[3]) > 0:
		shape := number(box[2]) / number(box[3])
		if width == 0 && height == 0 {
			if width = number(box[2]); max(width, width/shape) < 100 { // its units are not pixels
				width = phoneWidth * min(1, shape)
			}
		}
		if width == 0 {
			width = height * shape
		}
		attributes = attributes.with("width", string(px(width))).with("height", string(px(width/shape)))
	case width > 0 && height > 0:
		attributes = attributes.with("viewBox", fmt.Sprintf("0 0 %s %s", px(width), px(height)))
	}
	if attributes.index("fill") < 0 {
		attributes = append(attributes, svgAttribute{name: "fill", value: "currentColor", ours: true})
	}
	return append(attributes, svgAttribute{"role", "img", true}, svgAttribute{"aria-label", c.alt, true})
}

var (
	localURL  = regexp.MustCompile(`(?i)url\(\s*["']?#([^\s"'()]+)["']?\s*\)`)
	loading   = regexp.MustCompile(`(?i)\\|(url|src|image|image-set)\s*\(`)
	dataImage = regexp.MustCompile(`^data:image/(png|jpeg|gif|webp);base64,[\w+/=\s]*$`)
)

func (c *svgCleaner) writeValue(element string, a svgAttribute) *Error {
	outside := func() *Error {
		return &Error{
			fmt.Sprintf("%s=%q refers outside the drawing", a.name, shorten(a.value, 60)),
			"refer only to #ids in the same drawing; show an image file with ![caption](file)",
		}
	}
	switch {
	case a.ours, a.name == "href" && element == "image" && dataImage.MatchString(a.value):
		c.Text(a.value)
	case a.name == "id":
		if c.defined[a.value] {
			return &Error{fmt.Sprintf("two elements have the id %q", a.value), "give each its own"}
		}
		c.defined[a.value] = true
		c.writeID(a.value)
	case a.name == "href":
		id, local := strings.CutPrefix(strings.TrimSpace(a.value), "#")
		if !local || element == "image" {
			return outside()
		}
		c.refer(id)
	default:
		if loading.MatchString(localURL.ReplaceAllString(a.value, " ")) {
			return outside()
		}
		c.noteColor(a)
		done := 0
		for _, match := range localURL.FindAllStringSubmatchIndex(a.value, -1) {
			c.Text(a.value[done:match[0]] + "url(")
			c.refer(a.value[match[2]:match[3]])
			c.HTML(")")
			done = match[1]
		}
		c.Text(a.value[done:])
	}
	return nil
}

func (c *svgCleaner) noteColor(a svgAttribute) {
	if a.name != "fill" && a.name != "stroke" && a.name != "stop-color" {
		return
	}
	switch value := strings.ToLower(a.value); {
	case value == "currentcolor" || strings.Contains(value, "var("):
		c.colors.themed = true
	case value != "none" && value != "transparent" && !strings.HasPrefix(value, "url("):
		c.colors.fixed = true
	}
}

func (c *svgCleaner) refer(id string) {
	c.used = append(c.used, id)
	c.HTML("#")
	c.writeID(id)
}

// writeID numbers the ids, since the author's may hold characters that mean something in url().
func (c *svgCleaner) writeID(id string) {
	if c.ids[id] == 0 {
		c.ids[id] = len(c.ids) + 1
	}
	c.Piece(ID, "svg-"+strconv.Itoa(c.ids[id]))
}
