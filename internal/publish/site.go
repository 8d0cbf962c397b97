package publish

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A site is the files to write, checked and indexed.
type site struct {
	files   []File // sorted
	isFile  map[string]bool
	folders map[string]bool
}

func newSite(files []File) (*site, error) {
	s := &site{slices.Clone(files), make(map[string]bool, len(files)), map[string]bool{}}
	slices.SortFunc(s.files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	byFold := make(map[string]string, len(files))
	for _, f := range s.files {
		if !isPublishable(f.Path) {
			return nil, &Error{Message: fmt.Sprintf("a site cannot hold a file called %q", f.Path), Remedy: "give its source a shorter or plainer name"}
		}
		if other, taken := byFold[fold(f.Path)]; taken {
			return nil, &Error{Message: fmt.Sprintf("%s and %s would be written to the same file", other, f.Path), Remedy: "rename the source of one"}
		}
		byFold[fold(f.Path)], s.isFile[f.Path] = f.Path, true
		for dir := range parents(f.Path) {
			if s.isFile[dir] {
				return nil, &Error{Message: fmt.Sprintf("%s would be both a file and the folder of %s", dir, f.Path), Remedy: "rename the source of one"}
			}
			s.folders[dir] = true
		}
	}
	return s, nil
}

func (s *site) paths() []string {
	paths := make([]string, len(s.files))
	for i, f := range s.files {
		paths[i] = f.Path
	}
	return paths
}

// fold is equal for paths that macOS or Windows would take for one.
func fold(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// parents yields the folders that lead to a path, outermost first.
func parents(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(path) {
			if path[i] == '/' && !yield(path[:i]) {
				return
			}
		}
	}
}
