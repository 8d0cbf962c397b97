package figure

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type svgAttribute struct {
	name, value string
	ours        bool // not the author's, so not to be checked
}

type svgAttributes []svgAttribute

// index ignores case, as an HTML parser does.
func (as svgAttributes) index(name string) int {
	return slices.IndexFunc(as, func(a svgAttribute) bool { return strings.EqualFold(a.name, name) })
}

func (as svgAttributes) get(name string) string {
	if i := as.index(name); i >= 0 {
		return as[i].value
	}
	return ""
}

func (as svgAttributes) with(name, value string) svgAttributes {
	if i := as.index(name); i >= 0 {
		as[i].value = value
		return as
	}
	return append(as, svgAttribute{name: name, value: value})
}

// svgProperties are the CSS properties that SVG also takes as attributes.
var svgProperties = wordSet(`alignment-baseline baseline-shift clip-path clip-rule color color-interpolation
	color-interpolation-filters direction display dominant-baseline fill fill-opacity fill-rule filter flood-color
	flood-opacity font-family font-size font-stretch font-style font-variant font-weight image-rendering
	letter-spacing lighting-color marker-end marker-mid marker-start mask opacity overflow paint-order
	shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap
	stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-rendering
	vector-effect visibility word-spacing writing-mode`)

// editorProperties are written by drawing programs on everything, and change nothing or next to nothing.
var editorProperties = wordSet(`enable-background font-feature-settings font-variant-caps font-variant-east-asian
	font-variant-ligatures font-variant-numeric font-variation-settings isolation line-height text-align white-space`)

var (
	attributeName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9-]*$`)
	// These draw nothing, and would speak to the page's scripts or over the text alternative.
	inertAttribute = regexp.MustCompile(`^(xmlns|version|role|tabindex|autofocus|aria-.*|data-.*)$`)
)

// cleanAttributes drops editors' attributes, and turns style, which pages forbid, into attributes.
func cleanAttributes(given []xml.Attr) (svgAttributes, *Error) {
	var clean svgAttributes
	style, seen := "", map[string]bool{}
	for _, a := range given {
		name, lower := a.Name.Local, strings.ToLower(a.Name.Local)
		switch {
		case a.Name.Space == "xml" && name == "space":
			name = "xml:space"
		case a.Name.Space == "xmlns" || a.Name.Space != "" && lower != "href", inertAttribute.MatchString(lower):
			continue
		case strings.HasPrefix(lower, "on"):
			return nil, &Error{fmt.Sprintf("the event handler %s is not allowed", name), svgRemedies["script"]}
		case !attributeName.MatchString(name):
			return nil, malformedSVG(fmt.Sprintf("%q is not the name of an attribute", name))
		case lower == "style":
			style += ";" + a.Value
			continue
		case lower == "href" || lower == "id":
			name = lower
		}
		switch {
		case !seen[lower]:
			clean = append(clean, svgAttribute{name: name, value: a.Value})
		case name != "href": // editors write both href and xlink:href
			return nil, malformedSVG(fmt.Sprintf("the attribute %s is given twice", name))
		}
		seen[lower] = true
	}
	for declaration := range strings.SplitSeq(style, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		property = strings.ToLower(strings.TrimSpace(property))
		switch {
		case svgProperties[property]:
			clean = clean.with(property, strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important")))
		case property != "" && property[0] != '-' && !editorProperties[property]: // a leading dash marks an editor's own
			return nil, &Error{fmt.Sprintf("style sets %s, which SVG has no attribute for", shorten(property, 40)), svgRemedies["style"]}
		}
	}
	return clean, nil
}
