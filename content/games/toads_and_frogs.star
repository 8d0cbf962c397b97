# Toads and Frogs, from Winning Ways (Berlekamp, Conway and Guy, 1982). On a strip, Left moves
# a toad (T) to the right and Right moves a frog (F) to the left: one step onto a free square (.),
# or a hop over one animal of the other kind. A player who cannot move loses.
#
#     load("/games/toads_and_frogs.star", "toads_and_frogs")
#     play(toads_and_frogs("TT..FF", turn = "right"))

# A state is the strip, as a string. A move is named (0, column), so the reader taps the animal.
def _moves(strip, animal, rival, step):
    def at(column):
        return strip[column] if 0 <= column and column < len(strip) else None

    moves = {}
    for start in range(len(strip)):
        end = start + 2 * step if at(start + step) == rival else start + step
        if at(start) == animal and at(end) == ".":
            squares = list(strip.elems())
            squares[start], squares[end] = ".", animal
            moves[(0, start)] = "".join(squares)
    return moves

toads_and_frogs = game(
    lambda strip: _moves(strip, "T", "F", 1),
    right = lambda strip: _moves(strip, "F", "T", -1),
    show = lambda strip: board([strip]),
)
