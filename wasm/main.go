//go:build wasip1

// Command wasm is the solver as the browser gets it: a WebAssembly module that plays the games of
// one page. internal/wasmbuild compiles it, and static/theme/play/worker.ts hosts it.
//
// The host writes a question where reserve says, calls ask, and reads the answer. A question is
// "open reader" or "open solver", for who moves first, then a line break and a packed game; or an
// event for a game that is open. The answer is that game's markup, or why there is none.
package main

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"unsafe"

	"example.com/bouton/internal/board"
)

var (
	games    = map[int32]*board.Game{}
	question []byte
	answer   string
)

func main() {}

//go:wasmexport reserve
func reserve(length int32) unsafe.Pointer {
	question = make([]byte, length)
	return unsafe.Pointer(unsafe.SliceData(question))
}

// ask reports whether the answer is markup.
//
//go:wasmexport ask
func ask(figure int32) bool {
	if err := handle(figure, string(question)); err != nil {
		delete(games, figure)
		answer = err.Error()
		return false
	}
	answer = games[figure].Markup()
	return true
}

//go:wasmexport answerAddress
func answerAddress() unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(answer)) }

//go:wasmexport answerLength
func answerLength() int32 { return int32(len(answer)) }

// tidy collects garbage while the reader thinks, so that no answer has to wait for that.
//
//go:wasmexport tidy
func tidy() { runtime.GC() }

func handle(figure int32, question string) (err error) {
	ctx := context.Background()
	if rest, opens := strings.CutPrefix(question, "open "); opens {
		first, packed, _ := strings.Cut(rest, "\n")
		games[figure], err = board.Open(ctx, packed, first == "solver")
		return err
	}
	game, open := games[figure]
	if !open {
		return errors.New("the game is not open")
	}
	return game.Handle(ctx, question)
}
