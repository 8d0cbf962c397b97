package markdown

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// redefined lists the examples of CommonMark that come out otherwise here, by reason.
var redefined = map[string][]int{
	"a link without text gets the name of its target": {484},
	"a bare address is a link, as on GitHub":          {602, 608, 611, 612},
}

// TestCommonMark reads the specification's examples from goldmark's module.
func TestCommonMark(t *testing.T) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "_test", "spec.json"))
	if err != nil {
		t.Fatal(err)
	}
	var examples []struct {
		Markdown, HTML string
		Example        int
	}
	if err := json.Unmarshal(data, &examples); err != nil || len(examples) < 600 {
		t.Fatalf("%d examples: %v", len(examples), err)
	}
	reasons := map[int]string{}
	for reason, numbers := range redefined {
		for _, n := range numbers {
			reasons[n] = reason
		}
	}
	for _, e := range examples {
		o := testOptions()
		o.Title = "so that no heading leaves the body"
		page := build(e.Markdown, o)
		got, want := essence(filled(page, page.Body, "")), essence(e.HTML)
		holds := got == want && !page.Diagnostics.Failed()
		if reason := reasons[e.Example]; !holds && reason == "" {
			t.Errorf("example %d: %q\n got %s\nwant %s\n%v", e.Example, e.Markdown, got, want, page.Diagnostics)
		} else if holds && reason != "" {
			t.Errorf("example %d holds, but is listed under %q", e.Example, reason)
		}
	}
}

var straighten = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "–", "--", "—", "---", "…", "...")

// essence rewrites HTML without what Bouton adds to CommonMark's: anchors, ids, highlighting, the
// sizes of images and smart punctuation. It also drops the line ends around tags outside <pre>.
func essence(markup string) string {
	var b strings.Builder
	inCode := false
	for tokens := html.NewTokenizer(strings.NewReader(shorthands[0].pattern.ReplaceAllString(markup, ""))); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken && inCode:
			b.WriteString(token.Data)
		case token.Type == html.TextToken:
			b.WriteString(straighten.Replace(strings.Trim(token.Data, "\n")))
		case token.Data == "span" && inCode:
		default:
			if token.Data == "pre" {
				inCode = token.Type == html.StartTagToken
			}
			token.Attr = slices.DeleteFunc(token.Attr, func(a html.Attribute) bool {
				return slices.Contains([]string{"id", "tabindex", "loading", "width", "height"}, a.Key) || a.Val == "chroma"
			})
			fmt.Fprint(&b, "<", token.Type == html.EndTagToken, " ", token.Data)
			for _, a := range token.Attr {
				decoded, _ := url.PathUnescape(a.Val)
				fmt.Fprintf(&b, " %s=%q", a.Key, cmp.Or(decoded, a.Val))
			}
			b.WriteString(">")
		}
	}
	return b.String()
}
