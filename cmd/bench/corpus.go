//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A corpus is a seeded site that both generators can build. Each essay has about 1,200 words, six
// headings, a table, two notes, a code block and two links to other essays.
type corpus struct {
	essays int
	math   bool // 22 formulas in each essay, half of them found nowhere else
	cells  bool // an audit of 125 positions and a game to play in each
}

var settings = map[string]string{
	"site.toml": "title = 'Corpus'\nbase_url = 'https://example.org/'\n",
	"hugo.toml": `title = 'Corpus'
baseURL = 'https://example.org/'
disableKinds = ['taxonomy', 'term']
[markup.highlight]
noClasses = false
`,
	"layouts/single.html": `<!doctype html><html><head><title>{{.Title}}</title></head><body><h1>{{.Title}}</h1>{{.Content}}</body></html>`,
	"layouts/list.html":   `<!doctype html><html><head><title>{{.Title}}</title></head><body>{{range .Pages}}<a href="{{.RelPermalink}}">{{.Title}}</a>{{end}}</body></html>`,
}

const (
	hugoMathSettings = `[markup.goldmark.extensions.passthrough]
enable = true
delimiters = {block = [['$$', '$$']], inline = [['$', '$']]}
`
	hugoMathHook = `{{transform.ToMath .Inner (dict "displayMode" (eq .Type "block"))}}`
)

func essayName(i int) string { return fmt.Sprintf("essay-%05d", i) }

func (c corpus) folder(dir string) string {
	return filepath.Join(dir, fmt.Sprintf("corpus-%d-math-%t-cells-%t", c.essays, c.math, c.cells))
}

func (c corpus) write(site string) (err error) {
	put := func(name, text string) {
		path := filepath.Join(site, name)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o755)
		}
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
	}
	for name, text := range settings {
		put(name, text)
	}
	if c.math {
		put("hugo.toml", settings["hugo.toml"]+hugoMathSettings)
		put("layouts/_markup/render-passthrough.html", hugoMathHook)
	}
	for i := range c.essays {
		put("content/"+essayName(i)+".md", c.essay(i))
	}
	return err
}

var vocabulary = strings.Fields(`the of a and to is in that it we for each by with one from this not if as
	position move player heap counter game value option search sum number rule theorem proof reserve column binary
	smallest first last every other winning losing impartial canonical reversible dominated finite equal nothing
	takes leaves gives follows cancels repeats settles grows opponent strategy table induction period pattern board`)

// An author writes one essay's worth of random prose.
type author struct {
	strings.Builder
	random *rand.Rand
}

func (a *author) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = vocabulary[a.random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

// paragraph writes about 64 words, with extra after its first sentence.
func (a *author) paragraph(extra string) {
	fmt.Fprintf(a, "The %s,\n%s.%s A %s *%s* %s.\nEvery %s, and it's %s.\n\n",
		a.words(11), a.words(9), extra, a.words(8), a.words(2), a.words(9), a.words(10), a.words(10))
}

var formulas = []string{
	`a_{%d} \oplus b \oplus c \ne 0`,
	`\sum_{k=1}^{%d} \frac{1}{k^2} < \frac{\pi^2}{6}`,
	`g(n) = \operatorname{mex}\{g(n-1), g(n-%d)\}`,
	`\binom{n}{%d} \le 2^n`,
	`\sqrt{x^2 + %d y^2} \to \infty`,
	`\left\lfloor \frac{%d n}{\varphi} \right\rfloor \in \mathbb{N}`,
	`\int_0^{%d} e^{-t^2}\,dt`,
	`n \equiv %d \pmod{4}`,
	`\begin{pmatrix} 1 & %d \\ 0 & \lambda \end{pmatrix}`,
	`f(n) = \begin{cases} %d & \text{if } n = 0 \\ n f(n-1) & \text{otherwise} \end{cases}`,
	`\prod_{p \le %d} \left(1 - p^{-s}\right)^{-1}`,
}

const codeBlock = "```go\n" + `// wins%d reports whether the mover wins.
func wins%[1]d(heaps []int) bool {
	sum := 0
	for _, heap := range heaps {
		sum ^= heap
	}
	return sum != 0
}
` + "```\n\n"

const cells = "```{star}\n" + `audit(
    over = cases(nim, product(range(5), repeat = 3)),
    computed = wins,
    claimed = lambda p: nimsum(p.heaps) != 0,
    control = lambda p: sum(p.heaps) %% 2 == 1,
)
` + "```\n\n```{star}\nplay(nim([%d, %d, %d]))\n```\n\n"

func (c corpus) essay(i int) string {
	a := &author{random: rand.New(rand.NewPCG(1901, uint64(i)))}
	fmt.Fprintf(a, "---\ntitle: On %s\ndate: 2020-%02d-%02d\n---\n\n", a.words(4), 1+i%12, 1+i%28)

	// Each formula comes twice: as every essay has it, and with a number of this essay's own.
	var math []string
	for _, formula := range formulas {
		if c.math {
			math = append(math, fmt.Sprintf(formula, 2), fmt.Sprintf(formula, 3+i))
		}
	}
	const sections, paragraphs = 6, 3
	inline, display := math[:min(len(math), sections*paragraphs)], math[min(len(math), sections*paragraphs):]

	for section := range sections {
		fmt.Fprintf(a, "## The %s\n\n", a.words(3))
		for p := range paragraphs {
			var extra string
			if p == 0 && section < 2 {
				extra = fmt.Sprintf("[^%d]", section+1)
			} else if p == 0 && section < 4 {
				extra = fmt.Sprintf(" See [%s](%s.md).", a.words(2), essayName(a.random.IntN(c.essays)))
			}
			if c.math {
				extra += " Here $" + inline[section*paragraphs+p] + "$."
			}
			a.paragraph(extra)
		}
		if section < len(display) {
			fmt.Fprintf(a, "$$\n%s\n$$\n\n", display[section])
		}
		switch section {
		case 2:
			a.WriteString("| heap | value | remark |\n|---|--:|---|\n")
			for heap := range 5 {
				fmt.Fprintf(a, "| %d | %d | %s |\n", heap, a.random.IntN(8), a.words(2))
			}
			a.WriteString("\n")
		case 3:
			fmt.Fprintf(a, codeBlock, i)
		case 4:
			if c.cells {
				fmt.Fprintf(a, cells, 1+i%5, 1+i/5%5, 1+i/25%5)
			}
		}
	}
	fmt.Fprintf(a, "[^1]: The %s.\n\n[^2]: A %s.\n", a.words(14), a.words(14))
	return a.String()
}
