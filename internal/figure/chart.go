package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// ChartKinds are the ways in which a chart can draw its series.
var ChartKinds = []string{"line", "bar", "scatter", "step"}

// A Chart plots series of numbers against numbers or categories.
//
// Its horizontal lengths are percentages, so it fills any width while its text keeps its size.
type Chart struct {
	Kind           string // one of ChartKinds
	Xs             []Datum
	Series         []Series
	XLabel, YLabel Caption
}

// A Caption names an axis or a series. The zero value is none.
type Caption struct {
	Text    string   // for the text alternative
	Content Fragment // phrasing content
}

// A Series has a datum for each x of its chart. A missing one leaves a gap.
type Series struct {
	Name Caption // none for the only one
	Ys   []Datum
}

const (
	plotHeight   = 230
	markedPoints = 40 // a longer line is drawn without its points
	spokenPoints = 32 // a longer series is summed up in the text alternative
)

// A plot is a chart with its axes worked out.
type plot struct {
	Chart
	Builder
	x, y   axis
	xs     []float64
	band   float64 // room for the bars at one x
	tilted bool    // the labels of x, being too wide to stand side by side
}

// Draw draws a chart that has at least one point.
func (c Chart) Draw(budget Budget) (Fragment, error) {
	p := &plot{Chart: c}
	p.placeXs()
	p.placeYs()

	p.HTML(`<div data-figure="chart">`)
	if c.Series[0].Name.Text != "" || len(c.Series) > 1 {
		p.drawLegend()
	}
	p.Printf(`<div role="img" aria-label="%s">`, c.describe())
	p.drawCaption("chart-y-label", c.YLabel)
	margin, height := p.y.widestLabel()+10, plotHeight+26.0
	if p.tilted {
		reach := p.x.widestLabel() * math.Sqrt2 / 2
		margin, height = max(margin, reach-phoneWidth/float64(3*len(p.xs))), height+reach
	}
	const common = Markup(`overflow="visible" fill="currentColor" font-size="13"`)
	p.Printf(`<div class="chart-body"><svg class="chart-axis" width="%s" height="%s" %s text-anchor="end">`,
		px(margin), px(height), common)
	for _, t := range p.y.ticks {
		p.Printf(`<text x="%s" y="%s">%s</text>`, px(margin-8), px(p.down(t.at)+4.5), t.label)
	}
	p.Printf(`</svg><svg class="chart-plot" width="480" height="%s" %s>`, px(height), common)
	p.drawRules()
	p.drawXTicks()
	for i := range c.Series {
		p.drawSeries(i)
		if err := budget.Check(p.Size()); err != nil {
			return nil, err
		}
	}
	p.HTML(`</svg></div>`)
	p.drawCaption("chart-x-label", c.XLabel)
	p.HTML(`</div></div>`)
	return budget.finish(&p.Builder)
}

func (p *plot) drawCaption(class string, c Caption) {
	if c.Text != "" {
		p.Printf(`<div class="%s">`, class)
		p.Append(c.Content)
		p.HTML(`</div>`)
	}
}

// placeXs puts numbers on a scale, and anything else in equal bands.
func (p *plot) placeXs() {
	p.xs = make([]float64, len(p.Xs))
	if allOfType(p.Xs, Quantity) {
		for i, x := range p.Xs {
			p.xs[i] = x.Number
		}
		low, high := slices.Min(p.xs), slices.Max(p.xs)
		if p.Kind != "bar" {
			p.x = newAxis(low, high, 10, allWhole(p.Xs), false)
			room := (p.x.high - p.x.low) / 40
			p.x.low, p.x.high = p.x.low-room, p.x.high+room
			return
		}
		// Bars as far apart as 1, 10, 100 and 1000 would be slivers on a scale.
		p.band = leastGap(p.xs)
		if len(p.xs) > 12 && p.band > 0 && (high-low)/p.band < float64(8*len(p.xs)) {
			p.x = newAxis(low-p.band/2, high+p.band/2, 10, allWhole(p.Xs), false)
			return
		}
	}
	p.band = 1
	p.x = axis{low: -0.5, high: float64(len(p.Xs)) - 0.5}
	for i, x := range p.Xs {
		p.xs[i] = float64(i)
		p.x.ticks = append(p.x.ticks, tick{p.xs[i], i, shorten(x.Text, 20)})
	}
	widest := p.x.widestLabel()
	p.tilted = widest > 20 && (widest+4)*float64(len(p.Xs)) > phoneWidth
}

func leastGap(xs []float64) float64 {
	sorted, gap := slices.Sorted(slices.Values(xs)), math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		gap = min(gap, sorted[i]-sorted[i-1])
	}
	return gap
}

func (p *plot) placeYs() {
	low, high, whole := math.Inf(1), math.Inf(-1), true
	for _, s := range p.Series {
		if least, greatest := extremes(s.Ys); least.Type != Missing {
			low, high, whole = min(low, least.Number), max(high, greatest.Number), whole && allWhole(s.Ys)
		}
	}
	// A bar's length is its value, and any other chart may as well show a zero that is near.
	if p.Kind == "bar" || low > 0 && low < high/3 {
		low, high = min(low, 0), max(high, 0)
	}
	if low == 0 && high == 0 {
		high = 1
	}
	p.y = newAxis(low, high, 6, whole, true)
}

func (p *plot) down(y float64) float64 { return plotHeight * (1 - p.y.percent(y)/100) }

func (p *plot) drawRules() {
	p.HTML(`<g class="chart-rules" stroke="currentColor">`)
	for _, t := range p.y.ticks {
		opacity := 0.15
		if t.at == 0 {
			opacity = 0.7
		}
		p.Printf(`<line x2="100%%" y1="%s" y2="%[1]s" opacity="%s"/>`, px(p.down(t.at)), px(opacity))
	}
	p.HTML(`</g>`)
}

// drawXTicks labels as many ticks as fit in the text column, and marks those that a narrow chart drops.
func (p *plot) drawXTicks() {
	room := p.x.widestLabel() + 6
	if p.tilted {
		room = 20
	}
	need := room * float64(len(p.x.ticks))
	wide := int(math.Ceil(need / 440))
	narrow := wide * int(math.Ceil(need/float64(wide)/(phoneWidth-20)))
	p.HTML(`<g class="chart-axis" text-anchor="middle">`)
	for _, t := range p.x.ticks {
		if t.index%wide != 0 {
			continue
		}
		class := Markup("")
		if t.index%narrow != 0 {
			class = ` class="chart-spare"`
		}
		p.Printf(`<svg x="%s%%" y="%d" overflow="visible"%s><path d="M0 0v5" stroke="currentColor"/>`,
			px(p.x.percent(t.at)), plotHeight, class)
		if p.tilted {
			p.Printf(`<text transform="translate(4 16)rotate(-45)" text-anchor="end">%s</text></svg>`, t.label)
		} else {
			p.Printf(`<text y="20">%s</text></svg>`, t.label)
		}
	}
	p.HTML(`</g>`)
}

func (p *plot) drawSeries(index int) {
	t, ys := tone(index), p.Series[index].Ys
	p.Printf(`<g class="%s">`, t.class())
	if p.Kind == "line" || p.Kind == "step" {
		p.drawLine(t, ys)
	}
	absent := func(i int) bool { return i < 0 || i >= len(ys) || ys[i].Type == Missing }
	for i, y := range ys {
		switch {
		case absent(i):
		case p.Kind == "bar":
			p.drawBar(t, p.xs[i], y.Number)
		case p.Kind == "scatter" || len(ys) <= markedPoints || absent(i-1) && absent(i+1):
			p.drawPoint(t, p.xs[i], y.Number)
		}
	}
	p.HTML(`</g>`)
}

// drawLine stretches a path over the plot, since a path cannot take percentages.
func (p *plot) drawLine(t tone, ys []Datum) {
	p.Printf(`<svg height="%d" viewBox="0 0 100 %[1]d" preserveAspectRatio="none" overflow="visible"><path d="`, plotHeight)
	for i, y := range ys {
		if y.Type == Missing {
			continue
		}
		format := " %s %s"
		if i == 0 || ys[i-1].Type == Missing {
			format = "M%s %s"
		} else if p.Kind == "step" {
			format = "H%sV%s"
		}
		p.Printf(format, px(p.x.percent(p.xs[i])), px(p.down(y.Number)))
	}
	p.Printf(`" fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round" stroke-dasharray="%s"`, t.dash())
	p.HTML(` vector-effect="non-scaling-stroke"/></svg>`)
}

func (p *plot) drawPoint(t tone, x, y float64) {
	across, down := px(p.x.percent(x)), px(p.down(y))
	size := max(0.45, min(1, math.Sqrt(24/float64(len(p.xs)))))
	if t == 0 {
		p.Printf(`<circle cx="%s%%" cy="%s" r="%s"/>`, across, down, px(4*size))
		return
	}
	p.Printf(`<svg x="%s%%" y="%s" overflow="visible"><path d="%s" transform="scale(%s)" %s/></svg>`,
		across, down, t.shape(), px(size), t.paint())
}

func (p *plot) drawBar(t tone, x, y float64) {
	width := p.band * 0.76 / float64(len(p.Series))
	left := x - p.band*0.38 + float64(t)*width
	top, bottom := p.down(max(y, 0)), p.down(min(y, 0))
	opacity := Markup("")
	if len(p.Series) > 1 {
		opacity = ` opacity=".55"` // lets the series' shape stand out at the bar's end
		defer p.drawPoint(t, left+width/2, y)
	}
	p.Printf(`<rect x="%s%%" y="%s" width="%s%%" height="%s"%s/>`, px(p.x.percent(left)), px(top),
		px(max(0.01, p.x.percent(left+width)-p.x.percent(left))), px(bottom-top), opacity)
}

func (p *plot) drawLegend() {
	names := make([]Fragment, len(p.Series))
	for i, s := range p.Series {
		names[i] = s.Name.Content
	}
	joined := p.Kind == "line" || p.Kind == "step"
	legend(&p.Builder, names, func(i int) {
		t := tone(i)
		p.Printf(`<g class="%s">`, t.class())
		if joined {
			p.Printf(`<path d="M-14 0h28" stroke="currentColor" stroke-width="2" stroke-dasharray="%s"/>`, t.dash())
		}
		if p.Kind == "bar" {
			p.HTML(`<path d="M-12 0h24v8h-24z" opacity=".55"/>`)
		}
		if !joined || len(p.Xs) <= markedPoints {
			p.Printf(`<path d="%s" %s/>`, t.shape(), t.paint())
		}
		p.HTML(`</g>`)
	})
}

// describe is the chart's text alternative.
func (c Chart) describe() string {
	var text strings.Builder
	text.WriteString(strings.ToUpper(c.Kind[:1]) + c.Kind[1:] + " chart")
	if c.XLabel.Text != "" || c.YLabel.Text != "" {
		fmt.Fprintf(&text, " of %s against %s", cmp.Or(c.YLabel.Text, "values"), cmp.Or(c.XLabel.Text, "x"))
	}
	text.WriteString(".")
	for _, s := range c.Series {
		point := func(i int) string { return joinTexts(s.Ys[i:i+1]) + " at " + c.Xs[i].Text }
		fmt.Fprintf(&text, " %s: ", cmp.Or(s.Name.Text, "Values"))
		if len(s.Ys) > spokenPoints {
			least, greatest := extremes(s.Ys)
			fmt.Fprintf(&text, "%d points, from %s to %s; lowest %s; highest %s.", len(s.Ys), point(0),
				point(len(s.Ys)-1), point(slices.Index(s.Ys, least)), point(slices.Index(s.Ys, greatest)))
			continue
		}
		points := make([]string, len(s.Ys))
		for i := range points {
			points[i] = point(i)
		}
		text.WriteString(strings.Join(points, "; ") + ".")
	}
	return text.String()
}
