package solver

import "testing"

func BenchmarkRememberedQuestion(b *testing.B) {
	s, p := New(Limits{}), at("poker_nim([1, 2, 3], 2, 2)")
	b.ReportAllocs()
	for b.Loop() {
		must(s.Outcome(ctx, p))
	}
}

func BenchmarkDomineeringFiveByFive(b *testing.B) {
	p := must(Domineering(emptyBoard(5, 5), Left))
	b.Run("outcome", func(b *testing.B) {
		for b.Loop() {
			must(New(Limits{}).Outcome(ctx, p))
		}
	})
	b.Run("canonical", func(b *testing.B) {
		for b.Loop() {
			must(New(Limits{}).Canonical(ctx, p))
		}
	})
}

func BenchmarkKayles(b *testing.B) {
	for b.Loop() {
		must(New(Limits{}).Grundy(ctx, at(`octal("0.77", [1000])`)))
	}
}
