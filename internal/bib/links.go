package bib

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
)

var (
	texInAddress = strings.NewReplacer(`\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", `\$`, "$", `\~`, "~", `$\sim$`, "~",
		`\textasciitilde`, "~", `\textunderscore `, "_", `\textunderscore`, "_", `\url`, "", `\-`, "", "{", "", "}", "")

	doiPrefix    = regexp.MustCompile(`(?i)^(?:https?://)?(?:(?:dx|www)\.)?doi\.org/|^doi: ?`)
	arXivID      = regexp.MustCompile(`(?i)^(?:arxiv: ?|https?://arxiv\.org/abs/)?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)(?: ?\[.*\])?$`)
	arXivJournal = regexp.MustCompile(`(?i)^arxiv(?: preprint| e-prints?)?,? ?(?:arxiv)?: ?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)(?: ?\[.*\])?$`)
)

// verbatim removes the escapes that people and exporters add to an address to please TeX.
func verbatim(s string) string {
	return strings.Join(strings.Fields(printable(texInAddress.Replace(s))), " ")
}

func bareDOI(doi string) string {
	bare := doiPrefix.ReplaceAllString(doi, "")
	if decoded, err := url.PathUnescape(bare); err == nil {
		return printable(decoded)
	}
	return bare
}

func doiAddress(doi string) string {
	return "https://doi.org/" + strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(doi)
}

// arXiv returns the work's identifier there, or "".
func (s *styler) arXiv() string {
	archive := s.raw("archiveprefix", "eprinttype")
	if m := arXivID.FindStringSubmatch(s.raw("eprint", "arxiv")); m != nil && (archive == "" || strings.EqualFold(archive, "arxiv")) {
		return m[1]
	}
	if m := arXivJournal.FindStringSubmatch(s.raw("journal", "journaltitle")); m != nil {
		return m[1]
	}
	return ""
}

// links says where to find the work, leaving out what the rest of the reference links to.
func (s *styler) links(rest text) text {
	var links []text
	address := s.raw("url")
	doi := bareDOI(s.raw("doi"))
	if doiPrefix.MatchString(address) && (doi == "" || strings.EqualFold(doi, bareDOI(address))) {
		doi, address = cmp.Or(doi, bareDOI(address)), ""
	}
	if doi != "" {
		links = append(links, plain("doi:"+doi).link(doiAddress(doi)))
	}
	if id := s.arXiv(); id != "" {
		links = append(links, plain("arXiv:"+id).link("https://arxiv.org/abs/"+id))
		if strings.Contains(address, "arxiv.org/abs/"+id) {
			address = ""
		}
	} else if eprint := s.raw("eprint"); isWeb(eprint) && doi == "" {
		address = cmp.Or(address, eprint)
	} else if eprint != "" && !isWeb(eprint) {
		links = append(links, join(":", plain(s.raw("archiveprefix", "eprinttype")), plain(eprint)))
	}
	if isWeb(address) { // a long one is often broken over lines
		address = strings.ReplaceAll(address, " ", "")
	}
	if link := plain(address).link(address); !strings.Contains(rest.html, link.html) {
		links = append(links, link)
	}
	found := join(", ", links...)
	if seen := s.raw("urldate"); seen != "" {
		if m := isoDate.FindStringSubmatch(seen); m != nil {
			seen = strings.TrimSpace(dayAndMonth(m[3], m[2]) + " " + m[1])
		}
		found = found.between("", " (accessed "+seen+")")
	}
	return found.between("", ".")
}
