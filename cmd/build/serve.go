package main

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	"example.com/bouton/internal/serve"
	"example.com/bouton/internal/site"
)

type serveCommand struct {
	siteFlags
	Port        uint16 `short:"p" default:"1313" help:"The port; 0 picks a free one."`
	Bind        string `default:"127.0.0.1" help:"The address to listen on."`
	Destination string `short:"d" hidden:""` // accepted, and left alone
}

func (c *serveCommand) Help() string {
	return "Examples:\n\n  bouton serve\n  bouton serve -s essays --drafts --port 8080"
}

func (c *serveCommand) Run(ctx context.Context, t *terminal) error {
	listener, err := serve.Listen(c.Bind, int(c.Port))
	if err != nil {
		return err
	}
	defer listener.Close()
	builder := c.builder(site.Preview, t)
	defer builder.Close()

	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	fmt.Printf("Previewing at http://%s/ (Ctrl-C stops it)\n", net.JoinHostPort(c.Bind, port))
	return serve.Run(ctx, listener, c.Source, builder, func(r *site.Result, took time.Duration) {
		t.printed(r.Printed)
		t.diagnostics(r.Diagnostics)
		outcome := "Built"
		if !r.OK {
			outcome = "Failed"
		}
		if !t.quiet {
			fmt.Printf("%s in %v, running %s: %s\n", outcome, took.Round(time.Millisecond), count(r.Ran, "file"), totals(r))
		}
	})
}
