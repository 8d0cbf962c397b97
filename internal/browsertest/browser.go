// Package browsertest drives built pages in a real Chromium.
//
// [Serve] is the least helpful host that a site must work on, and [Open] gives a tab in which any
// console error, breach of the content policy or failed request fails the test:
//
//	page := browsertest.Open(t, browsertest.Serve(t, dir).URL+"nim/", browsertest.Options{})
//	page.Click("button")
//	page.WaitFor(`[data-state="won"]`)
//
// Chromium is $CHROMIUM, or is found on PATH. Without it a test is skipped, except under CI=true,
// where it fails. A package's tests share one browser, which its TestMain ends with [Close].
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

var shared struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

// Require skips the test if there is no Chromium. [Open] calls it; call it earlier to save slow
// preparations.
func Require(t testing.TB) {
	t.Helper()
	if findChromium() != "" {
		return
	}
	const missing = "no Chromium: install it, or give its path in $CHROMIUM"
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	fmt.Fprintf(os.Stderr, "SKIPPED %s: %s\n", t.Name(), missing) // t.Skip speaks only under -v
	t.Skip(missing)
}

// Close ends the browser, if one was started.
func Close() {
	if shared.stop != nil {
		shared.stop()
	}
}

func findChromium() string {
	for _, name := range []string{
		os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func browser(t testing.TB) context.Context {
	t.Helper()
	Require(t)
	shared.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(findChromium()),
			chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.WSURLReadTimeout(patience),
		)
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root otherwise
		}
		process, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stopBrowser := chromedp.NewContext(process)
		shared.ctx, shared.err = ctx, chromedp.Do(ctx)
		shared.stop = func() {
			stopBrowser()
			stopProcess()
		}
	})
	if shared.err != nil {
		t.Fatalf("cannot start Chromium: %v", shared.err)
	}
	return shared.ctx
}
