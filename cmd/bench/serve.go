//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// serve measures from the saving of an essay until the preview answers with the new text.
func (b *bench) serve() error {
	c := corpus{essays: 1000}
	build, _, err := b.builds(c)
	if err != nil {
		return err
	}
	full, err := b.compare(build)
	if err != nil {
		return err
	}

	port, err := freePort()
	if err != nil {
		return err
	}
	preview := exec.Command(b.bouton, "serve", "-s", c.folder(b.dir), "-p", port)
	if err := preview.Start(); err != nil {
		return err
	}
	defer preview.Wait()
	defer preview.Process.Signal(os.Interrupt)

	var delays []seconds
	for i := range 1 + 4*b.runs {
		page, text := "http://127.0.0.1:"+port+"/"+essayName(i)+"/", fmt.Sprint("Revision ", i)
		start := time.Now()
		if err := os.WriteFile(filepath.Join(c.folder(b.dir), "content", essayName(i)+".md"), []byte(c.essay(i)+"\n"+text+"\n"), 0o644); err != nil {
			return err
		}
		if err := awaitText(page, text); err != nil {
			return err
		}
		delays = append(delays, since(start))
		time.Sleep(200 * time.Millisecond) // as an author pauses
	}
	// The first delay includes the preview's own full build.
	row("one essay saved among 1,000, and served", median(delays[1:]), "a full build", full[0].time, 0.1)
	return nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}

func awaitText(page, text string) error {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		response, err := http.Get(page)
		if err != nil {
			continue
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if bytes.Contains(body, []byte(text)) {
			return nil
		}
	}
	return fmt.Errorf("%s never showed %q", page, text)
}
