package script

import (
	"encoding/binary"

	"go.starlark.net/starlark"

	"example.com/bouton/solver"
)

// A state is a state of an author's game. Two are equal in Go, as the solver needs, exactly when
// their values are equal in Starlark.
type state struct {
	game *game
	code code
}

func stateOf(p solver.Position) (state, bool) {
	v, _ := p.State()
	s, ok := v.(state)
	return s, ok
}

func (s state) value() starlark.Value {
	v, _ := s.game.states.decode(s.code[:])
	return v
}

func (s state) hash() uint32 {
	const spread = 0x9E3779B97F4A7C15 // carries every byte into the upper half
	return uint32(binary.LittleEndian.Uint64(s.code[:]) * spread >> 32)
}

func (g *game) intern(v starlark.Value) (state, error) {
	g.states.written = g.states.written[:0]
	bad := g.states.encode(v)
	if bad == nil {
		s := state{game: g}
		copy(s.code[:], g.states.written)
		return s, nil
	}
	const remedy = "make a state from numbers, strings and tuples: write tuple(xs) for a list, and tuple(sorted(s)) for a set"
	if _, inside := v.(starlark.Tuple); inside {
		return state{}, failf(remedy, "a state must be hashable, but %s holds %s", brief(v), describe(bad))
	}
	return state{}, failf(remedy, "a state must be hashable, but this one is %s", describe(v))
}

// A code stands for a value. Most states are a few small integers, which it spells out, so that a
// search of millions keeps no Starlark value. For any other it holds the number of a kept copy.
type code [8]byte

// The first byte of a code. A byte below these is that integer.
const (
	tagFalse = 250 + iota
	tagTrue
	tagNone
	tagInteger // then a varint
	tagTuple   // then its length, and the code of each element
	tagKept    // then an index of codebook.kept
)

// A codebook gives each value of one game its code. A tuple is looked up by the codes of its
// elements, so a deeply nested state costs no more than the part of it that is new.
type codebook struct {
	kept    []starlark.Value
	long    map[string]int       // from a spelling too long for a code to its value's index
	inner   map[tupleAddress]int // those of the kept tuples that have turned up inside others
	others  starlark.Dict        // from a value that has no spelling to its index
	written []byte               // the codes being built, outermost first
}

type tupleAddress struct {
	first  *starlark.Value
	length int
}

// encode appends the code of v to b.written, or else returns the part of v that is not hashable.
func (b *codebook) encode(v starlark.Value) (bad starlark.Value) {
	start := len(b.written)
	switch v := v.(type) {
	case starlark.NoneType:
		b.written = append(b.written, tagNone)
	case starlark.Bool:
		if b.written = append(b.written, tagFalse); v {
			b.written[start] = tagTrue
		}
	case starlark.Tuple:
		return b.encodeTuple(v)
	default:
		n, ok := asInteger(v)
		switch {
		case !ok:
			return b.encodeOther(v)
		case n >= 0 && n < tagFalse:
			b.written = append(b.written, byte(n))
		default:
			b.written = binary.AppendVarint(append(b.written, tagInteger), n)
			b.abbreviate(start, v)
		}
	}
	return nil
}

// asInteger returns the integer of 64 bits that v is the same key of a dict as, if there is one.
func asInteger(v starlark.Value) (int64, bool) {
	switch v := v.(type) {
	case starlark.Int:
		return v.Int64()
	case starlark.Float:
		if r := rational(v); r != nil && r.IsInt() && r.Num().IsInt64() {
			return r.Num().Int64(), true
		}
	}
	return 0, false
}

func (b *codebook) encodeTuple(tuple starlark.Tuple) (bad starlark.Value) {
	start := len(b.written)
	var address tupleAddress
	if start > 0 && len(tuple) > 0 {
		address = tupleAddress{&tuple[0], len(tuple)}
		if index, ok := b.inner[address]; ok {
			b.refer(index)
			return nil
		}
	}
	b.written = binary.AppendUvarint(append(b.written, tagTuple), uint64(len(tuple)))
	for _, item := range tuple {
		if bad := b.encode(item); bad != nil {
			return bad
		}
	}
	if len(b.written)-start > len(code{}) {
		if index := b.abbreviate(start, tuple); &b.kept[index].(starlark.Tuple)[0] == address.first {
			b.inner[address] = index
		}
	}
	return nil
}

// abbreviate keeps v if its spelling, which begins at start, is too long, and returns its index.
func (b *codebook) abbreviate(start int, v starlark.Value) int {
	spelling := b.written[start:]
	if len(spelling) <= len(code{}) {
		return -1
	}
	index, ok := b.long[string(spelling)]
	if !ok {
		index, b.kept = len(b.kept), append(b.kept, v)
		b.long[string(spelling)] = index
	}
	b.written = b.written[:start]
	b.refer(index)
	return index
}

func (b *codebook) encodeOther(v starlark.Value) (bad starlark.Value) {
	known, found, err := b.others.Get(v)
	if found {
		index, _ := starlark.AsInt32(known)
		b.refer(index)
		return nil
	}
	if err != nil || b.others.SetKey(v, starlark.MakeInt(len(b.kept))) != nil {
		return v
	}
	b.refer(len(b.kept))
	b.kept = append(b.kept, v)
	return nil
}

func (b *codebook) refer(index int) {
	b.written = binary.AppendUvarint(append(b.written, tagKept), uint64(index))
}

// decode reads the code at the start of text.
func (b *codebook) decode(text []byte) (v starlark.Value, rest []byte) {
	switch tag, text := text[0], text[1:]; tag {
	case tagFalse, tagTrue:
		return starlark.Bool(tag == tagTrue), text
	case tagNone:
		return starlark.None, text
	case tagInteger:
		n, size := binary.Varint(text)
		return starlark.MakeInt64(n), text[size:]
	case tagTuple:
		tuple := make(starlark.Tuple, text[0])
		text = text[1:]
		for i := range tuple {
			tuple[i], text = b.decode(text)
		}
		return tuple, text
	case tagKept:
		index, size := binary.Uvarint(text)
		return b.kept[index], text[size:]
	default:
		return starlark.MakeInt(int(tag)), text
	}
}
