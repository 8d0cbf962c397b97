package board

import (
	"context"
	"slices"
	"strings"

	"example.com/bouton/solver"
)

// An offer is a move as the reader meets it. One move may make several: a row of pins can be cut
// from either end, and heaps of one size may stand for each other.
type offer struct {
	number int // its place among the offers of its ply
	to     solver.Position
	scene  []panel // after the move

	spots []spot // where it is tapped; none makes it a button
	spare []spot // where else, if a tap there would mean nothing otherwise
	deed  deed
	named deed   // an author's move by its name or its state, for when deed fits another move too
	label string // on a button

	resized      []resize
	jumbled      bool // heaps change places, so the two scenes cannot be compared place by place
	taken, added int  // counters
	source       int  // the size of the largest heap that it takes from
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
func (l *layout) offersAt(ctx context.Context, at *ply) ([]offer, error) {
	type route struct {
		part int
		step solver.Step[*node]
	}
	var offers []offer
	seen := map[route]bool{} // an author's list may give one state twice
	parts := at.position.Parts()
	for move, err := range at.position.Moves() {
		if err == nil && len(offers)%1024 == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		if len(offers) >= maxOffers {
			return nil, &solver.LimitError{Limit: "moves", Value: maxOffers}
		}
		o := offer{to: move.To, scene: l.sceneAfter(at.scene, move.To)}
		slot, first := l.firstSlots[move.Part], len(offers)
		switch from := nodeOf(parts[move.Part]); {
		case from != nil:
			r := route{move.Part, solver.Step[*node]{Name: move.Name, To: nodeOf(move.To.Parts()[move.Part])}}
			if !seen[r] {
				seen[r] = true
				offers = append(offers, o.authored(at.scene, slot, from, r.step)...)
			}
		case at.scene[slot].kind == grid:
			turn, _ := at.position.Turn()
			row, column, _ := parseSquare(move.Name)
			offers = append(offers, o.placing(slot, domino{row, column, turn == solver.Left, !at.solverMoves}))
		case at.scene[slot].kind == pins:
			offers = append(offers, o.cutting(at.scene[slot], slot, move.Heap)...)
		default:
			before, after := at.scene[slot].heaps, o.scene[slot].heaps
			offers = append(offers, o.resizing(at.scene, slot, splice(before, move.Heap, pieces(before, after, move.Heap))))
		}
		for i := first; i < len(offers); i++ {
			if offers[i].number = i; len(parts) > 1 {
				offers[i].nameGame(move.Part)
			}
		}
	}
	addSpareSpots(offers)
	tellApart(offers)
	return offers, nil
}

// tellApart rewords the moves of an author's game that do the same to its heaps.
func tellApart(offers []offer) {
	names, shared := map[deed]deed{}, map[deed]bool{}
	for _, o := range offers {
		if o.named != (deed{}) {
			other, seen := names[o.deed]
			names[o.deed], shared[o.deed] = o.named, shared[o.deed] || seen && other != o.named
		}
	}
	for i, o := range offers {
		if shared[o.deed] {
			offers[i].deed = o.named
		}
	}
}

// nameGame says which part of a sum a move is in. The letter of a heap says so already.
func (o *offer) nameGame(part int) {
	if o.resized == nil || o.jumbled {
		o.deed.object += join(" in game ", part+1)
	}
	if o.spots == nil {
		o.label += gameSuffix(part)
	}
}

func gameSuffix(part int) string { return join(" (game ", part+1, ")") }

// addSpareSpots lets one tap place a domino, or take two pins: a spot means the moves that start
// there, and only if there are none those that end there.
func addSpareSpots(offers []offer) {
	starts := map[spot]bool{}
	for _, o := range offers {
		if o.resized == nil && o.spots != nil {
			starts[o.spots[0]] = true
		}
	}
	for i, o := range offers {
		for _, s := range o.spare {
			if !starts[s] {
				offers[i].spots = append(offers[i].spots, s)
			}
		}
	}
}

// pieces returns what has become of a built-in game's heap h: one size, or two if it was split.
func pieces(before, after []int, h int) []int {
	if h < len(before) && len(after) > len(before) {
		return after[h : h+2]
	}
	return after[h : h+1]
}

// resizing adds to a move what it does to the heaps of one panel.
func (o offer) resizing(scene []panel, slot int, heaps []resize) offer {
	before := scene[slot].heaps
	o.jumbled = o.jumbled || !inPlace(before, o.scene[slot].heaps, heaps)
	o.spots, o.resized = slices.Clip(o.spots), slices.Clip(o.resized)
	for _, r := range heaps {
		r.slot = slot
		for _, size := range r.pieces {
			o.spots = append(o.spots, spot{slot, r.heap, size})
		}
		o.resized = append(o.resized, r)
		o.count(r)

		name := "heap " + heapName(firstLetter(scene, slot)+r.heap)
		if r.heap >= len(before) {
			name = "a new heap"
		} else if o.jumbled {
			name = join("a heap of ", r.from)
		}
		d, label := resizeWords(r, name)
		switch o.deed.verb { // an author's move may change several heaps
		case "":
			o.deed, o.label = d, label
			continue
		case d.verb:
			o.deed.object += " and " + d.object
		default:
			o.deed.object += ", to " + d.present()
		}
		o.label = o.command()
	}
	return o
}

func (o *offer) count(r resize) {
	if to := r.to(); to > r.from {
		o.added += to - r.from
	} else {
		o.taken, o.source = o.taken+r.from-to, max(o.source, r.from)
	}
}

func resizeWords(r resize, heap string) (d deed, label string) {
	switch taken := r.from - r.to(); {
	case taken < 0:
		return deed{"add", join(-taken, " to ", heap)}, join("Add ", -taken)
	case taken == 0:
		return deed{"split", heap + " into " + list(r.pieces, "and")}, "Split into " + list(r.pieces, "and")
	case len(r.pieces) > 1:
		left := list(r.pieces, "and")
		return deed{"take", join(taken, " from ", heap, ", leaving ", left)}, join("Take ", taken, ", leave ", left)
	default:
		return deed{"take", join(taken, " from ", heap)}, join("Take ", taken)
	}
}

// cutting returns the ways to make a move in a row of pins. Each is tapped on the first pin to go.
func (o offer) cutting(before panel, slot, h int) []offer {
	i, sizes := before.runOf(h), pieces(before.heaps, o.scene[slot].heaps, h)
	r, left, right := before.runs[i], sizes[0], sizeAt(sizes, 1)
	change := resize{from: r.size, pieces: sizes}
	o.count(change)
	o.deed, _ = resizeWords(change, join("a row of ", r.size))
	o.label = either(o.taken > 0, join("Take ", o.taken), "Split here")

	var ways []offer
	for range either(left == right, 1, 2) {
		o.scene = slices.Clone(o.scene)
		o.scene[slot].runs = cut(before.runs, i, left, right)
		o.spots, o.spare = []spot{{slot, r.line, r.start + left}}, nil
		for pin := left + 1; pin < r.size-right; pin++ {
			o.spare = append(o.spare, spot{slot, r.line, r.start + pin})
		}
		ways = append(ways, o)
		left, right = right, left
	}
	return ways
}

// placing fills in a move of Domineering.
func (o offer) placing(slot int, d domino) offer {
	p := &o.scene[slot]
	p.dominoes = append(slices.Clip(p.dominoes), d)
	o.spots = []spot{{slot, d.row, d.column}}
	o.spare = []spot{either(d.upright, spot{slot, d.row + 1, d.column}, spot{slot, d.row, d.column + 1})}
	o.deed = deed{"place", "a domino at " + p.squareName(d.row, d.column)}
	o.label = o.command()
	return o
}

// authored returns the ways to make a move of an author's game, whose panels begin at the slot first.
func (o offer) authored(scene []panel, first int, from *node, step solver.Step[*node]) []offer {
	if i, row, column, ok := from.squareOf(step.Name); ok {
		o.spots = []spot{{first + i, row, column}}
		o.deed = squareDeed(scene[first+i], o.scene[first+i], row, column)
		o.label = o.command()
		return []offer{o}
	}
	ways := []offer{o}
	for i := range from.panels {
		readings := from.readings(i, step.To)
		if len(ways) > 1 { // the readings of several panels are not multiplied
			readings = readings[:min(len(readings), 1)]
		}
		var further []offer
		for _, heaps := range readings {
			for _, way := range ways {
				further = append(further, way.resizing(scene, first+i, heaps))
			}
		}
		if further != nil {
			ways = further
		}
	}
	_, _, isSquare := parseSquare(step.Name)
	named := either(step.Name == "", deed{"move", "to " + step.To.text}, deed{"play", "“" + step.Name + "”"})
	for i := range ways {
		o := &ways[i]
		switch o.named = named; {
		case o.spots == nil:
			o.deed, o.label = named, either(step.Name == "", step.To.text, step.Name)
		case step.Name != "" && !isSquare:
			o.label = step.Name
		}
	}
	return ways
}

// squareDeed tells a move that is named after a square: as a piece's journey, if it is no more.
func squareDeed(before, after panel, row, column int) deed {
	if changed := changedSquares(before, after); len(changed) == 2 {
		for i, from := range changed {
			to, piece := changed[1-i], before.square(from.line, from.index)
			if isPiece(piece) && after.square(to.line, to.index) == piece && isEmpty(after.square(from.line, from.index)) {
				return deed{"move", piece + " from " + before.squareName(from.line, from.index) + " to " + before.squareName(to.line, to.index)}
			}
		}
	}
	return deed{"play", before.squareName(row, column)}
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
