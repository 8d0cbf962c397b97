package bib

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A layout is how one type of entry is set.
type layout struct {
	standsAlone bool // not part of another work, so its title is in italics

	// details gives the sentences between the title and the note.
	details func(s *styler, editors people) []text
}

var layouts = map[string]layout{}

func init() {
	for kinds, l := range map[string]layout{
		"article": {false, (*styler).article},
		"book mvbook booklet manual proceedings mvproceedings collection mvcollection reference periodical": {true, (*styler).book},
		"inproceedings conference incollection inbook inreference bookinbook":                               {false, (*styler).chapter},
		"phdthesis":                              {true, issued("PhD thesis")},
		"mastersthesis":                          {true, issued("Master’s thesis")},
		"thesis":                                 {true, issued("Thesis")},
		"techreport report":                      {true, issued("Technical report")},
		"misc unpublished online electronic www": {false, (*styler).other},
		"patent":                                 {false, issued("Patent")},
		"software dataset":                       {true, (*styler).other},
	} {
		for kind := range strings.FieldsSeq(kinds) {
			layouts[kind] = l
		}
	}
}

func (s *styler) article(editors people) []text {
	journal := s.field("journal", "journaltitle")
	if arXivJournal.MatchString(journal.plain) || journal.plain == "CoRR" && s.arXiv() != "" {
		return nil // the link says as much; CoRR is DBLP's name for arXiv
	}
	volume, number := s.field("volume"), s.field("number", "issue")
	issue := join("", volume, number.between("(", ")"))
	if volume.empty() {
		issue = join(", ", number.between("no.\u00A0", ""), s.day())
		journal = join(", ", journal.in(italic), issue)
	} else {
		journal = join(" ", journal.in(italic), issue)
	}
	pages, _ := s.pages()
	return []text{join(", ", journal, pages), editedBy(editors)}
}

func (s *styler) book(editors people) []text {
	return append([]text{editedBy(editors), s.people("translator").full(false).between("Translated by ", "")}, s.imprint()...)
}

func (s *styler) chapter(editors people) []text {
	book := s.title("booktitle", "booksubtitle").in(italic)
	if book.empty() {
		book = s.field("eventtitle")
	}
	if book.empty() {
		return s.book(editors)
	}
	pages, label := s.pages()
	in := join(", ", book, editors.full(false).between("edited by ", ""), s.field("chapter").between("chapter\u00A0", ""), pages.between(label, ""))
	return append([]text{in.between("In ", "")}, s.edition(), s.series(), s.publisher())
}

func (s *styler) imprint() []text {
	var within text
	if !slices.Contains([]string{"book", "booklet", "manual", "proceedings"}, s.entry.kind) { // where pages is often the number of them
		pages, label := s.pages()
		within = pages.between(label, "")
	}
	if chapter := s.field("chapter"); !chapter.empty() {
		within = join(", ", chapter.between("Chapter\u00A0", ""), within)
	}
	return []text{s.edition(), s.series(), join(", ", s.publisher(), within)}
}

// issuedTypes are biblatex's abbreviations in the field type.
var issuedTypes = map[string]string{
	"phdthesis": "PhD thesis", "phd": "PhD thesis", "mathesis": "Master’s thesis", "mastersthesis": "Master’s thesis",
	"candthesis": "Candidate thesis", "techreport": "Technical report", "resreport": "Research report",
	"patent": "Patent", "patentus": "US patent", "patentuk": "British patent", "patenteu": "European patent", "patentde": "German patent", "patentfr": "French patent",
	"patreq": "Patent application", "patrequs": "US patent application", "patrequk": "British patent application",
	"patreqeu": "European patent application", "patreqde": "German patent application", "patreqfr": "French patent application",
}

// issued sets a thesis, a report or a patent, which is called usual unless it has a type.
func issued(usual string) func(*styler, people) []text {
	return func(s *styler, editors people) []text {
		kind := s.field("type")
		if kind.empty() {
			kind = plain(usual)
		} else if long := issuedTypes[kind.plain]; long != "" {
			kind = plain(long)
		}
		return []text{editedBy(editors), join(", ", join(" ", kind, s.field("number")), s.field("school", "institution", "publisher"), s.field("address", "location", "place"))}
	}
}

func (s *styler) other(editors people) []text {
	if s.value("journal", "journaltitle") != nil {
		return s.article(editors)
	}
	if s.value("booktitle") != nil {
		return s.chapter(editors)
	}
	publisher := s.publisher()
	if strings.EqualFold(publisher.plain, "arXiv") && s.arXiv() != "" {
		publisher = text{}
	}
	return []text{editedBy(editors), s.field("version").between("Version ", ""), join(", ", s.field("type"), publisher, s.day())}
}

func editedBy(editors people) text { return editors.full(false).between("Edited by ", "") }

func (s *styler) publisher() text {
	publisher := s.field("publisher")
	if publisher.empty() && s.value("author", "editor") != nil { // or else these stand for the author
		publisher = s.field("organization", "institution")
	}
	return join(", ", publisher, s.field("address", "location", "place"))
}

func (s *styler) series() text {
	series, volume, number := s.field("series"), s.field("volume"), s.field("number")
	switch whole := s.field("maintitle").in(italic); {
	case volume.empty() && series.empty():
		return number.between("No.\u00A0", "")
	case volume.empty():
		return join(" ", series, number)
	case series.empty() || !whole.empty():
		return join(", ", join(" of ", volume.between("Vol.\u00A0", ""), whole), series, number.between("no.\u00A0", ""))
	}
	return join(", ", series, volume.between("vol.\u00A0", ""), number.between("no.\u00A0", ""))
}

var saysEdition = regexp.MustCompile(`(?i)(^|\PL)(ed|edn|[eé]d\pL+|aufl\pL*)(\PL|$)`)

func (s *styler) edition() text {
	edition := s.field("edition")
	if n, err := strconv.Atoi(strings.TrimSuffix(edition.plain, ".")); err == nil {
		edition = plain(ordinal(n))
	}
	if edition.empty() || saysEdition.MatchString(edition.plain) {
		return edition
	}
	if first := edition.plain[:min(1, len(edition.plain))]; edition.html == edition.plain && first >= "a" && first <= "z" {
		edition = plain(strings.ToUpper(first) + edition.plain[1:])
	}
	return edition.between("", " edition")
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + "th"
}

var pageRange = regexp.MustCompile(`^([^\s–—-]+) ?[–—-] ?([^\s–—-]+)$`)

// pages returns the pages, and "p." or "pp." to go before them.
func (s *styler) pages() (pages text, label string) {
	pages = s.field("pages", "eid", "articleno")
	if m := pageRange.FindStringSubmatch(pages.plain); m != nil && pages.html == pages.plain {
		pages = plain(strings.Join(slices.Compact(m[1:]), "–"))
	}
	switch {
	case strings.HasPrefix(pages.plain, "p"):
		return pages, ""
	case strings.ContainsAny(pages.plain, "–-,+"):
		return pages, "pp.\u00A0"
	}
	return pages, "p.\u00A0"
}

// day returns the month, with the day if there is one.
func (s *styler) day() text {
	if m := isoDate.FindStringSubmatch(s.raw("date")); m != nil && m[2] != "" {
		return plain(dayAndMonth(m[3], m[2]))
	}
	written := s.field("month")
	if written.empty() || written.html != written.plain {
		return written
	}
	return plain(dayAndMonth(s.raw("day"), written.plain))
}

func dayAndMonth(day, name string) string {
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= 12 {
		name = time.Month(n).String()
	} else if m := month(strings.ToLower(strings.TrimSuffix(name, "."))); m != 0 {
		name = m.String()
	}
	return strings.TrimSpace(strings.TrimLeft(day, "0") + " " + name)
}
