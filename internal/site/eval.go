package site

import (
	"context"
	"strings"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
	"example.com/bouton/internal/source"
)

const evalFile = "<eval>"

// Eval runs a program as a cell of the site would run, under its limits and with its files to load.
func (b *Builder) Eval(ctx context.Context, program string) (script.Result, error) {
	tree, err := source.Open(b.options.Source)
	if err != nil {
		return script.Result{}, err
	}
	defer tree.Close()
	config, faults := source.ReadConfig(tree)
	if faults.Failed() {
		return script.Result{Diagnostics: faults}, nil
	}

	snippet := script.Snippet{Kind: script.Eval, Code: program}
	for i := range strings.Count(program, "\n") + 1 {
		snippet.Lines = append(snippet.Lines, diag.Place{File: evalFile, Line: i + 1, Column: 1})
	}
	in := newInputs(tree, nil)
	files := in.recorder()
	job := script.Job{File: evalFile, Snippets: []script.Snippet{snippet}, Language: config.Language, Limits: config.Limits}
	result := b.pool.Run(ctx, job, files.reader(config.Limits.EssayMB, true))
	result.Diagnostics = append(result.Diagnostics, files.faults...).Sorted()
	result.Diagnostics.Quote(func(name string) []byte {
		if name == evalFile {
			return []byte(program)
		}
		return in.quote(name)
	})
	return result, nil
}
