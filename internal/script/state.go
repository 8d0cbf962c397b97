package script

import (
	"encoding/binary"

	"go.starlark.net/starlark"

	"example.com/bouton/solver"
)

// A state is a state of an author's game. Two are equal in Go, as the solver needs, exactly when
// their values are equal in Starlark.
type state struct {
	node    *node
	integer int64 // the state itself, if node is the game's node of all integers
}

// A node is the one copy that a game keeps of a value.
type node struct {
	value starlark.Value // nil in the node of all integers
	game  *game
	id    int
}

func stateOf(p solver.Position) (state, bool) {
	v, _ := p.State()
	s, ok := v.(state)
	return s, ok
}

func (s state) value() starlark.Value {
	if s.node.value == nil {
		return starlark.MakeInt64(s.integer)
	}
	return s.node.value
}

func (s state) hash() uint32 { return uint32(s.node.id) + uint32(s.integer) }

// An interner finds the node of a value. A tuple is looked up by the numbers of its elements'
// nodes, so a deeply nested state costs no more than the part of it that is new.
type interner struct {
	integers node
	count    int
	tuples   map[string]*node
	inner    map[tupleAddress]*node // those nodes' own tuples that have turned up inside others
	others   starlark.Dict          // from any other value to its place in nodes
	nodes    []*node
	key      []byte // the keys being built, outermost first
}

type tupleAddress struct {
	first  *starlark.Value
	length int
}

func (g *game) intern(v starlark.Value) (state, error) {
	if n, ok := asInteger(v); ok {
		return state{&g.states.integers, n}, nil
	}
	g.states.key = g.states.key[:0]
	n, bad := g.states.find(v)
	if bad == nil {
		return state{node: n}, nil
	}
	const remedy = "make a state from numbers, strings and tuples: write tuple(xs) for a list, and tuple(sorted(s)) for a set"
	if _, inside := v.(starlark.Tuple); inside {
		return state{}, failf(remedy, "a state must be hashable, but %s holds %s", brief(v), describe(bad))
	}
	return state{}, failf(remedy, "a state must be hashable, but this one is %s", describe(v))
}

// asInteger returns the integer that v equals, if one of 64 bits does.
func asInteger(v starlark.Value) (int64, bool) {
	switch v := v.(type) {
	case starlark.Int:
		return v.Int64()
	case starlark.Float, *fraction:
		if r := rational(v); r != nil && r.IsInt() && r.Num().IsInt64() {
			return r.Num().Int64(), true
		}
	}
	return 0, false
}

// find returns the node of v, or else the part of v that is not hashable.
func (in *interner) find(v starlark.Value) (*node, starlark.Value) {
	tuple, ok := v.(starlark.Tuple)
	if !ok {
		return in.findOther(v)
	}
	start := len(in.key)
	for _, item := range tuple {
		if n, ok := asInteger(item); ok {
			in.key = binary.AppendVarint(append(in.key, 'i'), n)
			continue
		}
		n, bad := in.findInner(item)
		if bad != nil {
			return nil, bad
		}
		in.key = binary.AppendVarint(append(in.key, 'n'), int64(n.id))
	}
	key := in.key[start:]
	in.key = in.key[:start]
	n := in.tuples[string(key)]
	if n == nil {
		if in.tuples == nil {
			in.tuples, in.inner = map[string]*node{}, map[tupleAddress]*node{}
		}
		n = in.newNode(v)
		in.tuples[string(key)] = n
	}
	return n, nil
}

func (in *interner) findInner(v starlark.Value) (*node, starlark.Value) {
	tuple, _ := v.(starlark.Tuple)
	if len(tuple) == 0 {
		return in.find(v)
	}
	address := tupleAddress{&tuple[0], len(tuple)}
	if n := in.inner[address]; n != nil {
		return n, nil
	}
	n, bad := in.find(v)
	if bad == nil && &n.value.(starlark.Tuple)[0] == address.first {
		in.inner[address] = n
	}
	return n, bad
}

func (in *interner) findOther(v starlark.Value) (*node, starlark.Value) {
	at, found, err := in.others.Get(v)
	if found {
		i, _ := starlark.AsInt32(at)
		return in.nodes[i], nil
	}
	if err != nil || in.others.SetKey(v, starlark.MakeInt(len(in.nodes))) != nil {
		return nil, v
	}
	in.nodes = append(in.nodes, in.newNode(v))
	return in.nodes[len(in.nodes)-1], nil
}

func (in *interner) newNode(v starlark.Value) *node {
	in.count++
	return &node{v, in.integers.game, in.count}
}
