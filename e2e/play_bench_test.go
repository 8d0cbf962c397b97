package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/bouton/internal/browsertest"
)

// BenchmarkReply times every tap of five games in each figure of the real site, with animation on:
// from the click until the solver's reply is laid out. It leaves out the pause for which a figure
// holds the reply back, so that the reader can see their own move.
func BenchmarkReply(b *testing.B) {
	browsertest.Require(b)
	public := filepath.Join(b.TempDir(), "public")
	if r := run(b, "..", "build", "--destination", public); r.status != 0 {
		b.Fatal(r.stderr)
	}
	host := browsertest.Serve(b, public)
	page := browsertest.Open(b, host.URL, browsertest.Options{Motion: true})
	essays, _ := filepath.Glob(filepath.Join(public, "*", "index.html"))

	var times []float64
	for b.Loop() {
		for _, file := range append(essays, filepath.Join(public, "index.html")) {
			if html, _ := os.ReadFile(file); !bytes.Contains(html, []byte(`data-figure="play"`)) {
				continue
			}
			folder, _ := filepath.Rel(public, filepath.Dir(file))
			page.Go(host.URL + folder + "/")
			for i := range page.Count(".play") {
				times = append(times, browsertest.Eval[[]float64](page, autoplay+fmt.Sprintf(`(async figure => {
					const times = [], frame = () => new Promise(requestAnimationFrame);
					figure.closest("details")?.setAttribute("open", "");
					await autoplay(figure, 5, async time => {
						if (time != null) times.push(time);
						// No reader taps again while the board is still moving.
						for (const animation of figure.getAnimations({subtree: true})) animation.finish();
						for (let frames = time == null ? 30 : 6; frames > 0; frames--) await frame();
					});
					return times;
				})(document.querySelectorAll(".play")[%d])`, i))...)
			}
		}
	}
	if len(times) == 0 {
		b.Fatal("the site has no game to play")
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(times)), "taps")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
	b.ReportMetric(times[len(times)-1], "slowest-ms")
}
