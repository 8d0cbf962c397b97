# Rules for who wins a game of heaps, which several essays put on trial.
# An audit's figure shows each by its docstring.

def unbalanced(p):
    """The mover wins when the nim-sum is not 0."""
    return nimsum(p.heaps) != 0

def odd_total(p):
    """The mover wins when the number of counters is odd."""
    return sum(p.heaps) % 2 == 1
