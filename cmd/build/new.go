package main

import (
	"errors"
	"path/filepath"
	"time"

	"example.com/bouton/internal/scaffold"
)

type newCommand struct {
	Site  newSiteCommand  `cmd:"" help:"Start a site that builds as it is."`
	Essay newEssayCommand `cmd:"" help:"Start an essay in content/."`
}

func (c *newCommand) Help() string {
	return "Neither overwrites a file. Examples:\n\n  bouton new site essays\n  bouton new essay -s essays 'Peg Solitaire'"
}

type newSiteCommand struct {
	Dir string `arg:"" help:"The folder, which is made if it is missing."`
}

func (c *newSiteCommand) Help() string {
	return "It overwrites no file. Examples:\n\n  bouton new site essays\n  bouton new site ."
}

// Validate is called by kong. An empty name is more likely an unset variable than the current folder.
func (c *newSiteCommand) Validate() error {
	if c.Dir == "" {
		return errors.New("expected a folder, such as essays, or . for the current one")
	}
	return nil
}

func (c *newSiteCommand) Run(t *terminal) error {
	if err := scaffold.Site(c.Dir, scaffold.Origin{Repository: repository, Commit: commit}, time.Now()); err != nil {
		return err
	}
	t.remark("Started a site in " + c.Dir + ". To see it:\n")
	if filepath.Clean(c.Dir) != "." {
		t.remark("  cd " + shellWord(c.Dir))
	}
	t.remark("  bouton serve")
	if repository == "" {
		t.remark("\nBefore you publish on GitHub Pages, set BOUTON_FROM in .github/workflows/site.yml.")
	}
	return nil
}

type newEssayCommand struct {
	sourceFlag
	Name string `arg:"" help:"Its title or its file's name."`
}

func (c *newEssayCommand) Help() string {
	return "It overwrites no file. Examples:\n\n  bouton new essay 'Peg Solitaire'\n  bouton new essay -s essays puzzles/pegs.md"
}

func (c *newEssayCommand) Run(t *terminal) error {
	file, err := scaffold.Essay(c.Source, c.Name, time.Now())
	if err == nil {
		t.remark("Started " + file)
	}
	return err
}
