package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"example.com/bouton/internal/diag"
)

// A terminal is standard error: diagnostics, and a line of progress if a person is watching.
type terminal struct {
	printer diag.Printer
	watched bool
	quiet   bool

	mu      sync.Mutex
	line    string      // the latest progress
	timer   *time.Timer // nil between pieces of work
	showing bool
}

func newTerminal() *terminal {
	watched := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
	return &terminal{watched: watched, printer: diag.Printer{
		Colour:   watched && os.Getenv("NO_COLOR") == "",
		Annotate: os.Getenv("GITHUB_ACTIONS") == "true",
	}}
}

// progress notes how far the work has got. It shows only once the work has taken a second.
func (t *terminal) progress(doing string, done, total int) {
	if !t.watched || t.quiet {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.line = doing + "…"; total > 0 {
		t.line = english.Sprintf("%s: %d of %d", doing, done, total)
	}
	if t.timer == nil {
		t.timer = time.AfterFunc(time.Second, t.draw)
	}
}

func (t *terminal) draw() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.timer != nil {
		fmt.Fprint(os.Stderr, "\r\x1b[K", t.line)
		t.showing = true
		t.timer.Reset(time.Second / 10)
	}
}

func (t *terminal) endProgress() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.timer != nil {
		t.timer.Stop()
	}
	if t.showing {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	t.timer, t.showing = nil, false
}

func (t *terminal) diagnostics(list diag.List) {
	t.endProgress()
	out := bufio.NewWriter(os.Stderr)
	t.printer.Print(out, list)
	out.Flush()
}

// printed shows what the essays' code printed.
func (t *terminal) printed(text string) {
	t.endProgress()
	for line := range strings.Lines(text) {
		fmt.Fprintln(os.Stderr, t.printer.Inert(strings.TrimSuffix(line, "\n")))
	}
}

// folderInRepository returns the site's folder as GitHub needs it to place an annotation.
func folderInRepository(source string) string {
	root, rootErr := filepath.Abs(os.Getenv("GITHUB_WORKSPACE")) // if unset, the current folder
	site, siteErr := filepath.Abs(source)
	folder, err := filepath.Rel(root, site)
	if rootErr != nil || siteErr != nil || err != nil || !filepath.IsLocal(folder) {
		return ""
	}
	return filepath.ToSlash(folder)
}
