package solver

import "math/bits"

// A table maps keys, which are lists of natural numbers, to 32-bit entries. It holds no pointers
// and never moves a record, so twenty million positions cost little more than their bytes.
type table struct {
	slots  []uint64 // a key's hash in the upper half and its ref in the lower; 0 if empty
	chunks [][]byte // records: the entry, the key's length and the key in varints, padded to 4 bytes
	size   int
	key    []byte // scratch
}

// A ref is the address of a record, in units of 4 bytes. It is never less than firstRef.
type ref uint32

const (
	chunkBits     = 14 // of a ref, those that address within a chunk
	chunkSize     = 4 << chunkBits
	firstRef  ref = 2
)

// find returns the key's record. If there is none it adds one, whose entry is 0, and charges m.
func (t *table) find(words []int, m *meter) ref {
	key := t.key[:0]
	for _, w := range words {
		key = appendVarint(key, w)
	}
	t.key = key
	if t.size >= len(t.slots)/4*3 {
		t.grow()
	}
	hash := uint64(hashOf(words))
	for i := hash; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if *slot == 0 {
			r := t.add(key)
			*slot = hash<<32 | uint64(r)
			m.holdPosition(len(key))
			return r
		}
		if *slot>>32 == hash && string(t.keyAt(ref(*slot))) == string(key) {
			return ref(*slot)
		}
	}
}

// hashOf gives neighbouring slots to keys that differ only a little in their last word. A search
// tends to meet those together, and a large table spends most of its time waiting for memory.
func hashOf(words []int) uint32 {
	const golden, neighbours = 0x9e3779b97f4a7c15, 8
	last := uint64(words[len(words)-1])
	hash := uint64(len(words))
	for _, w := range words[:len(words)-1] {
		hash = (bits.RotateLeft64(hash, 32) + uint64(w)) * golden
	}
	hash = (bits.RotateLeft64(hash, 32) + last/neighbours) * golden
	hash = (hash ^ hash>>32) * golden
	return uint32(hash>>32 + last%neighbours)
}

func (t *table) grow() {
	old := t.slots
	t.slots = make([]uint64, max(64, 2*len(old)))
	mask := uint64(len(t.slots) - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := slot >> 32
		for t.slots[i&mask] != 0 {
			i++
		}
		t.slots[i&mask] = slot
	}
}

func (t *table) add(key []byte) ref {
	if t.chunks == nil {
		t.chunks = [][]byte{make([]byte, 4*firstRef, 512)}
	}
	need := len(key) + 12 // at most, with the entry, the length and the padding
	if len(t.chunks[len(t.chunks)-1])+need > chunkSize {
		t.chunks = append(t.chunks, make([]byte, 0, max(chunkSize, need)))
	}
	last := len(t.chunks) - 1
	chunk := t.chunks[last]
	r := ref(last<<chunkBits | len(chunk)/4)
	chunk = append(appendVarint(append(chunk, 0, 0, 0, 0), len(key)), key...)
	for len(chunk)%4 != 0 {
		chunk = append(chunk, 0)
	}
	t.chunks[last] = chunk
	t.size++
	return r
}

func (t *table) record(r ref) []byte { return t.chunks[r>>chunkBits][r%(1<<chunkBits)*4:] }

func (t *table) entry(r ref) uint32 {
	b := t.record(r)[:4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func (t *table) setEntry(r ref, entry uint32) {
	b := t.record(r)[:4]
	b[0], b[1], b[2], b[3] = byte(entry), byte(entry>>8), byte(entry>>16), byte(entry>>24)
}

func (t *table) keyAt(r ref) []byte {
	n, rest := cutVarint(t.record(r)[4:])
	return rest[:n]
}

// words appends the record's key to out.
func (t *table) words(out []int, r ref) []int {
	for key := t.keyAt(r); len(key) > 0; {
		var w int
		w, key = cutVarint(key)
		out = append(out, w)
	}
	return out
}

// appendVarint and cutVarint stand in for encoding/binary, which would bring reflect to the browser.
func appendVarint(b []byte, n int) []byte {
	for ; n >= 0x80; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n))
}

func cutVarint(b []byte) (n int, rest []byte) {
	for i := 0; ; i++ {
		n |= int(b[i]&0x7f) << (7 * uint(i))
		if b[i] < 0x80 {
			return n, b[i+1:]
		}
	}
}

// A pile is a list that grows by blocks. A slice that doubles needs three times its size to do so.
type pile[T any] struct {
	blocks [][]T
	size   int
}

const blockSize = 1 << 14

func (p *pile[T]) len() int { return p.size }

// at returns the address of item i, which is good until the next push.
func (p *pile[T]) at(i int) *T { return &p.blocks[uint(i)/blockSize][uint(i)%blockSize] }

func (p *pile[T]) top() *T { return p.at(p.size - 1) }

func (p *pile[T]) pop() T {
	p.size--
	return *p.at(p.size)
}

func (p *pile[T]) truncate(size int) { p.size = size }

func (p *pile[T]) push(item T) {
	b, i := p.size/blockSize, p.size%blockSize
	if b == len(p.blocks) {
		// The first block grows by itself, so that a small pile is cheap.
		p.blocks = append(p.blocks, make([]T, 0, min(b, 1)*blockSize))
	}
	if i < len(p.blocks[b]) {
		p.blocks[b][i] = item
	} else {
		p.blocks[b] = append(p.blocks[b], item)
	}
	p.size++
}
