package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"example.com/bouton/internal/mathfont"
)

// A listedPackage is what "go list" says of one.
type listedPackage struct {
	Dir    string
	Module *struct { // nil in the standard library
		Path, Version, Dir string
		Main               bool
	}
}

// licences gathers the notices of all that is linked into the command for a target.
func (c *compiler) licences(ctx context.Context, t target) (member, error) {
	output, err := c.runGo(ctx, t, "list", "-deps", "-json=Dir,Module")
	if err != nil {
		return member{}, err
	}
	var packages []listedPackage
	for listing := json.NewDecoder(bytes.NewReader(output)); listing.More(); {
		var p listedPackage
		if err := listing.Decode(&p); err != nil {
			return member{}, err
		}
		packages = append(packages, p)
	}
	text, err := gatherNotices(packages)
	return member{"THIRD_PARTY_LICENSES.txt", 0o644, []byte(text)}, err
}

// goTeamModule has the licence and the patent grant of Go itself, which Debian's and Homebrew's
// GOROOT lack.
const goTeamModule = "golang.org/x/text"

func gatherNotices(packages []listedPackage) (string, error) {
	folders := map[string][]string{} // by the heading of a notice
	for _, p := range packages {
		if p.Module == nil || p.Module.Main {
			continue
		}
		heading := p.Module.Path + " " + p.Module.Version
		for dir := p.Dir; len(dir) >= len(p.Module.Dir); dir = filepath.Dir(dir) { // a package may have its own
			folders[heading] = append(folders[heading], dir)
		}
		if p.Module.Path == goTeamModule {
			folders["Go's runtime and standard library, "+runtime.Version()] = []string{p.Module.Dir}
		}
	}

	var all strings.Builder
	add := func(heading, text string) {
		fmt.Fprintf(&all, "\n%[1]s\n%[2]s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), heading, strings.TrimSpace(text))
	}
	all.WriteString("Bouton's own licence is in LICENSE. The program also holds the work below.\n")
	add("The math font", mathfont.Licence())
	for _, heading := range slices.Sorted(maps.Keys(folders)) {
		slices.Sort(folders[heading])
		text, err := readNotices(slices.Compact(folders[heading]))
		if err != nil {
			return "", err
		}
		if text == "" {
			return "", fmt.Errorf("%s has no licence file, so it cannot be shipped", heading)
		}
		add(heading, text)
	}
	return all.String(), nil
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)?(\.md|\.txt)?$`)

func readNotices(folders []string) (string, error) {
	var texts []string
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return "", err
			}
			texts = append(texts, strings.TrimSpace(string(text)))
		}
	}
	return strings.Join(texts, "\n\n"), nil
}
