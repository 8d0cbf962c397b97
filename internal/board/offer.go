package board

import (
	"slices"
	"strings"

	"example.com/bouton/solver"
)

// An offer is a move as the reader meets it. A row of pins can be cut from either end, so one move
// may make two offers.
type offer struct {
	to    solver.Position
	scene []panel // after the move

	spots   []spot   // where it is tapped; none makes it a button
	preview []string // the keys of what it changes
	deed    deed
	label   string // on a button

	taken, added int // counters
	source       int // the size of the largest heap that it takes from
}

// A deed is a move in words.
type deed struct{ verb, object string }

var pastTense = map[string]string{
	"take": "took", "add": "added", "split": "split", "place": "placed", "play": "played", "move": "moved",
}

func (d deed) present() string { return d.verb + " " + d.object }

func (d deed) past() string { return pastTense[d.verb] + " " + d.object }

func (o *offer) command() string { return capital(o.deed.present()) }

// offersAt lists every legal move of a ply.
func (l *layout) offersAt(at *ply) ([]offer, error) {
	var offers []offer
	parts := at.position.Parts()
	for move, err := range at.position.Moves() {
		if err != nil {
			return nil, err
		}
		if len(offers) == maxOffers {
			return nil, &solver.LimitError{Limit: "moves", Value: maxOffers}
		}
		o := offer{to: move.To, scene: l.sceneAfter(at.scene, move.To)}
		slot, first := l.firstSlots[move.Part], len(offers)
		state, defined := parts[move.Part].State()
		switch {
		case defined:
			o.authored(at.scene, slot, state.(*node), move.To.Parts()[move.Part], move.Name)
			offers = append(offers, o)
		case at.scene[slot].kind == grid:
			turn, _ := at.position.Turn()
			row, column, _ := parseSquare(move.Name)
			o.placing(slot, domino{row, column, turn == solver.Left, !at.solverMoves})
			offers = append(offers, o)
		case at.scene[slot].kind == pins:
			offers = append(offers, o.cutting(at.scene[slot], slot, move.Heap)...)
		default:
			o.stacking(at.scene, slot, move.Heap)
			offers = append(offers, o)
		}
		for i := first; i < len(offers); i++ {
			o := &offers[i]
			o.preview = append(o.preview, changes(at.scene, o.scene)...)
			if len(parts) > 1 && o.scene[slot].kind != stacks {
				o.deed.object += join(" in game ", move.Part+1)
				if o.spots == nil {
					o.label += join(" (game ", move.Part+1, ")")
				}
			}
		}
	}
	settleDominoes(offers)
	return offers, nil
}

// stacking fills in a built-in game's move in a heap.
func (o *offer) stacking(scene []panel, slot, h int) {
	var heaps []resize
	before := scene[slot]
	for _, size := range pieces(before.heaps, o.scene[slot].heaps, h) {
		heaps = append(heaps, resize{h, sizeAt(before.heaps, h), size})
	}
	o.resizing(scene, slot, heaps)
}

// pieces returns what has become of heap h: one size, or two if it was split.
func pieces(before, after []int, h int) []int {
	if h < len(before) && len(after) > len(before) {
		return after[h : h+2]
	}
	return after[h : h+1]
}

// resizing fills in a move that changes the heaps of one panel.
func (o *offer) resizing(scene []panel, slot int, heaps []resize) {
	letter := 0
	for _, p := range scene[:slot] {
		if p.kind == stacks {
			letter += len(p.heaps)
		}
	}
	var deeds []deed
	for len(heaps) > 0 {
		r, sizes := heaps[0], []int(nil)
		r.to = 0
		for ; len(heaps) > 0 && heaps[0].heap == r.heap; heaps = heaps[1:] {
			o.spots = append(o.spots, spot{slot, r.heap, heaps[0].to})
			sizes, r.to = append(sizes, heaps[0].to), r.to+heaps[0].to
		}
		name := either(r.heap < len(scene[slot].heaps), "heap "+heapName(letter+r.heap), "a new heap")
		d, label := resizeWords(r.from-r.to, name, sizes)
		deeds, o.label = append(deeds, d), label
		o.preview = append(o.preview, r.keys(slot)...)
		o.count(r)
	}
	// An author's move may change several heaps, or several panels.
	for _, d := range deeds {
		switch {
		case o.deed.verb == "":
			o.deed = d
			continue
		case o.deed.verb == d.verb:
			o.deed.object += " and " + d.object
		default:
			o.deed.object += ", to " + d.present()
		}
		o.label = o.command()
	}
}

func (o *offer) count(r resize) {
	if r.to > r.from {
		o.added += r.to - r.from
		return
	}
	o.taken, o.source = o.taken+r.from-r.to, max(o.source, r.from)
}

// resizeWords describes taking so many counters from a heap, which leaves pieces of those sizes.
func resizeWords(taken int, heap string, sizes []int) (d deed, label string) {
	switch {
	case taken < 0:
		return deed{"add", join(-taken, " to ", heap)}, join("Add ", -taken)
	case taken == 0:
		return deed{"split", heap + " into " + list(sizes)}, "Split into " + list(sizes)
	case len(sizes) > 1:
		return deed{"take", join(taken, " from ", heap, ", leaving ", list(sizes))}, join("Take ", taken, ", leave ", list(sizes))
	}
	return deed{"take", join(taken, " from ", heap)}, join("Take ", taken)
}

// cutting returns the ways to make a move in a row of pins. Each is tapped on the first pin to go.
func (o offer) cutting(before panel, slot, h int) []offer {
	i, sizes := before.runOf(h), pieces(before.heaps, o.scene[slot].heaps, h)
	r, left, right := before.runs[i], sizes[0], sizeAt(sizes, 1)
	o.count(resize{h, r.size, left + right})
	o.deed, _ = resizeWords(o.taken, join("a row of ", r.size), sizes)
	o.label = either(o.taken > 0, join("Take ", o.taken), "Split here")

	var ways []offer
	for range either(left == right, 1, 2) {
		o.scene = slices.Clone(o.scene)
		o.scene[slot].runs = cut(before.runs, i, left, right)
		o.spots = []spot{{slot, r.line, r.start + left}}
		ways = append(ways, o)
		left, right = right, left
	}
	return ways
}

// placing fills in a move of Domineering, which either of its squares may stand for.
func (o *offer) placing(slot int, d domino) {
	p := &o.scene[slot]
	p.dominoes = append(slices.Clip(p.dominoes), d)
	o.spots = []spot{{slot, d.row, d.column}, either(d.upright, spot{slot, d.row + 1, d.column}, spot{slot, d.row, d.column + 1})}
	o.deed = deed{"place", either(d.upright, "an upright", "a flat") + " domino at " + squareName(d.row, d.column)}
	o.label = o.command()
}

// settleDominoes lets one tap place a domino: a square means the domino that starts there, and
// only if there is none the one that ends there.
func settleDominoes(offers []offer) {
	starts := map[spot]bool{}
	for _, o := range offers {
		if o.deed.verb == "place" {
			starts[o.spots[0]] = true
		}
	}
	for i, o := range offers {
		if o.deed.verb == "place" && starts[o.spots[1]] {
			offers[i].spots = o.spots[:1]
		}
	}
}

// authored fills in a move of an author's game, whose panels begin at the slot first.
func (o *offer) authored(scene []panel, first int, from *node, to solver.Position, name string) {
	row, column, isSquare := parseSquare(name)
	for i, p := range from.panels {
		if isSquare && p.square(row, column) != "" {
			o.spots = []spot{{first + i, row, column}}
			o.preview = []string{cellKey(first+i, row, column)}
			o.deed = deed{"play", squareName(row, column)}
			o.label = o.command()
			return
		}
	}
	for i, p := range from.panels {
		if q := o.scene[first+i]; p.kind == stacks && q.kind == stacks {
			o.resizing(scene, first+i, resizes(p.heaps, q.heaps, from.keepsSorted(i)))
		}
	}
	if name != "" && !(isSquare && o.spots != nil) {
		o.label = name
	}
	switch {
	case o.spots != nil:
	case name != "":
		o.deed = deed{"play", "“" + name + "”"}
	default:
		o.deed, o.label = deed{"move", "to " + to.String()}, to.String()
	}
}

// distinctLabels names each of the moves that fit one tap, by where it leads if words do not differ.
func distinctLabels(offers []*offer) []string {
	uses := map[string]int{}
	for _, o := range offers {
		uses[o.label]++
	}
	labels := make([]string, len(offers))
	for i, o := range offers {
		labels[i] = o.label
		if to := o.to.String(); uses[o.label] > 1 && !strings.HasSuffix(o.label, to) {
			labels[i] += " → " + to
		}
	}
	return labels
}
