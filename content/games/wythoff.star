# Wythoff's game (1907). There are two heaps. Take any number of counters from one of them,
# or the same number from both. Whoever takes the last counter wins.
#
#     load("/games/wythoff.star", "wythoff")
#     play(wythoff(5, 8))

def _moves(heaps):
    a, b = heaps
    moves = {}
    for n in range(1, a + 1):
        moves["take %d from the first heap" % n] = (a - n, b)
    for n in range(1, b + 1):
        moves["take %d from the second heap" % n] = (a, b - n)
    for n in range(1, min(a, b) + 1):
        moves["take %d from both heaps" % n] = (a - n, b - n)
    return moves

# The state is the pair of heaps, and it borrows its picture from Nim.
wythoff = game(_moves, show = nim)
