package bib

import (
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// A work gives, for each field, the ways in which people spell one value.
type work map[string][]string

func randomWork(random *rand.Rand) work {
	people := [][]string{
		{`Erd\H{o}s, Paul`, `Paul Erd{\H o}s`, "Paul  Erdős", `Erd\H os, Paul`},
		{"John von Neumann", "von Neumann, John", "family=Neumann, given=John, prefix=von"},
		{`Wac{\l}aw Sierpi\'nski`, `Sierpi{\'{n}}ski, Wac\l{}aw`, "Sierpiński, Wacław"},
		{"Steele, Jr., Guy", "Guy Steele Jr.", "Guy Steele, Jr."},
	}
	authors := make([]string, 3)
	for i := range 1 + random.IntN(3) {
		spellings := people[random.IntN(len(people))]
		for j := range authors {
			if i > 0 {
				authors[j] += pick(random, " and ", " AND\n\t")
			}
			authors[j] += pick(random, spellings...)
		}
	}
	n := random.IntN(1000)
	return work{
		"author":  authors,
		"title":   {fmt.Sprintf("Misère Nim & %d", n), fmt.Sprintf("Mis{\\`e}re\n  {N}im \\& %d", n), fmt.Sprintf("{Mis\\`{e}re Nim {\\&} %d}", n)},
		"journal": {"Eureka", "{E}ureka"},
		"year":    {pick(random, "2001", "2002")},
		"pages":   {"6--8", "6-8", "6 – 8"},
	}
}

// spell writes works in a random order, and in a random one of BibTeX's many ways.
func spell(random *rand.Rand, works []work) string {
	var file strings.Builder
	for _, i := range random.Perm(len(works)) {
		var fields []string
		for _, name := range slices.Sorted(maps.Keys(works[i])) {
			text := pick(random, works[i][name]...)
			value := pick(random, "{"+text+"}", `"`+text+`"`, `"" # {`+text+`}`, "Short")
			if value == "Short" {
				value = fmt.Sprintf("%s%d", name, i)
				fmt.Fprintf(&file, "@String{%s = {%s}}\n", strings.ToUpper(value), text)
			}
			fields = append(fields, pick(random, name, strings.ToUpper(name))+pick(random, "=", " = ", "\t=\n")+value)
		}
		random.Shuffle(len(fields), func(a, b int) { fields[a], fields[b] = fields[b], fields[a] })
		brackets := pick(random, "{}", "()")
		fmt.Fprintf(&file, "%s@%s%ck%d,%s%s%c\n", pick(random, "", "A remark.\n", "% @misc{old,\n", "@comment{@misc{old}}\n"),
			pick(random, "article", "ARTICLE ", "Article"), brackets[0], i, strings.Join(fields, pick(random, ",", ",\n", ", % why\n")), pick(random, "", ",\n"), brackets[1])
	}
	return file.String()
}

func TestSpellingChangesNothingAndLabelsDiffer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		works := make([]work, 1+random.IntN(12))
		for i := range works {
			works[i] = randomWork(random)
		}
		var lists [2][]Reference
		for i := range lists {
			file := spell(random, works)
			l, diags := Parse("a.bib", []byte(file))
			cited := entriesOf(l)
			random.Shuffle(len(cited), func(a, b int) { cited[a], cited[b] = cited[b], cited[a] })
			references, more := Style(cited, showMath)
			if lists[i] = references; len(references) != len(works) || len(diags)+len(more) > 0 {
				t.Fatalf("%s\ngot %d references, %v, %v", file, len(references), diags, more)
			}
		}
		if !slices.Equal(lists[0], lists[1]) {
			t.Fatalf("two spellings differ:\n%v\n%v", lists[0], lists[1])
		}
		labels := map[string]bool{}
		for _, r := range lists[0] {
			labels[r.Authors+r.Year] = true
		}
		if len(labels) != len(works) {
			t.Fatalf("two works are cited alike: %v", lists[0])
		}
	}
}

func TestLettersGoOnPastZ(t *testing.T) {
	if got := []string{letters(0), letters(25), letters(26), letters(27), letters(702)}; !slices.Equal(got, []string{"a", "z", "aa", "ab", "aaa"}) {
		t.Error(got)
	}
}

// checkMarkup wants well-formed XML of known elements, whose links lead to the web and do not nest.
func checkMarkup(markup string) error {
	decoder := xml.NewDecoder(strings.NewReader("<i>" + markup + "</i>"))
	for inLink := false; ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		switch element := token.(type) {
		case xml.EndElement:
			inLink = inLink && element.Name.Local != "a"
		case xml.StartElement:
			if element.Name.Local == "a" && !inLink && len(element.Attr) == 1 && isWeb(element.Attr[0].Value) {
				inLink = true
			} else if !slices.Contains(strings.Fields("i em b u code span sub sup math"), element.Name.Local) {
				return fmt.Errorf("it holds %v", element)
			}
		}
	}
}

func FuzzBibTeX(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files[:len(archive.Files)-1] {
			for entry := range strings.SplitSeq(string(file.Data), "\n\n") {
				f.Add(entry)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		if !utf8.ValidString(source) {
			return
		}
		l, diags := Parse("a.bib", []byte(source))
		references, more := Style(entriesOf(l), showMath)
		for _, r := range references {
			if err := checkMarkup(r.HTML); err != nil || r.Year == "" || strings.ContainsFunc(r.Authors+r.Year, unprintable) {
				t.Errorf("%+q: %v", r, err)
			}
		}
		for _, d := range append(diags, more...) {
			if d.Line < 1 || d.Remedy == "" {
				t.Errorf("%+v lacks a place or a remedy", d)
			}
		}
	})
}
