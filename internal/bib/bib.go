// Package bib reads BibTeX files and sets their entries in an author–year style.
//
// [Parse] reports only broken syntax. A shared bibliography is full of oddities that hurt nobody,
// so everything else (an unknown command, an undefined @string, a key used twice) is reported by
// [Style], and only where it would spoil a reference that is cited.
//
// Titles keep the capitals they were typed with. Formulas are left to the caller.
package bib

import (
	"iter"
	"maps"
	"slices"
	"sort"
	"sync"

	"example.com/bouton/internal/diag"
)

// A Library is the entries of one file. It is safe for concurrent use.
type Library struct {
	entries map[string]*Entry
	byFold  map[string]*Entry // a crossref ignores case
	strings map[string]*value // from @string
	macros  map[string]macro  // from @preamble

	mu   sync.Mutex
	file *diag.File
}

// An Entry is one work. Place is that of its key.
type Entry struct {
	Key   string
	Place diag.Place

	library *Library
	kind    string            // in lower case, as are the fields' names
	fields  map[string]*value // without empty ones
	broken  bool              // Parse has reported it
	rival   *Entry            // another with the same key and other fields
}

// Keys returns the entries' keys in alphabetical order.
func (l *Library) Keys() iter.Seq[string] {
	return slices.Values(slices.Sorted(maps.Keys(l.entries)))
}

// Entry returns the entry with exactly that key, or nil.
func (l *Library) Entry(key string) *Entry { return l.entries[key] }

func (l *Library) at(offset int) diag.Place {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.file.At(offset)
}

// A value is a field's TeX, with its @strings put in.
type value struct {
	text      string
	pieces    []piece
	undefined *word // the first name in it that no @string defines
	repeated  int   // the offset of a second, different field of this name
}

// A piece says that a value's text from start on came from an offset in the file.
type piece struct {
	start, offset int
	elsewhere     bool // it is another file's @string, whose name stands at that offset
}

type word struct {
	text   string
	offset int
}

// offset returns where in the file byte i of the text came from.
func (v *value) offset(i int) int {
	p := v.pieces[max(0, sort.Search(len(v.pieces), func(n int) bool { return v.pieces[n].start > i })-1)]
	if p.elsewhere {
		return p.offset
	}
	return p.offset + i - p.start
}
