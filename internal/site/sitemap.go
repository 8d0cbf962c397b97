package site

import (
	"encoding/xml"
	"time"
)

type sitemap struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	Pages   []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
	LastMod  string `xml:"lastmod,omitempty"`
}

func (b *build) sitemap() ([]byte, error) {
	o := b.outline
	pages := []sitemapURL{{Location: o.BaseURL}, {Location: o.BaseURL + "checked.html"}}
	for _, s := range o.Essays {
		page := sitemapURL{Location: o.BaseURL + s.Path}
		if day := s.changed(); !day.IsZero() {
			page.LastMod = day.Format(time.DateOnly)
		}
		pages = append(pages, page)
	}
	for _, t := range o.Tags {
		pages = append(pages, sitemapURL{Location: o.BaseURL + t.Path})
	}
	return xmlDocument(sitemap{Pages: pages})
}
