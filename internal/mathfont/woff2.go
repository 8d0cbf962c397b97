package mathfont

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/andybalholm/brotli"
)

// quality is Brotli's level. The highest would save a tenth of the size for twenty times the time.
const quality = 9

// packing names all that the packed bytes depend on besides the font. Change it with the code.
const packing = "woff2, untransformed tables, brotli 9"

type table struct {
	tag  string
	data []byte
}

// tables splits an OpenType file.
func tables(font []byte) ([]table, error) {
	const headerSize, entrySize = 12, 16
	damaged := errors.New("the math font is damaged")
	if len(font) < headerSize {
		return nil, damaged
	}
	all := make([]table, binary.BigEndian.Uint16(font[4:]))
	if len(font) < headerSize+entrySize*len(all) {
		return nil, damaged
	}
	for i := range all {
		entry := font[headerSize+entrySize*i:]
		offset, length := uint64(binary.BigEndian.Uint32(entry[8:])), uint64(binary.BigEndian.Uint32(entry[12:]))
		if offset+length > uint64(len(font)) {
			return nil, damaged
		}
		all[i] = table{string(entry[:4]), font[offset : offset+length]}
	}
	return all, nil
}

// A header begins a WOFF2 file.
type header struct {
	Signature, Flavor          [4]byte
	Length                     uint32
	Tables, _                  uint16
	UnpackedSize, PackedSize   uint32
	MajorVersion, MinorVersion uint16
	_                          [5]uint32 // no metadata and no private data
}

// pack wraps a font with CFF outlines, none of whose tables WOFF2 transforms.
func pack(font []byte) ([]byte, error) {
	all, err := tables(font)
	if err != nil {
		return nil, err
	}
	const tagFollows = 63
	var directory, content []byte
	unpacked := 12
	for _, t := range all {
		directory = appendBase128(append(append(directory, tagFollows), t.tag...), len(t.data))
		content = append(content, t.data...)
		unpacked += 16 + padded(len(t.data))
	}
	var packed bytes.Buffer
	w := brotli.NewWriterLevel(&packed, quality)
	if _, err = w.Write(content); err == nil {
		err = w.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("compressing the math font: %w", err)
	}
	h := header{
		Signature: [4]byte([]byte("wOF2")), Flavor: [4]byte(font), MajorVersion: 1,
		Tables: uint16(len(all)), UnpackedSize: uint32(unpacked), PackedSize: uint32(packed.Len()),
	}
	h.Length = uint32(padded(binary.Size(h) + len(directory) + packed.Len()))
	file := make([]byte, h.Length)
	n, err := binary.Encode(file, binary.BigEndian, h)
	n += copy(file[n:], directory)
	copy(file[n:], packed.Bytes())
	return file, err
}

func padded(size int) int { return (size + 3) &^ 3 }

// appendBase128 writes n seven bits to a byte, the highest first.
func appendBase128(b []byte, n int) []byte {
	for shift := 28; shift > 0; shift -= 7 {
		if n>>shift != 0 {
			b = append(b, byte(n>>shift)|0x80)
		}
	}
	return append(b, byte(n)&0x7F)
}
