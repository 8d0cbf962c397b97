package diag

import (
	"fmt"
	"io"
	"path"
	"strings"
	"unicode"
)

// A Printer writes diagnostics for a person to read.
type Printer struct {
	Colour bool

	// Annotate adds a GitHub Actions annotation to each. Folder leads from the repository to the site.
	Annotate bool
	Folder   string
}

// Print writes each diagnostic as its place and message, its source line, a caret and its remedy.
func (p Printer) Print(w io.Writer, list List) {
	var quoted cursor
	for _, d := range list {
		colour := "1;31"
		if d.Severity == Warning {
			colour = "1;33"
		}
		if d.File != "" {
			fmt.Fprint(w, p.paint("1", p.Inert(d.Place.String())+":"), " ")
		}
		fmt.Fprintln(w, p.paint(colour, string(d.Severity)+":"), p.Inert(d.Message))
		if d.Source != "" {
			line, lead := quoted.excerpt(d.Source, d.Column)
			fmt.Fprintf(w, "%5d | %s\n", d.Line, p.Inert(line))
			if d.Column > 0 {
				fmt.Fprintf(w, "%*s | %s%s\n", max(5, len(fmt.Sprint(d.Line))), "", lead, p.paint(colour, "^"))
			}
		}
		if d.Remedy != "" {
			fmt.Fprintln(w, p.paint("36", "  remedy:"), p.Inert(d.Remedy))
		}
		if p.Annotate {
			fmt.Fprintln(w, p.annotation(d))
		}
	}
}

func (p Printer) paint(code, s string) string {
	if !p.Colour {
		return s
	}
	return "\x1b[" + code + "m" + s + "\x1b[0m"
}

// isCommanding reports whether a terminal would obey a character rather than show it.
func isCommanding(r rune) bool {
	return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Inert keeps an author's text from commanding the terminal or the CI runner that shows it. Lines
// after the first are indented.
func (p Printer) Inert(s string) string {
	s = strings.Map(func(r rune) rune {
		if isCommanding(r) {
			return '\uFFFD'
		}
		return r
	}, s)
	if !p.Annotate {
		return strings.ReplaceAll(s, "\n", "\n    ")
	}
	// The runner obeys "::" at the start of a line, even after spaces, and "##[" anywhere.
	lines := strings.Split(strings.ReplaceAll(s, "##[", "## ["), "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			lines[i] = "\\" + line
		}
	}
	return strings.Join(lines, "\n    ")
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (p Printer) annotation(d Diagnostic) string {
	var where string
	if d.File != "" {
		where = " file=" + escapeProperty.Replace(path.Join(p.Folder, d.File))
		if d.Line > 0 {
			where += fmt.Sprintf(",line=%d", d.Line)
		}
		if d.Column > 0 {
			where += fmt.Sprintf(",col=%d", d.Column)
		}
	}
	text := escapeData.Replace(strings.TrimSpace(d.Message + "\n" + d.Remedy))
	return "::" + string(d.Severity) + Printer{}.Inert(where+"::"+text)
}
