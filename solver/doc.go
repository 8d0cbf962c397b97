// Package solver decides two-player games of perfect information by exhaustive search.
//
// # Positions
//
// A [Position] is made by [Nim], [PokerNim], [Subtraction], [Octal] or [Domineering], by a game of
// your own from [Define], or as a [Sum] of others. It is immutable, includes whose turn it is, and
// lists its [Position.Moves]. A player with no move loses, or under the [Misere] convention wins;
// play that can go on for ever is a [Draw]. [Parse] reads what [Position.String] writes.
//
// # Questions
//
// A [Solver] answers questions about positions, always for the player to move: the [Solver.Outcome],
// the [Solver.Winning] and [Solver.Best] moves, the [Solver.Grundy] value and the [Solver.Canonical]
// form, which is a [Value]. It remembers what it has solved, so put related questions to the same one.
//
// Answers come from the moves. The search knows no nim-sum, and a sum is searched as one game, so
// its answers can be used to check the theorems that would shorten it. The two exceptions are octal
// games and Domineering, whose positions are split into independent pieces whose values are added.
// [PokerNimWins] is a second, plain search that shares no rule with the first.
//
// # Errors
//
// A question that needs more than its [Limits] returns a [*LimitError], one whose context ends
// returns the context's error, and an error from a defined game's function is returned as it is.
// Any other error says why the position has no such value; its wording may change. The Solver is fit
// for use after each of them. No search recurses, so a game may be millions of moves long.
//
// The package does no I/O and imports little, because it is also compiled to WebAssembly.
package solver
