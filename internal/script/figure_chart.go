package script

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"example.com/bouton/internal/figure"
)

func init() {
	defineDrawing(`chart(xs, ys, kind = "line", x_label = "", y_label = "")`, newStill, (*essay).chart)
	defineDrawing("grid(f, rows, columns)", newStill, (*essay).grid)
}

func (e *essay) chart(c call) (figure.Fragment, error) {
	var xs, ys, xLabel, yLabel starlark.Value
	chart := figure.Chart{Kind: "line"}
	if err := c.unpack("xs", &xs, "ys", &ys, "kind?", &chart.Kind, "x_label??", &xLabel, "y_label??", &yLabel); err != nil {
		return nil, err
	}
	if !slices.Contains(figure.ChartKinds, chart.Kind) {
		return nil, c.fail(`the kinds are "`+strings.Join(figure.ChartKinds, `", "`)+`"`,
			"unknown kind %s%s", brief(starlark.String(chart.Kind)), didYouMean(chart.Kind, figure.ChartKinds))
	}
	var err error
	if chart.XLabel, err = e.caption(xLabel); err != nil {
		return nil, e.blame(err, "as x_label")
	}
	if chart.YLabel, err = e.caption(yLabel); err != nil {
		return nil, e.blame(err, "as y_label")
	}
	if chart.Xs, err = e.chartXs(c, xs); err != nil {
		return nil, err
	}
	if chart.Series, err = e.chartSeries(c, ys, len(chart.Xs)); err != nil {
		return nil, err
	}
	return chart.Draw(e.budget())
}

// caption reads what names an axis or a series: anything that fits in a sentence.
func (e *essay) caption(v starlark.Value) (figure.Caption, error) {
	if v == nil {
		return figure.Caption{}, nil
	}
	content, err := e.inline(v)
	return figure.Caption{Text: labelOf(v, 6), Content: content}, err
}

func (e *essay) chartXs(c call, xs starlark.Value) ([]figure.Datum, error) {
	values, err := e.nonEmpty(c, "xs", xs)
	if err != nil {
		return nil, err
	}
	data, err := dataOf(c, "xs", values)
	for i, x := range data {
		if _, number := numberOf(values[i]); x.Type == figure.Missing || number && x.Type == figure.Label {
			return nil, c.fail("give a finite number or a name for each point", "xs holds %s", brief(values[i]))
		}
	}
	return data, err
}

// chartSeries reads ys: one series, or a dict of them.
func (e *essay) chartSeries(c call, ys starlark.Value, length int) ([]figure.Series, error) {
	named := []starlark.Tuple{{starlark.String(""), ys}}
	dict, several := ys.(*starlark.Dict)
	if several {
		named = dict.Items()
	}
	if err := e.budget().Check(len(named) * length * 4); err != nil {
		return nil, err
	}
	all, present := make([]figure.Series, len(named)), false
	for i, pair := range named {
		name := "ys"
		if several {
			name = "the series " + brief(pair[0])
		}
		var err error
		if all[i].Name, err = e.caption(pair[0]); err != nil {
			return nil, e.blame(err, "as the name of a series")
		}
		if all[i].Ys, err = e.series(c, name, pair[1], length); err != nil {
			return nil, err
		}
		present = present || slices.ContainsFunc(all[i].Ys, func(y figure.Datum) bool { return y.Type != figure.Missing })
	}
	switch {
	case len(all) == 0:
		return nil, c.fail("give it at least one series", "ys is empty, so there is nothing to draw")
	case !present:
		return nil, c.fail("give it at least one number", "ys holds only None, so there is nothing to draw")
	}
	return all, nil
}

func (e *essay) series(c call, name string, ys starlark.Value, length int) ([]figure.Datum, error) {
	if f, ok := ys.(starlark.Callable); ok {
		return nil, c.fail("apply it first, as in [f(x) for x in xs]", "%s is the function %s, not its values", name, f.Name())
	}
	values, err := e.drawable(c, name, ys)
	if err != nil {
		return nil, err
	}
	if len(values) != length {
		return nil, c.fail("give one y for each x; None leaves a gap", "xs has %s, but %s has %s", plural(length, "value"), name, english(len(values)))
	}
	data, err := dataOf(c, name, values)
	if err != nil {
		return nil, err
	}
	for i, y := range data {
		if y.Type != figure.Label {
			continue
		}
		if _, number := numberOf(values[i]); number {
			return nil, c.fail("plot its logarithm, or use None to leave a gap", "%s in %s is too large to plot", y.Text, name)
		}
		return nil, c.fail(`give numbers; for several series, a dict such as {"a": [1, 2], "b": [3, 4]}`, "%s holds %s", name, describe(values[i]))
	}
	return data, nil
}

func (e *essay) grid(c call) (figure.Fragment, error) {
	var f starlark.Callable
	var rowsGiven, columnsGiven starlark.Value
	if err := c.unpack("f", &f, "rows", &rowsGiven, "columns", &columnsGiven); err != nil {
		return nil, err
	}
	rows, rowData, err := e.gridSide(c, "rows", rowsGiven)
	if err != nil {
		return nil, err
	}
	columns, columnData, err := e.gridSide(c, "columns", columnsGiven)
	if err != nil {
		return nil, err
	}
	if err := e.budget().Check(len(rows) * len(columns)); err != nil {
		return nil, err
	}
	grid := figure.Grid{Rows: rowData, Columns: columnData, Cells: make([]figure.Datum, 0, len(rows)*len(columns))}
	for _, row := range rows {
		for _, column := range columns {
			var cell figure.Datum
			v, err := e.apply(f, row, column)
			if err == nil {
				cell, err = datumOf(c, "a cell", v, 3)
			}
			if err != nil {
				return nil, e.blame(err, "at row %s, column %s", brief(row), brief(column))
			}
			grid.Cells = append(grid.Cells, cell)
		}
	}
	return grid.Draw(e.budget())
}

// gridSide reads the rows or the columns: a sequence, or a count that stands for its range.
func (e *essay) gridSide(c call, name string, side starlark.Value) ([]starlark.Value, []figure.Datum, error) {
	if _, count := side.(starlark.Int); count {
		var err error
		if side, err = e.apply(starlark.Universe["range"], side); err != nil {
			return nil, nil, c.fail("use a smaller number", "%s is too large", name)
		}
	}
	values, err := e.nonEmpty(c, name, side)
	if err != nil {
		return nil, nil, err
	}
	data, err := dataOf(c, name, values)
	return values, data, err
}
