package site

import (
	"cmp"
	"encoding/xml"
	"time"
)

// feedLength bounds the feed, whose entries are whole essays.
const feedLength = 100

type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Language string      `xml:"xml:lang,attr"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Subtitle string      `xml:"subtitle,omitempty"`
	Updated  time.Time   `xml:"updated"`
	Author   string      `xml:"author>name"`
	Links    []atomLink  `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Link       atomLink       `xml:"link"`
	Published  *time.Time     `xml:"published"`
	Updated    time.Time      `xml:"updated"`
	Author     string         `xml:"author>name"`
	Categories []atomCategory `xml:"category"`
	Summary    string         `xml:"summary,omitempty"`
	Content    atomContent    `xml:"content"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

type atomContent struct {
	Type string `xml:"type,attr"`
	HTML string `xml:",chardata"`
}

// changed returns the day of the essay's last change, or zero if it gives none.
func (s *summary) changed() time.Time { return cmp.Or(s.LastMod, s.Date) }

func (b *build) feed() ([]byte, error) {
	o := b.outline
	// Atom requires a time, and the clock must not show in the output.
	undated := time.Unix(0, 0).UTC()
	feed := atomFeed{
		Language: o.Language, ID: o.BaseURL, Title: o.Title, Subtitle: o.Description,
		Updated: undated, Author: cmp.Or(o.Author, o.Title),
		Links: []atomLink{{"alternate", o.BaseURL}, {"self", o.BaseURL + "feed.xml"}},
	}
	for _, s := range o.Essays[:min(len(o.Essays), feedLength)] {
		address, fillings := o.BaseURL+s.Path, b.fillings[s.essay]
		entry := atomEntry{
			ID: address, Title: s.PlainTitle, Link: atomLink{"alternate", address},
			Updated: cmp.Or(s.changed(), undated), Author: cmp.Or(s.Author, feed.Author), Summary: s.PlainDescription,
			Content: atomContent{"html", s.essay.page.Body.Fill(address, func(gap int) string { return fillings[gap].inFeed(o.BaseURL) })},
		}
		if !s.Date.IsZero() {
			entry.Published = &s.Date
		}
		for _, t := range s.Tags {
			entry.Categories = append(entry.Categories, atomCategory{t.Name})
		}
		if feed.Entries = append(feed.Entries, entry); entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	return xmlDocument(feed)
}

func xmlDocument(root any) ([]byte, error) {
	body, err := xml.Marshal(root)
	return append([]byte(xml.Header), append(body, '\n')...), err
}
