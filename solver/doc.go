// Package solver decides two-player games of perfect information by exhaustive search.
//
// A [Position] is made by [Nim], [PokerNim], [Subtraction], [Octal] or [Domineering], by a game of
// your own from [Define], or as a [Sum] of others. It includes whose turn it is. A player with no
// move loses, or under the [Misere] convention wins; play that can go on for ever is a [Draw].
//
// A [Solver] answers questions about positions: the [Solver.Outcome], the [Solver.Winning] and
// [Solver.Best] moves, the [Solver.Grundy] value and the [Solver.Canonical] form, which is a [Value].
//
// Answers come from the moves. The search knows no nim-sum, and a sum is searched as one game, so
// its answers can be used to check the theorems that would shorten it. The two exceptions are octal
// games and Domineering, whose positions are split into independent pieces whose values are added.
//
// No search recurses, so a game may be millions of moves long. Every question is bounded by
// [Limits] and ends promptly when its context does. The package does no I/O and imports little,
// because it is also compiled to WebAssembly.
package solver
