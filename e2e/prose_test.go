package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/bouton/internal/browsertest"
)

const longNote = "A note that runs on for long enough to reach well below the line of its mark, and so to meet whatever comes next in the margin, be that another note or a wide figure."

// Its notes crowd each other and the wide blocks, from every kind of place.
var annotatedSite = map[string]string{
	"refs.bib":         `@article{bouton, author = {Bouton, Charles L.}, title = {Nim}, journal = {Annals of Mathematics}, year = 1901}`,
	"content/wide.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="120"><rect width="1200" height="120" fill="#789"/></svg>`,
	"content/notes.md": strings.ReplaceAll(`---
title: Notes
bibliography: refs.bib
---

One line,[^math] three notes,^[LONG] and a formula.[^display]

::: {#fig-wide .wide}
![A bar](wide.svg)

A wide figure.^[From a caption.]
:::

Straight before a wide table.^[LONG]

::: {#tbl-wide .wide}
| `+strings.Repeat("heading | ", 14)+`
|`+strings.Repeat("---|", 14)+`
| cell^[From a cell.] |

A wide table.
:::

## A *heading*^[From a heading.]

> - **In a list in a quote.**^[From a list.]

::: {#thm-a}
In a theorem.[^blocks]

> [!TIP]
> And in an alert within it.^[From an alert.]
:::

::: {.proof collapse="false"}
In a fold.^[From a fold.]
:::

::: {.column-margin}
An aside.^[From an aside.]
:::

~~~go
// Mex is the least number left out.
func Mex() string { return "mex" + fmt.Sprint(42) }
~~~

The last line.^[LONG]

[^math]: With $a \oplus b = \frac{c}{2}$, after [@bouton].
[^display]: So $$a_1 + a_2 + a_3 + a_4 + a_5 + a_6 + a_7 + a_8 + a_9 + a_{10} + a_{11} = 0$$ at https://example.org/an/address/that/is/much/wider/than/the/margin.
[^blocks]: Blocks:

    - an item

    ~~~
    a line of code that is much wider than the margin is
    ~~~

    | a | table | that | is | wider | than | the | margin |
    |---|---|---|---|---|---|---|---|
`, "LONG", longNote),
}

const annotations = 13

// marginFaults lists each note that is out of the margin, above its mark, or over something else.
const marginFaults = `(() => {
	const box = (element) => element.getBoundingClientRect();
	const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	const notes = [...document.querySelectorAll(".note")];
	const others = [...document.querySelectorAll(".note, .wide, .column-margin, .contents, .colophon")];
	const faults = [];
	for (const note of notes) {
		const own = box(note);
		const mark = box(document.querySelector('.note-ref > a[href="#' + note.id + '"]'));
		if (own.height === 0 || mark.height === 0) faults.push(note.id + " or its mark is hidden");
		if (own.left < box(document.querySelector("main")).right || own.right > innerWidth) faults.push(note.id + " is not in the margin");
		if (Math.abs(own.left - box(notes[0]).left) > 4) faults.push(note.id + " is out of line");
		if (own.top < mark.top - 12) faults.push(note.id + " is above its mark");
		if (note.scrollWidth > note.clientWidth) faults.push(note.id + " overflows");
		for (const other of others) {
			if (other !== note && meet(own, box(other))) faults.push(note.id + " meets " + (other.id || other.className));
		}
	}
	if (box(document.querySelector(".chroma")).width < box(document.querySelector("main")).width) faults.push("a float narrows the code");
	return faults;
})()`

const scrollsSideways = `document.documentElement.scrollWidth > document.documentElement.clientWidth`

func TestProse(t *testing.T) {
	address := hostSite(t, annotatedSite).URL + "notes/"
	shown := func(page *browsertest.Page, selector string) bool {
		return browsertest.Eval[bool](page, browsertest.Query(selector)+".checkVisibility()")
	}

	for _, width := range []int{1024, 1280} {
		t.Run(fmt.Sprint("notes stand in the margin at ", width), func(t *testing.T) {
			page := browsertest.Open(t, address, browsertest.Options{Width: width, NoScript: true})
			if count := page.Count(".note"); count != annotations {
				t.Fatalf("%d notes, want %d", count, annotations)
			}
			for _, fault := range browsertest.Eval[[]string](page, marginFaults) {
				t.Error(fault)
			}
			if browsertest.Eval[bool](page, scrollsSideways) {
				t.Error("the page scrolls sideways")
			}
			if !shown(page, "#note-1 math") || shown(page, ".note-toggle") {
				t.Error("the note's formula should be shown, and its button should not")
			}
			page.Focus("#note-1 .citation")
			page.Press(kb.Enter)
			if cited := page.Text(".references :target"); !strings.Contains(cited, "Bouton") {
				t.Errorf("the note's citation leads to %q", cited)
			}
		})
	}

	t.Run("on a phone a note is a tap away", func(t *testing.T) {
		page := browsertest.Open(t, address, browsertest.Options{Width: 360, NoScript: true})
		if browsertest.Eval[bool](page, scrollsSideways) {
			t.Error("the page scrolls sideways")
		}
		if browsertest.Eval[bool](page, `(() => {
			const mark = document.querySelectorAll(".note-ref")[2], line = mark.parentElement;
			return Array.from({length: 200}).some((_, i) => {
				line.style.width = 150 + i + "px";
				return mark.getBoundingClientRect().left < line.getBoundingClientRect().left + 5;
			});
		})()`) {
			t.Error("a mark wraps to a line of its own")
		}
		page.Go(address)
		for n := 1; n <= annotations; n++ {
			note := fmt.Sprint("#note-", n)
			if shown(page, note) {
				t.Errorf("%s is shown before it is asked for", note)
			}
			page.Click(fmt.Sprintf(`[popovertarget="note-%d"]`, n))
			page.WaitFor(note + ":popover-open")
			if !browsertest.Eval[bool](page, `(note => {
				const box = note.getBoundingClientRect();
				return box.height > 0 && box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight && note.scrollWidth <= note.clientWidth;
			})(`+browsertest.Query(note)+")") {
				t.Errorf("%s does not fit the screen", note)
			}
			page.Click("h1")
			page.WaitFor(note + ":not(:popover-open)")
		}
	})

	t.Run("a finger opens a note", func(t *testing.T) {
		page := browsertest.Open(t, address, browsertest.Options{Width: 360, Touch: true})
		page.Click(".note-toggle")
		page.WaitFor("#note-1:popover-open")
	})

	t.Run("the keyboard opens a note, enters it and closes it", func(t *testing.T) {
		page := browsertest.Open(t, address, browsertest.Options{Width: 360, NoScript: true})
		for tabs := 0; page.Count(".note-toggle:focus") == 0; tabs++ {
			if tabs == 20 {
				t.Fatal("Tab never reaches a note's mark")
			}
			page.Press(kb.Tab)
		}
		page.Press(kb.Enter)
		page.WaitFor("#note-1:popover-open")
		page.Press(kb.Tab)
		page.WaitFor("#note-1 .citation:focus")
		page.Press(kb.Escape)
		page.WaitFor(`[popovertarget="note-1"]:focus`)
		if shown(page, "#note-1") {
			t.Error("Escape leaves the note open")
		}
	})

	for _, dark := range []bool{false, true} {
		t.Run(fmt.Sprint("code is highlighted, dark ", dark), func(t *testing.T) {
			page := browsertest.Open(t, address, browsertest.Options{Dark: dark})
			// Of the ground, plain code, a keyword, a string, a number, a function and a comment.
			luminances := browsertest.Eval[[]float64](page, `(() => {
				const style = (selector) => getComputedStyle(document.querySelector(".chroma " + selector));
				const colours = ["code", ".k", ".s", ".mi", ".nf", ".c1"].map((selector) => style(selector).color);
				return [style("").backgroundColor, ...colours].map((colour) => {
					const [r, g, b] = colour.match(/[\d.]+/g).map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
					return 0.2126 * r + 0.7152 * g + 0.0722 * b;
				});
			})()`)
			ground, seen := luminances[0], map[float64]bool{}
			if dark != (ground < 0.5) {
				t.Errorf("the ground's luminance is %.2f", ground)
			}
			for i, l := range luminances[1:] {
				if contrast := (max(l, ground) + 0.05) / (min(l, ground) + 0.05); contrast < 4.5 || seen[l] {
					t.Errorf("colour %d has a contrast of %.1f, or is not its own", i, contrast)
				}
				seen[l] = true
			}
		})
	}
}

// The package markdown plants false checks by the thousand. These need the whole command.
func TestNoCheckIsSkippedAroundTheProse(t *testing.T) {
	const span = `[so]{check="False"}`
	essays := map[string]string{
		"title":       "---\ntitle: So " + span + "\n---\n",
		"description": "---\ndescription: So `{star} check(False)`\n---\n",
		"author":      "+++\nauthor = '" + span + "'\n+++\n",
		"params":      "---\nparams:\n  abstract: |\n    So " + span + "\n---\n",
		"md":          "`{star} md('" + span + "')`\n",
		"table":       "```{star}\ntable([[md('" + span + "')]])\n```\n",
		"lifted":      "# " + span + "\n",
		"index":       span + "\n",
	}
	files := map[string]string{}
	for name, text := range essays {
		files["content/"+name+".md"] = text
	}
	r := run(t, writeSite(t, files), "check")
	for name := range files {
		_, after, _ := strings.Cut(r.stderr, name+":")
		if line, _, _ := strings.Cut(after, "\n"); r.status != 1 || !strings.Contains(line, "error: ") || !strings.Contains(line, "check") && !strings.Contains(line, "{star}") {
			t.Errorf("status %d, and no error about the check in %s:\n%s", r.status, name, r.stderr)
		}
	}
}
