package site

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestLadders(t *testing.T) {
	rung := func(title, weight string) string {
		return "---\ntitle: " + title + "\nseries: Nim\n" + weight + "\n---\n"
	}
	r := files{
		"content/index.md": "The opening.",
		"content/a.md":     rung("Unweighted", ""),
		"content/b.md":     rung("Second", "weight: 10"),
		"content/c.md":     rung("First", "weight: 2"),
		"content/d.md":     "# Loose",
	}.mustBuild(t)

	rest := content(t, r, "index.html")
	for _, next := range []string{"The opening.", "Nim", "First", "Second", "Unweighted", "Loose"} {
		var found bool
		if _, rest, found = strings.Cut(rest, next); !found {
			t.Fatalf("%q is missing from the home page, or out of order", next)
		}
	}
	expect(t, content(t, r, "b/index.html"), "rung 2 of 3", `rel="prev" href="../c/"`, `rel="next" href="../a/"`)
}

func TestAuthorsTextStaysText(t *testing.T) {
	const title = `Dots & Boxes for n < 5 </script><img src=x> ]]>`
	r := files{
		"site.toml":    "title = '" + title + "'",
		"content/a.md": fmt.Sprintf("---\ntitle: '%[1]s'\ndescription: '%[1]s'\nauthor: '%[1]s'\nseries: '%[1]s'\ntags: ['%[1]s']\naliases: [old]\n---\n[a]{check=\"'%[1]s' != ''\"}", title),
	}.mustBuild(t)

	for path := range r.Files {
		if strings.HasSuffix(path, ".html") && slices.Contains(attributes(t, content(t, r, path), "src"), "x") {
			t.Errorf("text became markup in %s", path)
		}
	}
	if cards := attributes(t, content(t, r, "a/index.html"), "content"); !slices.Contains(cards, title) {
		t.Errorf("the cards hold %q", cards)
	}
	var feed atomFeed
	if err := xml.Unmarshal([]byte(content(t, r, "feed.xml")), &feed); err != nil || feed.Entries[0].Title != title {
		t.Errorf("the feed is %+v, %v", feed, err)
	}
	var index []struct{ Title string }
	if err := json.Unmarshal([]byte(content(t, r, "search.json")), &index); err != nil || index[0].Title != title {
		t.Errorf("the search index is %+v, %v", index, err)
	}
}

func TestFeedEntriesAreWholeAndAbsolute(t *testing.T) {
	r := files{
		"content/old.md": "---\ndate: 2020-01-02\nlastmod: 2024-05-06\n---\n",
		"content/new.md": "---\ndate: 2021-01-02\n---\n[Old](old.md), [below](#end), $x$.[^1] ![a](a.svg)\n\n## End\n\nThe last words.\n\n[^1]: A note.",
		"content/a.svg":  "<svg/>",
	}.mustBuild(t)
	var feed atomFeed
	if err := xml.Unmarshal([]byte(content(t, r, "feed.xml")), &feed); err != nil {
		t.Fatal(err)
	}
	if len(feed.Entries) != 2 || feed.Entries[0].ID != base+"new/" || feed.Updated.Year() != 2024 {
		t.Fatalf("the feed is %+v", feed)
	}
	entry := feed.Entries[0].Content.HTML
	expect(t, entry, "The last words.", "A note.", "<math", base+"old/", base+"new/#end", base+"a.svg")
	for _, address := range append(attributes(t, entry, "href"), attributes(t, entry, "src")...) {
		if !strings.HasPrefix(address, base) {
			t.Errorf("the entry has the relative address %q", address)
		}
	}
	expect(t, content(t, r, "sitemap.xml"), "<loc>"+base+"old/</loc><lastmod>2024-05-06</lastmod>")
	expect(t, content(t, r, "new/index.html"), `rel="canonical" href="`+base+`new/"`, `property="og:url"`)
	expect(t, content(t, r, "404.html"), `href="/maths/assets/site.`)
}

func TestWithoutBaseURL(t *testing.T) {
	r := files{"content/one.md": "One."}.build(t, Options{Strict: true})
	if page := content(t, r, "one/index.html"); r.Files["feed.xml"] != nil || r.Files["sitemap.xml"] != nil || strings.Contains(page, "og:") {
		t.Error("a feed, a sitemap or a card was made with no address to put in it")
	}
	expect(t, content(t, r, "404.html"), `href="/assets/site.`)
}

func TestPagesLoadOnlyWhatTheyUse(t *testing.T) {
	r := files{"content/plain.md": "Words.", "content/math.md": "$x$", "content/lively.md": "```{star}\nbinary([1])\n```"}.mustBuild(t)
	for page, want := range map[string][2]bool{"plain": {false, false}, "math": {true, false}, "lively": {false, true}} {
		text := content(t, r, page+"/index.html")
		if got := [2]bool{strings.Contains(text, "assets/math."), strings.Contains(text, "assets/figures.")}; got != want {
			t.Errorf("%s loads the math font and the figures' script: %v, want %v", page, got, want)
		}
	}
	expect(t, content(t, r, "assets/math-font-licence.txt"), "GUST")
}

func TestEverythingCheckedLinksToItsPlace(t *testing.T) {
	r := files{"content/a.md": "[Two is even]{check=\"2 % 2 == 0\"}.\n\n```{star}\n" +
		"a = audit(range(1200), lambda n: n >= 0, control = lambda n: n > 2)\n" +
		"b = refute(range(7), lambda n: n < 5)\n" +
		"for n in range(3): check(n < 3)\n```"}.mustBuild(t)
	ledger := content(t, r, "checked.html")
	expect(t, ledger, "Two is even", "2 % 2 == 0", "1,200 cases of <code>range(1200)</code>", "is caught in 3", "it fails in 2, first at <code>5</code>", "(3 times)")

	ids, links := attributes(t, content(t, r, "a/index.html"), "id"), 0
	for _, href := range attributes(t, ledger, "href") {
		if id, ok := strings.CutPrefix(href, "./a/#"); ok && slices.Contains(ids, id) {
			links++
		}
	}
	if links != 4 {
		t.Errorf("%d claims link to their place, want 4", links)
	}
}

// outlineOf writes a DOM out, with white space collapsed wherever a browser collapses it.
func outlineOf(n *html.Node, exact bool) string {
	if n.Type == html.TextNode && !exact {
		return strings.Trim(strings.Join(strings.Fields("^"+n.Data+"$"), " "), "^$")
	}
	if n.Type == html.TextNode {
		return n.Data
	}
	text := fmt.Sprint("<", n.Data, n.Attr, ">")
	for child := range n.ChildNodes() {
		text += outlineOf(child, exact || n.Data == "pre" || n.Data == "textarea")
	}
	return text + "</>"
}

func TestMinifyingKeepsTheDOM(t *testing.T) {
	for _, body := range []string{
		`<p>let <math><mi>n</mi></math> be odd</p>`,
		`<p><x-a></x-a> left, <img src="a" alt=""> right, <button>b</button> and <em>c </em> d</p>`,
		`<svg id="010" width="1000"><text x="0.50">a  " b</text></svg><p>after  it</p>`,
		`<p><math><mtext>"</mtext></math> then</p><p>more</p>`,
		"<pre>\n\n  two  spaces\n</pre><textarea> a  b </textarea>",
		`<div><p>one</p></div><ul><li>a</li><li><p>b</p></li></ul><input type="text" value="a  b">`,
		`<p title="a  &quot;b&quot;">&lt;b&gt; &amp;amp; &nbsp;x</p>`,
		`<script type="application/json">{"n": 1000}</script>`,
	} {
		page := []byte("<!doctype html><html><head></head><body>" + body + "</body></html>")
		if got, want := outlineOf(parsePage(t, minified(page)), false), outlineOf(parsePage(t, page), false); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
