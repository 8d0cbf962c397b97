package browsertest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds every step. It is generous because only a failing test uses it up.
const patience = 60 * time.Second

// Options describe the reader's device.
type Options struct {
	Width       int  // in CSS pixels; 1280 if 0
	Dark        bool // prefers a dark scheme
	Motion      bool // allows animation; without it the reader prefers reduced motion
	Touch       bool // Click is a finger's tap
	NoScript    bool // runs none of the page's scripts
	AllowErrors bool // for tests that break something on purpose
}

// A Page is one tab. Its methods end the test if they cannot do what they say.
type Page struct {
	t     testing.TB
	ctx   context.Context
	touch bool

	mu     sync.Mutex
	errors []string
}

// Open loads an address in a new tab, which closes when the test ends.
func Open(t testing.TB, url string, o Options) *Page {
	t.Helper()
	p := &Page{t: t, touch: o.Touch}
	ctx, closeTab := chromedp.NewContext(browser(t), chromedp.WithListener(p.listen))
	p.ctx = ctx
	t.Cleanup(func() {
		errors := p.Errors()
		closeTab()
		if !o.AllowErrors {
			for _, text := range errors {
				t.Errorf("in the browser: %s", text)
			}
		}
	})
	if err := chromedp.Do(ctx); err != nil { // the tab lives as long as the context of its first action
		t.Fatalf("cannot open a tab: %v", err)
	}
	p.Do(emulate(o))
	p.Go(url)
	return p
}

func emulate(o Options) chromedp.Action[chromedp.Void] {
	scheme, motion := "light", "reduce"
	if o.Dark {
		scheme = "dark"
	}
	if o.Motion {
		motion = "no-preference"
	}
	var screen []chromedp.EmulateViewportOption
	if o.Touch {
		screen = append(screen, chromedp.EmulateTouch)
	}
	return chromedp.Steps(
		chromedp.EmulateViewport(int64(cmp.Or(o.Width, 1280)), 900, screen...),
		chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, media := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{
					{Name: "prefers-color-scheme", Value: scheme},
					{Name: "prefers-reduced-motion", Value: motion},
				},
			})
			// Tabs of parallel tests would otherwise take the focus from each other.
			_, focus := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled,
				emulation.SetFocusEmulationEnabledParams{Enabled: true})
			_, script := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled,
				emulation.SetScriptExecutionDisabledParams{Value: o.NoScript})
			return cmp.Or(media, focus, script)
		}),
	)
}

// listen collects errors. Failed requests and breaches of the policy arrive as log entries.
func (p *Page) listen(event any) {
	var text string
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		text = (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error()
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			text = "console.error:"
			for _, argument := range e.Args {
				text += " " + cmp.Or(argument.Description, string(argument.Value))
			}
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			text = e.Entry.Text + " " + e.Entry.URL
		}
	}
	if text != "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.errors = append(p.errors, text)
	}
}

// Errors returns the console errors, breaches of the policy and failed requests so far.
func (p *Page) Errors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.errors
}

func run[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Do runs chromedp actions, for what the other methods do not cover.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if _, err := run(p, chromedp.Steps(actions...)); err != nil {
		p.t.Fatal(err)
	}
}

// Go loads another address in the tab.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.Do(chromedp.Navigate(url))
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Wait returns once a JavaScript expression is truthy. It outlasts a reload of the page.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		holds, err := run(p, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s (last error: %v)", expression, err)
		}
	}
}

// WaitFor returns once an element matches the selector.
func (p *Page) WaitFor(selector string) {
	p.t.Helper()
	p.Wait(Query(selector))
}

// Query is the JavaScript expression for the first element that matches the selector.
func Query(selector string) string {
	return "document.querySelector(" + quote(selector) + ")"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

// Count returns how many elements match the selector now.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, "document.querySelectorAll("+quote(selector)+").length")
}

// Text waits for an element and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.WaitFor(selector)
	return Eval[string](p, Query(selector)+".textContent")
}

// Attribute waits for an element and returns an attribute of it, or "" if it has none.
func (p *Page) Attribute(selector, name string) string {
	p.t.Helper()
	p.WaitFor(selector)
	return Eval[string](p, fmt.Sprintf(`%s.getAttribute(%s) ?? ""`, Query(selector), quote(name)))
}

// Reveal waits for an element, scrolls to it, and returns where its centre is in the window.
func (p *Page) Reveal(selector string) (x, y float64) {
	p.t.Helper()
	p.WaitFor(selector)
	centre := Eval[[2]float64](p, `(element => {
		element.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
		const box = element.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+Query(selector)+")")
	return centre[0], centre[1]
}

// Click presses the centre of an element with the mouse or a finger, so it misses what is covered.
func (p *Page) Click(selector string) {
	p.t.Helper()
	if x, y := p.Reveal(selector); p.touch {
		// A finger is aimed by the last frame drawn, which may be from before the scroll.
		Eval[float64](p, "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
		p.Do(chromedp.TapXY(x, y))
	} else {
		p.Do(chromedp.MouseClickXY(x, y))
	}
}

// Focus waits for an element and gives it the keyboard's focus.
func (p *Page) Focus(selector string) {
	p.t.Helper()
	p.WaitFor(selector)
	Eval[bool](p, Query(selector)+".focus(), true")
}

// Press types text, or keys that chromedp's package kb names, into whatever has the focus.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys))
}
