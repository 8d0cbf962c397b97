# Chomp (David Gale, 1974). Pick a square of a bar of chocolate, and eat it together with
# everything below it and to its right. The top left square is poisoned, so a player who is
# left with only that one has lost.
#
#     load("/games/chomp.star", "chomp")
#     play(chomp(3, 4))

# A state is the length of each row. A move is named (row, column), so the reader taps that square.
def _bites(lengths):
    return {
        (row, column): lengths[:row] + tuple([min(n, column) for n in lengths[row:]])
        for row, length in enumerate(lengths)
        for column in range(length)
        if (row, column) != (0, 0)
    }

def _picture(lengths):
    rows = ["#" * length for length in lengths]
    return board(["X" + rows[0][1:]] + rows[1:])

_chomp = game(_bites, show = _picture)

def chomp(rows, columns):
    if rows < 1 or columns < 1:
        fail("a bar needs at least one row and one column")
    return _chomp((columns,) * rows)
