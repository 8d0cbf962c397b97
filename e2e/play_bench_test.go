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
// holds the reply back, so that the reader can see their own move. It also times each question to the
// worker, from sending until the answer arrives, which leaves out the drawing.
func BenchmarkReply(b *testing.B) {
	browsertest.Require(b)
	public := filepath.Join(b.TempDir(), "public")
	if r := run(b, "..", "build", "--destination", public); r.status != 0 {
		b.Fatal(r.stderr)
	}
	host := browsertest.Serve(b, public)
	page := browsertest.Open(b, host.URL, browsertest.Options{Motion: true})
	essays, _ := filepath.Glob(filepath.Join(public, "*", "index.html"))

	var times, answers []float64
	for b.Loop() {
		for _, file := range append(essays, filepath.Join(public, "index.html")) {
			if html, _ := os.ReadFile(file); !bytes.Contains(html, []byte(`data-figure="play"`)) {
				continue
			}
			folder, _ := filepath.Rel(public, filepath.Dir(file))
			page.Go(host.URL + folder + "/")
			browsertest.Eval[bool](page, timeAnswers)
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
			answers = append(answers, browsertest.Eval[[]float64](page, "answers")...)
		}
	}
	if len(times) == 0 || len(answers) == 0 {
		b.Fatal("the site has no game to play")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(times)), "taps")
	for name, samples := range map[string][]float64{"drawn": times, "answered": answers} {
		slices.Sort(samples)
		b.ReportMetric(samples[len(samples)/2], name+"-median-ms")
		b.ReportMetric(samples[len(samples)*95/100], name+"-p95-ms")
		b.ReportMetric(samples[len(samples)-1], name+"-slowest-ms")
	}
}

// timeAnswers fills the list "answers". Opening a game is part of loading, and is not timed.
const timeAnswers = `(() => {
	window.answers = [];
	const {postMessage} = Worker.prototype;
	Worker.prototype.postMessage = function (question) {
		const sent = performance.now();
		if (/^(tap|move|reply)/.test(question.text)) this.addEventListener("message", event => answers.push(event.timeStamp - sent), {once: true});
		postMessage.call(this, question);
	};
	return true;
})()`
