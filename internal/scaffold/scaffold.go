// Package scaffold writes a new site or a new essay. It overwrites nothing.
package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/source"
)

//go:embed all:starter essay.md
var files embed.FS

// Origin is where on GitHub this Bouton came from. Either part may be unknown.
type Origin struct{ Repository, Commit string }

// Site writes the starter into dir. If any of its files is there already, it writes none, but for a
// .gitignore, which it leaves as it is.
func Site(dir string, origin Origin, today time.Time) error {
	fill := strings.NewReplacer("@DATE@", today.Format(time.DateOnly), "@REPOSITORY@", origin.Repository, "@COMMIT@", origin.Commit)
	var names []string
	err := fs.WalkDir(files, "starter", func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		target := filepath.Join(dir, strings.TrimPrefix(name, "starter/"))
		if _, err := os.Lstat(target); err != nil {
			names = append(names, name)
		} else if entry.Name() != ".gitignore" {
			return &diag.Fault{Message: target + " exists already", Remedy: "choose another folder, or add to this site with: bouton new essay NAME"}
		}
		return nil
	})
	for _, name := range names {
		if text, _ := files.ReadFile(name); err == nil {
			err = create(filepath.Join(dir, strings.TrimPrefix(name, "starter/")), fill.Replace(string(text)))
		}
	}
	return err
}

// Essay writes an essay into the site in dir, and returns its path. name is a title or a file's name.
func Essay(dir, name string, today time.Time) (string, error) {
	if info, err := os.Stat(filepath.Join(dir, "content")); err != nil || !info.IsDir() {
		if _, err := os.Stat(filepath.Join(dir, "site.toml")); err != nil {
			return "", &diag.Fault{Message: "there is no site in " + dir, Remedy: "give the site's folder with --source, or start one with: bouton new site DIR"}
		}
	}
	stem := strings.TrimPrefix(filepath.ToSlash(name), "content/")
	if source.IsEssay(stem) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	segments := strings.Split(stem, "/")
	for i, segment := range segments {
		if segments[i] = source.Slug(segment); segments[i] == "" {
			return "", &diag.Fault{Message: fmt.Sprintf("%q does not name a file inside content/", name), Remedy: "give a title or a name, such as peg-solitaire"}
		}
	}
	target := filepath.Join(dir, "content", filepath.Join(segments...)+".md")
	if rival := sameAddress(target); rival != "" {
		return "", &diag.Fault{Message: rival + " exists already", Remedy: "choose another name"}
	}

	text, _ := files.ReadFile("essay.md")
	title := titleOf(path.Base(strings.TrimSuffix(stem, "/index")))
	fill := strings.NewReplacer("@DATE@", today.Format(time.DateOnly), "@TITLE@", "'"+strings.ReplaceAll(title, "'", "''")+"'")
	return target, create(target, fill.Replace(string(text)))
}

// sameAddress finds an essay that would be published where one in the file target would be.
func sameAddress(target string) string {
	folder, slug := filepath.Dir(target), strings.TrimSuffix(filepath.Base(target), ".md")
	entries, _ := os.ReadDir(folder) // a missing folder holds no rival
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if source.IsEssay(name) && source.Slug(strings.TrimSuffix(entry.Name(), filepath.Ext(name))) == slug {
			return name
		}
		if _, err := os.Stat(filepath.Join(name, "index.md")); err == nil && source.Slug(entry.Name()) == slug {
			return filepath.Join(name, "index.md")
		}
	}
	return ""
}

// titleOf makes "Peg solitaire" of "peg-solitaire", and leaves a title as it is.
func titleOf(name string) string {
	if !strings.Contains(name, " ") {
		name = strings.NewReplacer("-", " ", "_", " ").Replace(name)
	}
	runes := []rune(strings.Join(strings.Fields(name), " "))
	runes[0] = unicode.ToUpper(runes[0])
	return string(runes)
}

func create(name, text string) error {
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	var file *os.File
	if err == nil {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err == nil {
		_, err = file.WriteString(text)
		err = cmp.Or(err, file.Close())
	}
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return &diag.Fault{Message: fmt.Sprintf("cannot write %s: %v", failure.Path, failure.Err), Remedy: "choose a folder that you can write to"}
	}
	return err
}
