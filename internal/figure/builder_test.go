package figure

import (
	"slices"
	"testing"
)

func TestBuilderMergesMarkupAndEscapesText(t *testing.T) {
	var b Builder
	b.Printf(`<p title="%s">%d%s`, `"a"`, 3, Markup("<br>"))
	b.Append(Fragment{{HTML, "<i>"}, {TeX, "a<b"}, {HTML, "</i>"}})
	b.Text("<&\x00\xff\x1b\n")
	want := Fragment{
		{HTML, `<p title="&#34;a&#34;">3<br><i>`},
		{TeX, "a<b"},
		{HTML, "</i>&lt;&amp;\uFFFD\uFFFD\uFFFD\n"},
	}
	if b.Size() != want.Size() {
		t.Errorf("size = %d, want %d", b.Size(), want.Size())
	}
	if got := b.Fragment(); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
