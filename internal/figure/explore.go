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
		openFrame(&b, i == start)
		b.Append(still)
		b.HTML(`</div>`)
		if err := budget.Check(b.Size()); err != nil {
			return nil, err
		}
	}
	b.HTML(`</div></div>`)
	return budget.finish(&b)
}

func (s Slider) draw(b *Builder) {
	b.Printf(`<div class="explore-slider"><span>%s</span> <input type="range" min="0" max="%d" value="%d" aria-label="%[1]s"`,
		s.Name, len(s.Values)-1, s.Start)
	b.Printf(` aria-valuetext="%s" autocomplete="off" disabled=""/> <div class="figure-frames">`, s.Values[s.Start])
	for i, value := range s.Values {
		openFrame(b, i == s.Start)
		b.Printf(`%s</div>`, value)
	}
	b.HTML(`</div></div>`)
}

// openFrame opens a child of a stack of frames. The style sheet lays hidden frames under the
// shown one, so the element is as large as the largest and nothing shifts when they change.
func openFrame(b *Builder, shown bool) {
	if shown {
		b.HTML(`<div>`)
	} else {
		b.HTML(`<div hidden="">`)
	}
}
