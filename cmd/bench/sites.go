//go:build unix

package main

import "path/filepath"

// builds writes a corpus, and returns the jobs that build it into an empty destination.
func (b *bench) builds(c corpus) (bouton, hugo job, err error) {
	site := c.folder(b.dir)
	out, cache := filepath.Join(b.dir, "out"), filepath.Join(b.dir, "hugo-cache")
	bouton = job{[]string{b.bouton, "build", "--strict", "-s", site, "-d", out}, []string{out}}
	hugo = job{[]string{b.hugo, "--minify", "--noBuildLock", "-s", site, "-d", out, "--cacheDir", cache}, []string{out, cache}}
	return bouton, hugo, c.write(site)
}

func (b *bench) besideHugo(c corpus) (ours, hugos cost, err error) {
	bouton, hugo, err := b.builds(c)
	if err != nil {
		return ours, hugos, err
	}
	costs, err := b.compare(bouton, hugo)
	if err != nil {
		return ours, hugos, err
	}
	return costs[0], costs[1], nil
}

// besidePlain compares the build of a corpus with that of 1,000 plain essays.
func (b *bench) besidePlain(c corpus) (ours, plain cost, err error) {
	var jobs [2]job
	for i, c := range []corpus{c, {essays: 1000}} {
		if jobs[i], _, err = b.builds(c); err != nil {
			return ours, plain, err
		}
	}
	costs, err := b.compare(jobs[:]...)
	if err != nil {
		return ours, plain, err
	}
	return costs[0], costs[1], nil
}

func (b *bench) essays() error {
	ours, hugos, err := b.besideHugo(corpus{essays: 1000})
	if err == nil {
		row("1,000 essays", ours.time, "Hugo", hugos.time, 0.8)
		row("their memory", ours.memory, "Hugo", hugos.memory, 0.5)
	}
	return err
}

func (b *bench) math() error {
	ours, hugos, err := b.besideHugo(corpus{essays: 1000, math: true})
	if err == nil {
		row("1,000 essays with math", ours.time, "Hugo", hugos.time, 0.125)
	}
	return err
}

func (b *bench) large() error {
	ours, plain, err := b.besidePlain(corpus{essays: 10000})
	if err == nil {
		row("10,000 essays", ours.time, "1,000 essays", plain.time, 12)
		row("their memory", ours.memory, "a budget of", 500, 1)
	}
	return err
}

func (b *bench) cells() error {
	ours, plain, err := b.besidePlain(corpus{essays: 1000, cells: true})
	if err == nil {
		row("1,000 essays with an audit and a game", ours.time, "without them", plain.time, 3)
	}
	return err
}
