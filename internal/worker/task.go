package worker

import (
	"strings"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/script"
)

// A task is a job, and what has been heard of it so far.
type task struct {
	job   script.Job
	files script.Files

	begun   bool
	running diag.Place
	printed strings.Builder
	result  script.Result
}

func (t *task) absorb(r report) {
	t.begun, t.running = true, r.Running
	t.printed.WriteString(r.Printed)
	t.result.Claims = append(t.result.Claims, r.Claims...)
	t.result.Diagnostics = append(t.result.Diagnostics, r.Diagnostics...)
	t.result.Outputs = r.Outputs
}

func (t *task) read(name string) order {
	text, err := t.files(name)
	if err != nil {
		return order{Failure: err.Error()}
	}
	return order{File: text}
}

func (t *task) finish() script.Result {
	t.result.Printed = t.printed.String()
	return t.result
}

// fail ends the task with an error at the statement that was running.
func (t *task) fail(message, remedy string) script.Result {
	t.result.Outputs = make([]script.Output, len(t.job.Snippets))
	t.result.Diagnostics.Error(t.running, message, remedy)
	return t.finish()
}
