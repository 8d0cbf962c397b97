// Package scaffold writes a new site or a new essay. It overwrites nothing.
package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"example.com/bouton/internal/diag"
)

//go:embed all:starter
var starter embed.FS

// Origin is where git can clone this Bouton. It is zero if that is unknown.
type Origin struct{ Repository, Commit string }

// Site writes the starter into dir. If anything is in the way of one of its files it writes none,
// but for a .gitignore, which it leaves as it is.
func Site(dir string, origin Origin, today time.Time) error {
	fill := strings.NewReplacer("@DATE@", today.Format(time.DateOnly), "@REPOSITORY@", origin.Repository, "@COMMIT@", origin.Commit)
	var writes []func() error
	err := fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, _ error) error {
		target := filepath.Join(dir, strings.TrimPrefix(name, "starter"))
		_, absent := os.Lstat(target)
		switch {
		case entry.IsDir() && absent == nil && !isFolder(target):
			return &diag.Fault{Message: target + " exists, and is not a folder", Remedy: "move it, or choose another folder"}
		case entry.IsDir():
		case absent != nil:
			text, _ := starter.ReadFile(name)
			writes = append(writes, func() error { return create(target, fill.Replace(string(text))) })
		case entry.Name() != ".gitignore":
			return &diag.Fault{Message: target + " exists already", Remedy: "choose another folder, or add to this site with: bouton new essay NAME"}
		}
		return nil
	})
	for _, write := range writes {
		if err == nil {
			err = write()
		}
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func create(name, text string) error {
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	var file *os.File
	if err == nil {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err == nil {
		_, err = file.WriteString(text)
		if err = cmp.Or(err, file.Close()); err != nil {
			os.Remove(name) // or it would be in the way of the next try
		}
	}
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	remedy := "choose a folder that you can write to"
	if errors.Is(err, syscall.ENAMETOOLONG) {
		remedy = "choose a shorter name"
	} else if errors.Is(err, fs.ErrExist) {
		remedy = "choose another name"
	}
	return &diag.Fault{Message: fmt.Sprintf("cannot write %s: %v", failure.Path, failure.Err), Remedy: remedy}
}
