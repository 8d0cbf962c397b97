package script

import "go.starlark.net/starlark"

// A tally counts each answer, in order of first appearance.
type tally struct {
	index  starlark.Dict // from an answer to its place in the lists
	values []starlark.Value
	counts []int
}

func (t *tally) add(answer starlark.Value) error {
	if truth, ok := answer.(starlark.Bool); ok { // the usual answer is found without hashing
		for i, known := range t.values[:min(2, len(t.values))] {
			if known == truth {
				t.counts[i]++
				return nil
			}
		}
	}
	key := asKey(answer, 0)
	at, found, err := t.index.Get(key)
	if err != nil {
		return err
	}
	if !found {
		t.values, t.counts = append(t.values, key), append(t.counts, 1)
		return t.index.SetKey(key, starlark.MakeInt(len(t.values)-1))
	}
	i, _ := starlark.AsInt32(at)
	t.counts[i]++
	return nil
}

func (t *tally) dict() *starlark.Dict {
	d := starlark.NewDict(len(t.values))
	for i, answer := range t.values {
		_ = d.SetKey(answer, starlark.MakeInt(t.counts[i])) // add has hashed it before
	}
	return d
}

// asKey makes an answer hashable: a list becomes a tuple, and anything else that is not, its text.
func asKey(v starlark.Value, depth int) starlark.Value {
	if f, ok := v.(*fraction); ok && f.rat.IsInt() {
		return starlark.MakeBigInt(f.rat.Num()) // which it equals, but does not hash as
	}
	if _, err := v.Hash(); err == nil {
		return v
	}
	if (v.Type() != "list" && v.Type() != "tuple") || depth > maxRows {
		return starlark.String(v.String())
	}
	var key starlark.Tuple
	for _, item := range listed(v) {
		key = append(key, asKey(item, depth+1))
	}
	return key
}
