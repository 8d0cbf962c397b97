package diag

import (
	"strings"
	"testing"
)

func printed(p Printer, list ...Diagnostic) string {
	var out strings.Builder
	p.Print(&out, list)
	return out.String()
}

func TestLayout(t *testing.T) {
	got := printed(Printer{},
		Diagnostic{Error, Place{"content/nim.md", 12, 5}, "what is wrong", "mend it", "Let $x be"},
		Diagnostic{Warning, Place{"a.md", 1234567, 1}, "two\nlines", "", "x"},
		Diagnostic{Error, Place{"a.md", 3, 0}, "no column", "", "x"},
		Diagnostic{Error, Place{File: "a.png"}, "no line", "", ""},
		Diagnostic{Error, Place{}, "no file", "", ""})
	const want = `content/nim.md:12:5: error: what is wrong
   12 | Let $x be
      |     ^
  remedy: mend it
a.md:1234567:1: warning: two
    lines
1234567 | x
        | ^
a.md:3: error: no column
    3 | x
a.png: error: no line
error: no file
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCaretStandsUnderItsColumn(t *testing.T) {
	long := strings.Repeat("é", 1000)
	for _, c := range []struct {
		source     string
		column     int
		line, lead string
	}{
		{"\ta\tX", 4, "\ta\tX", "\t \t"},
		{"漢字，X", 4, "漢字，X", "      "},
		{"😀X", 2, "😀X", "  "},
		{"e\u0301\u200BX", 4, "e\u0301\u200BX", " "},
		{"\x1b\u202EX", 3, "\uFFFD\uFFFDX", "  "},
		{"\xF6X", 2, "\uFFFDX", " "},
		{"ab", 99, "ab", "  "},
		{"X" + long, 1, "X" + long[:2*59] + "…", ""},
		{long + "X" + long, 1001, "…" + long[:2*80] + "X" + long[:2*59] + "…", strings.Repeat(" ", 81)},
	} {
		lines := strings.Split(printed(Printer{}, Diagnostic{Error, Place{"a.md", 1, c.column}, "m", "", c.source}), "\n")
		if lines[1] != "    1 | "+c.line || lines[2] != "      | "+c.lead+"^" {
			t.Errorf("%.20q: got\n%s\n%s", c.source, lines[1], lines[2])
		}
	}
}

func TestFaultsInOneLineAreEachPrintedAsIfAlone(t *testing.T) {
	var list List
	var want string
	for _, column := range []int{1, 200, 200, 900, 5, 2000, 2001} {
		d := Diagnostic{Error, Place{"a.md", 1, column}, "m", "", strings.Repeat("añ漢 ", 300)}
		list, want = append(list, d), want+printed(Printer{}, d)
	}
	if got := printed(Printer{}, list...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestColour(t *testing.T) {
	got := printed(Printer{Colour: true}, Diagnostic{Error, Place{"a", 1, 1}, "m", "r", "x"}, Diagnostic{Severity: Warning, Message: "w"})
	want := "<1ma:1:1:<0m <1;31merror:<0m m\n    1 | x\n      | <1;31m^<0m\n<36m  remedy:<0m r\n<1;33mwarning:<0m w\n"
	if got = strings.ReplaceAll(got, "\x1b[", "<"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnnotations(t *testing.T) {
	for want, d := range map[string]Diagnostic{
		"::error file=site/a%2Cb%3A%25.md,line=2,col=3::50%25: a,%0Ab%0Amend it": {Error, Place{"a,b:%.md", 2, 3}, "50%: a,\nb", "mend it", ""},
		"::warning file=site/a.png::m":                                           {Warning, Place{File: "a.png"}, "m", "", ""},
		"::error::m":                                                             {Error, Place{}, "m", "", ""},
	} {
		if got := printed(Printer{Annotate: true, Folder: "site"}, d); !strings.HasSuffix(got, "\n"+want+"\n") {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}

func TestAuthorsTextStaysInert(t *testing.T) {
	for _, text := range []string{"\x1b[2J", "a\rb", "\a\x00\x7f", "\u009b2J", "\u202Eevil", "a\u2028::notice::x", "::notice::x", "a\n  ::notice::x", "a ##[error]x"} {
		got := printed(Printer{Annotate: true}, Diagnostic{Error, Place{text, 1, 1}, text, text, text})
		report, annotation, _ := strings.Cut(got, "\n::error file=")
		if strings.ContainsAny(got, "\x1b\r\a\x00\x7f\u009b\u202E\u2028") || strings.Contains(report, "##[") || strings.Count(annotation, "\n") != 1 {
			t.Errorf("%q: got %q", text, got)
		}
		for line := range strings.Lines(report) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") {
				t.Errorf("%q: the runner would obey %q", text, line)
			}
		}
	}
}
