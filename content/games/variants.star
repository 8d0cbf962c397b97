# Nim with one rule changed. The nim-sum is wrong about every one of these games.
#
#     load("/games/variants.star", "nim_with_pass", "heaps_of")
#     refute(
#         over = cases(nim_with_pass, product(range(5), repeat = 3)),
#         computed = wins,
#         claimed = lambda p: nimsum(heaps_of(p)) != 0,
#     )

# A state is the heaps, or a tuple that starts with them.
def heaps_of(p):
    return p.state[0] if p.state and type(p.state[0]) == "tuple" else p.state

# The name that a picture gives to heap i.
def _letter(i):
    return chr(ord("A") + i)

def _resized(heaps, i, size):
    return heaps[:i] + (size,) + heaps[i + 1:]

# The heaps after each take from heap i.
def _takes(heaps, i):
    return [_resized(heaps, i, size) for size in range(heaps[i])]

def _nim_moves(heaps):
    return [after for i in range(len(heaps)) for after in _takes(heaps, i)]

# Take only from a smallest heap that is not empty.

def _smallest_moves(heaps):
    sizes = [size for size in heaps if size > 0]
    return [after for i, size in enumerate(heaps) if sizes and size == min(sizes) for after in _takes(heaps, i)]

_smallest = game(_smallest_moves, show = nim)

def smallest_heap(heaps):
    return _smallest(tuple(heaps))

# The same, with the reserves of Poker Nim. Taking back an addition may now be illegal.
# The mover's reserve comes first, so the two change places with every move.

def _smallest_poker_moves(state):
    heaps, mine, theirs = state
    takes = [(after, theirs, mine) for after in _smallest_moves(heaps)]
    additions = [
        (_resized(heaps, i, size + n), theirs, mine - n)
        for i, size in enumerate(heaps)
        for n in range(1, mine + 1)
    ]
    return takes + additions

_smallest_poker = game(_smallest_poker_moves, show = lambda state: poker_nim(*state))

def smallest_heap_poker(heaps, mine, theirs):
    return _smallest_poker(tuple(heaps), mine, theirs)

# There is one pass in the whole game. Either player may use it, unless the table is empty.

def _pass_moves(state):
    heaps, may_pass = state
    moves = {
        "take %d from heap %s" % (heaps[i] - after[i], _letter(i)): (after, may_pass)
        for i in range(len(heaps))
        for after in _takes(heaps, i)
    }
    if may_pass and any(heaps):
        moves["pass"] = (heaps, False)
    return moves

def _pass_picture(state):
    heaps, may_pass = state
    return [nim(heaps), "The pass is unused." if may_pass else "The pass is spent."]

_with_pass = game(_pass_moves, show = _pass_picture)

def nim_with_pass(heaps):
    return _with_pass(tuple(heaps), True)

# The reply must be in the same heap, unless that is now empty.
# The state holds the index of that heap, or None when the choice is free.

def _compelled_moves(state):
    heaps, forced = state
    allowed = range(len(heaps)) if forced == None else [forced]
    return [(after, i if after[i] > 0 else None) for i in allowed for after in _takes(heaps, i)]

def _compelled_picture(state):
    heaps, forced = state
    return [nim(heaps), "Take from any heap." if forced == None else "Take from heap %s." % _letter(forced)]

_compelled = game(_compelled_moves, show = _compelled_picture)

def compelled_reply(heaps):
    return _compelled(tuple(heaps), None)

# Poker Nim whose reserves never run out, so that play can go on for ever. As in poker_nim,
# add is "any" or "nonempty". A heap grows only as far as cap, which keeps the search finite.

def _unlimited(add, cap):
    def moves(heaps):
        return _nim_moves(heaps) + [
            _resized(heaps, i, larger)
            for i, size in enumerate(heaps)
            if size > 0 or add == "any"
            for larger in range(size + 1, cap + 1)
        ]

    return game(moves, show = nim)

# One game for each set of rules, so that its positions share one search.
_unlimited_games = {}

def unlimited_reserves(heaps, add = "any", cap = 4):
    if add not in ["any", "nonempty"]:
        fail('add must be "any" or "nonempty"')
    if (add, cap) not in _unlimited_games:
        _unlimited_games[add, cap] = _unlimited(add, cap)
    return _unlimited_games[add, cap](tuple(heaps))
