// Package serve previews a site: it builds whenever a source changes, serves the last good build
// from memory, and has open pages reload.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	"example.com/bouton/internal/diag"
	"example.com/bouton/internal/site"
)

// Listen opens the preview's port, or says what to do about it.
func Listen(host string, port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE) || strings.Contains(err.Error(), "Only one usage"): // as Windows puts it
		return nil, &diag.Fault{
			Message: fmt.Sprintf("port %d is already in use", port),
			Remedy:  fmt.Sprintf("stop the program that holds it, which may be another preview, or use --port %d", port%65535+1),
		}
	}
	return nil, &diag.Fault{Message: err.Error(), Remedy: "give an address of this machine with --bind, and a port above 1023 with --port"}
}

// Run previews the site in the folder source until ctx ends. It tells built of every build that
// ran to its end.
func Run(ctx context.Context, listener net.Listener, source string, builder *site.Builder, built func(*site.Result, time.Duration)) error {
	changes, err := newWatcher(source)
	if err != nil {
		return err
	}
	defer changes.close()

	pages, err := newPreview(listener.Addr())
	if err != nil {
		return err
	}
	server := &http.Server{Handler: pages, ReadHeaderTimeout: time.Minute}
	defer server.Close()
	go server.Serve(listener) // it returns when the server is closed

	for ctx.Err() == nil {
		// The next edit cancels this build, and with it any cell that is running.
		current, cancel := changes.untilNext(ctx)
		unwatched := changes.watchFolders()
		started := time.Now()
		if result := builder.Build(current); current.Err() == nil {
			result.Diagnostics = append(result.Diagnostics, unwatched...)
			changes.watchFiles(result.Inputs)
			pages.show(result)
			built(result, time.Since(started))
		}
		<-current.Done()
		cancel()
		changes.settle(ctx)
	}
	return nil
}
