package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/limits"
)

// Text loads a text file as clean UTF-8: no byte-order mark, no NUL, and "\n" at the end of every
// line. The error says that the file cannot be read, and is for the caller to report at the place
// that asked for it. The diagnostics concern its encoding, or a size above maxMB; if there are any,
// the text is nil.
func (t *Tree) Text(name string, maxMB int) ([]byte, diag.List, error) {
	f, size, err := t.open(name)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	// The limit is on the clean text, which is at least a quarter of the file.
	if megabytes(size/4-1) > int64(maxMB) {
		return nil, tooLarge(name, size, maxMB), nil
	}
	raw, err := readAll(name, f, size)
	if err != nil {
		return nil, nil, err
	}
	text, diags := decode(name, raw)
	if megabytes(int64(len(text))) > int64(maxMB) {
		return nil, tooLarge(name, int64(len(text)), maxMB), nil
	}
	return text, diags, nil
}

// megabytes rounds up.
func megabytes(size int64) int64 { return (size + 1<<20 - 1) >> 20 }

func tooLarge(name string, size int64, maxMB int) (diags diag.List) {
	diags.Error(diag.Place{File: name, Line: 1, Column: 1},
		fmt.Sprintf("the file is larger than the limit essay_mb = %d", maxMB),
		limits.Raise("essay_mb", max(maxMB, int(megabytes(size)+1)/2)))
	return diags
}

func decode(name string, raw []byte) ([]byte, diag.List) {
	text := toUTF8(raw)
	for bytes.HasPrefix(text, []byte("\uFEFF")) {
		text = text[len("\uFEFF"):]
	}
	text = bytes.TrimSuffix(text, []byte("\x1A")) // the end-of-file mark of DOS tools
	if bytes.IndexByte(text, '\r') >= 0 {
		// The first is CRLF that was converted to CRLF once more.
		for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
			text = bytes.ReplaceAll(text, []byte(end), []byte("\n"))
		}
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return text, nil
	}
	return nil, diag.List{misencoded(name, text)}
}

// misencoded reports the first byte that cannot be text. Guessing the encoding would put wrong
// letters on the page of anyone who uses another than the guess.
func misencoded(name string, text []byte) diag.Diagnostic {
	offset := 0
	for {
		r, size := utf8.DecodeRune(text[offset:])
		if r == 0 || r == utf8.RuneError && size <= 1 {
			break
		}
		offset += size
	}
	message := fmt.Sprintf("the file is not UTF-8: the byte 0x%02X belongs to another encoding, such as Windows-1252", text[offset])
	if text[offset] == 0 {
		message = "the file holds a NUL byte: it is damaged, not text, or UTF-16 without a byte-order mark"
	}
	file := diag.NewFile(name, text)
	at := file.At(offset)
	line := strings.Map(func(r rune) rune {
		if r == 0 {
			return utf8.RuneError
		}
		return r
	}, file.Line(at.Line))
	return diag.Diagnostic{Severity: diag.Error, Place: at, Message: message, Remedy: "save it as UTF-8", Source: line}
}

// toUTF8 converts what a byte-order mark declares to be UTF-16 or UTF-32.
// A broken character becomes NUL, so that it is reported at its place.
func toUTF8(raw []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		switch {
		case len(raw) >= 4 && order.Uint32(raw) == 0xFEFF:
			return widen(raw, 4, func(b []byte) rune { return rune(order.Uint32(b)) })
		case len(raw) >= 2 && order.Uint16(raw) == 0xFEFF:
			return widen(raw, 2, func(b []byte) rune { return rune(order.Uint16(b)) })
		}
	}
	return raw
}

func widen(raw []byte, width int, unit func([]byte) rune) []byte {
	text := make([]byte, 0, len(raw)/width+1)
	for ; len(raw) >= width; raw = raw[width:] {
		r := unit(raw)
		if len(raw) >= 2*width {
			if pair := utf16.DecodeRune(r, unit(raw[width:])); pair != utf8.RuneError {
				r, raw = pair, raw[width:]
			}
		}
		if !utf8.ValidRune(r) {
			r = 0
		}
		text = utf8.AppendRune(text, r)
	}
	if len(raw) > 0 {
		text = append(text, 0)
	}
	return text
}
