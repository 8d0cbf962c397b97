package serve

import (
	"strings"
	"testing"

	"example.com/bouton/internal/browsertest"
)

func TestAnEditReloadsThePageAndKeepsThePlace(t *testing.T) {
	browsertest.Require(t)
	essay := func(last string) string {
		return "::: {.proof collapse=\"true\"}\n" + strings.Repeat("A step.\n\n", 30) + ":::\n\n" + strings.Repeat("A line.\n\n", 100) + last
	}
	a := previewOf(t, map[string]string{"content/a.md": essay("First."), "content/b.md": "B."})
	page := browsertest.Open(t, a.url+"a/", browsertest.Options{AllowErrors: true}) // for the 404 below
	page.Click("main details summary")
	page.Wait(`scrollTo({top: 2000, behavior: "instant"}), scrollY === 2000`)
	shows := func(text, panel string) {
		t.Helper()
		page.Wait(`document.readyState === "complete" && document.body.textContent.includes("` + text + `") && ` + panel + `document.querySelector(".bouton-errors")`)
		page.Wait(`scrollY === 2000 && document.querySelector("main details").open`)
	}

	a.write("content/a.md", essay("Second."))
	shows("Second.", "!")

	a.replace("content/a.md", essay(`Third $\nope$.`))
	shows("Second.", "")
	page.Wait(`document.elementFromPoint(100, innerHeight - 10).closest(".bouton-errors").textContent.includes("Third $")`)
	a.replace("content/a.md", essay("Third."))
	shows("Third.", "!")
	if errors := page.Errors(); len(errors) > 0 {
		t.Error(errors)
	}

	a.remove("content/a.md")
	page.Wait(`document.readyState === "complete" && !document.body.textContent.includes("A line.")`)
	a.write("content/a.md", essay("Back."))
	shows("Back.", "!")
}
