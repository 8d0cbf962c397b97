//go:build !dist

package wasmbuild

import (
	"bytes"
	"slices"
	"testing"
)

func TestJoinSegments(t *testing.T) {
	module := func(data ...byte) []byte {
		return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"), []byte{1, 1, 0, dataSection, byte(len(data))}, data, []byte{0, 1, 0})
	}
	// An offset of 64 takes two bytes, or else it would be negative.
	apart := module(2, activeData, i32Const, 0xC0, 0, end, 1, 'a', activeData, i32Const, 0xC3, 0, end, 1, 'b')
	joined := module(1, activeData, i32Const, 0xC0, 0, end, 4, 'a', 0, 0, 'b')
	if got := joinSegments(apart); !bytes.Equal(got, joined) {
		t.Errorf("got % x\nwant % x", got, joined)
	}

	const passiveData = 1
	for _, other := range [][]byte{nil, apart[:20], module(1, passiveData, 1, 'a')} {
		if got := joinSegments(other); !bytes.Equal(got, other) {
			t.Errorf("% x has become % x", other, got)
		}
	}
}
