package figure

import "slices"

// A Slider chooses one of its values.
type Slider struct {
	Name   string
	Values []string // as printed
	Start  int      // index into Values
}

// Explore draws sliders and every frame that they can choose. frame gets an index for each slider.
func Explore(sliders []Slider, frame func(chosen []int) (Fragment, error), budget Budget) (Fragment, error) {
	count, start := 1, 0
	for _, s := range sliders {
		count, start = count*len(s.Values), start*len(s.Values)+s.Start
		if err := budget.Check(count * len(`<div hidden=""></div>`)); err != nil {
			return nil, err
		}
	}
	var b Builder
	b.HTML(`<div class="panel" data-figure="explore"><div class="explore-sliders">`)
	for _, s := range sliders {
		s.draw(&b)
	}
	b.HTML(`</div><div class="figure-frames" aria-live="polite">`)
	chosen := make([]int, len(sliders))
	for i := range count {
		rest := i
		for j, s := range slices.Backward(sliders) {
			rest, chosen[j] = rest/len(s.Values), rest%len(s.Values)
		}
		still, err := frame(chosen)
		if err != nil {
			return nil, err
		}
		drawFrame(&b, still, i == start)
		if err := budget.Check(b.Size()); err != nil {
			return nil, err
		}
	}
	b.HTML(`</div></div>`)
	return budget.finish(&b)
}

func (s Slider) draw(b *Builder) {
	b.Printf(`<div class="explore-slider"><span>%s</span> `, s.Name)
	b.control(`<input type="range" min="0" max="%d" value="%d" aria-label="%s" aria-valuetext="%s" autocomplete="off" disabled=""/> `,
		len(s.Values)-1, s.Start, s.Name, s.Values[s.Start])
	b.HTML(`<div class="figure-frames">`)
	for i, value := range plainNames(s.Values) {
		drawFrame(b, value, i == s.Start)
	}
	b.HTML(`</div></div>`)
}

// drawFrame writes a child of a stack of frames. The style sheet lays hidden frames under the
// shown one, so the element is as large as the largest and nothing shifts when they change.
func drawFrame(b *Builder, content Fragment, shown bool) {
	if shown {
		b.HTML(`<div>`)
	} else {
		b.Piece(PageOnly, "")
		b.HTML(`<div hidden="">`)
		defer b.Piece(EndPageOnly, "")
	}
	b.Append(content)
	b.HTML(`</div>`)
}
