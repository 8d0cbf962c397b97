package site

import (
	"bytes"
	"encoding/json"
	"io"
)

// searchEntry is an essay's part of the index that static/theme/search.ts reads.
func searchEntry(e *essay) []byte {
	type section struct {
		ID      string `json:"id"`
		Heading string `json:"heading"`
		Text    string `json:"text"`
	}
	entry := struct {
		Path        string    `json:"path"`
		Title       string    `json:"title"`
		Description string    `json:"description"`
		Sections    []section `json:"sections"`
	}{escapePath(e.folder), e.title.Text, e.description.Text, []section{}}
	for _, s := range e.page.Sections {
		entry.Sections = append(entry.Sections, section(s))
	}
	data, _ := json.Marshal(entry) // strings cannot fail
	return data
}

// searchIndex streams the entries, since a large site's would double the build's memory if joined.
func (b *build) searchIndex() (io.ReadCloser, error) {
	parts := []io.Reader{bytes.NewBufferString("[")}
	for _, e := range b.all {
		if len(parts) > 1 {
			parts = append(parts, bytes.NewBufferString(",\n"))
		}
		parts = append(parts, bytes.NewReader(e.searchEntry))
	}
	return io.NopCloser(io.MultiReader(append(parts, bytes.NewBufferString("]\n"))...)), nil
}
