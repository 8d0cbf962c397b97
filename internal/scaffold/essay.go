package scaffold

import (
	_ "embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
)

//go:embed essay.md
var essay string

// Essay writes an essay into the site in dir, and returns its path. name is a title or a file's name.
func Essay(dir, name string, today time.Time) (string, error) {
	if _, err := os.Stat(filepath.Join(dir, "site.toml")); err != nil && !isFolder(filepath.Join(dir, "content")) {
		return "", &diag.Fault{Message: "there is no site in " + dir, Remedy: "give the site's folder with --source, or start one with: bouton new site DIR"}
	}
	segments := split(name)
	isControl := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if slices.ContainsFunc(segments, func(s string) bool { return source.Slug(s) == "" }) ||
		!utf8.ValidString(name) || strings.ContainsFunc(name, isControl) {
		return "", &diag.Fault{Message: fmt.Sprintf("%q does not name a file inside content/", name), Remedy: "give a title or a name, such as peg-solitaire"}
	}
	if rival := essayAt(dir, address(segments)); rival != "" {
		return "", &diag.Fault{Message: filepath.Join(dir, rival) + " exists already", Remedy: "choose another name"}
	}

	last := len(segments) - 1
	folder := filepath.Join(dir, "content")
	for _, segment := range segments[:last] {
		folder = subfolder(folder, source.Slug(segment))
	}
	target := filepath.Join(folder, source.Slug(segments[last])+".md")
	if last > 0 && source.Slug(segments[last]) == "index" {
		last--
	}
	title := "'" + strings.ReplaceAll(titleOf(segments[last]), "'", "''") + "'"
	return target, create(target, strings.NewReplacer("@DATE@", today.Format(time.DateOnly), "@TITLE@", title).Replace(essay))
}

// split returns the folders and the stem that name stands for. In a title such as "The group Z/nZ",
// where a space comes before it, a slash is no folder's end.
func split(name string) []string {
	name = filepath.ToSlash(strings.TrimSpace(name))
	if source.IsEssay(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	} else if first, _, _ := strings.Cut(name, "/"); strings.Contains(first, " ") {
		return []string{name}
	}
	return strings.Split(strings.TrimPrefix(strings.TrimPrefix(name, "./"), "content/"), "/")
}

// address is where an essay is published, unless its front matter moves it.
func address(segments []string) string {
	slugs := make([]string, len(segments))
	for i, segment := range segments {
		slugs[i] = source.Slug(segment)
	}
	return strings.TrimSuffix("/"+path.Join(slugs...), "/index")
}

// essayAt returns the essay that has an address, or "".
func essayAt(dir, wanted string) string {
	tree, err := source.Open(dir)
	if err != nil {
		return ""
	}
	defer tree.Close()
	files, _ := tree.Walk("content") // a build reports its faults
	for _, file := range files {
		if source.IsEssay(file.Name) && address(split(file.Name)) == wanted {
			return file.Name
		}
	}
	return ""
}

// subfolder prefers the folder Puzzles, if there is one, to a new one named puzzles.
func subfolder(parent, slug string) string {
	entries, _ := os.ReadDir(parent) // it may be yet to be made
	for _, entry := range entries {
		if name := filepath.Join(parent, entry.Name()); source.Slug(entry.Name()) == slug && !source.Ignored(entry.Name()) && isFolder(name) {
			return name
		}
	}
	return filepath.Join(parent, slug)
}

// titleOf makes "Peg solitaire" of "peg-solitaire", and leaves a title as it is.
func titleOf(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsUpper(r) }) {
		return strings.Join(strings.Fields(name), " ")
	}
	words := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' }), " "))
	words[0] = unicode.ToTitle(words[0])
	return string(words)
}
