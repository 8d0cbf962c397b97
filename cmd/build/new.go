package main

import (
	"fmt"
	"strings"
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

func (c *newSiteCommand) Run() error {
	if err := scaffold.Site(c.Dir, scaffold.Origin{Repository: repository, Commit: commit}, time.Now()); err != nil {
		return err
	}
	dir := c.Dir
	if strings.ContainsAny(dir, " \t") {
		dir = `"` + dir + `"`
	}
	fmt.Printf("Started a site in %s. To see it:\n\n  cd %s\n  bouton serve\n", c.Dir, dir)
	return nil
}

type newEssayCommand struct {
	sourceFlag
	Name string `arg:"" help:"Its title or its file's name, such as 'Peg Solitaire' or puzzles/pegs.md."`
}

func (c *newEssayCommand) Run() error {
	file, err := scaffold.Essay(c.Source, c.Name, time.Now())
	if err == nil {
		fmt.Println("Started", file)
	}
	return err
}
