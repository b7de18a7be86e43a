//go:build unix

// Package terminal_test types into the chat on a pseudo-terminal.
package terminal_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

type typist struct {
	*testing.T
	chat     *exec.Cmd
	keyboard *os.File
	screen   *bufio.Reader
}

func start(t *testing.T, root string, environ []string) *typist {
	chat := exec.Command(harness.Server(t), "chat", "--name", "work")
	chat.Dir, chat.Env = root, environ
	terminal, err := pty.StartWithSize(chat, &pty.Winsize{Rows: 24, Cols: 200})
	if err != nil {
		t.Fatal(err)
	}
	// The kill ends any read that would otherwise wait for ever.
	giveUp := time.AfterFunc(3*time.Minute, func() { _ = chat.Process.Kill() })
	t.Cleanup(func() {
		giveUp.Reset(0)
		_, _ = chat.Wait(), terminal.Close()
	})
	return &typist{t, chat, terminal, bufio.NewReader(terminal)}
}

// types sends keys, and reads the screen up to each text in turn.
func (p *typist) types(keys string, awaited ...string) {
	p.Helper()
	_, err := p.keyboard.WriteString(keys)
	for _, text := range awaited {
		var shown []byte
		for err == nil && !strings.HasSuffix(string(shown), text) {
			var b byte
			b, err = p.screen.ReadByte()
			shown = append(shown, b)
		}
		if err != nil {
			p.Fatalf("after %q there is no %q in %q: %v", keys, text, shown, err)
		}
	}
}

func TestChatOnATerminal(t *testing.T) {
	const prompt, up, left, ctrlC, ctrlD = "\n> ", "\x1b[A", "\x1b[D", "\x03", "\x04"
	hanging := make(chan struct{}, 1)
	server := modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		text := request.Messages[len(request.Messages)-1].Text
		if _, typed, hasContext := strings.Cut(text, "</context>\n\n"); hasContext {
			text = typed
		}
		if text == "hang" {
			hanging <- struct{}{}
			<-request.Context.Done()
		}
		return modeltest.Say(fmt.Sprintf("Got %q.", text))
	})
	root := harness.Project(t)
	environ := append(harness.Environ(t), "TERM=xterm", "NO_COLOR=1", "ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL="+server.URL)
	p := start(t, root, environ)
	p.types("", prompt)
	p.types("junk"+ctrlC+"hllo"+left+left+left+"e\r", `Got "hello".`, prompt)
	p.types("\x1b[200~@override\r\tgo()\r/run x\x1b[201~ why\r", "[paste 1, 3 lines]", `Got "@override\n\tgo()\n/run x why".`, prompt)
	p.types("a\x1b\rb\r", `Got "a\nb".`, prompt)

	p.types("hang\r")
	<-hanging
	p.types(ctrlC, "interrupted", prompt)
	p.types(up+up+"\r", `Got "a\nb".`, prompt)
	start(t, root, environ).types("", "open in another terminal")

	p.types("hang\r")
	<-hanging
	if err := p.chat.Process.Kill(); err != nil || p.chat.Wait() == nil {
		t.Fatalf("the kill failed: %v", err)
	}
	p = start(t, root, environ)
	p.types("", "> hang", "> hang", prompt)
	p.types(up+up+"\r", "The last turn was interrupted", `Got "a\nb".`, prompt)
	p.types("/ca\t\r", "The prefix never broke.", prompt)
	p.types(ctrlD, "isolate-ls chat --name work", "\x1b[?2004l")
	if err := p.chat.Wait(); err != nil {
		t.Error(err)
	}

	p = start(t, root, environ)
	p.types("", prompt)
	if err := p.chat.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	p.types("", "\x1b[?2004l")
}
