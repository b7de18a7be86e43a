//go:build linux

package faults_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

// A talk is a conversation, whose every message starts with its name.
type talk struct {
	*world
	name     string
	said     int
	answered []string // the messages whose turns ended well
}

func (c *talk) next() (arguments []string) {
	c.said++
	return []string{"chat", "--name", c.name, fmt.Sprintf("%s-%d", c.name, c.said)}
}

func (c *talk) expectAnswer(arguments []string, got outcome) {
	c.t.Helper()
	message := arguments[len(arguments)-1]
	if got.status != 0 || !strings.Contains(got.stdout, "You said "+message) {
		c.t.Fatalf("%q: %+v", arguments, got)
	}
	c.answered = append(c.answered, message)
}

// expectWhole takes one more turn. Its request must have each finished turn, and
// like all before it must only add to what the model was last sent.
func (c *talk) expectWhole() {
	c.t.Helper()
	finished, arguments := c.answered, c.next()
	c.expectAnswer(arguments, c.finish(c.command(arguments...)))
	var last modeltest.Request
	for _, request := range c.model.Requests() {
		if !strings.Contains(request.Messages[len(request.Messages)-1].Text, c.name+"-") {
			continue
		}
		if kept := len(last.Messages); kept > 0 &&
			(request.System != last.System || len(request.Messages) < kept || !reflect.DeepEqual(request.Messages[:kept], last.Messages)) {
			c.t.Fatalf("after\n%s\ncame\n%s", last.Body, request.Body)
		}
		last = request
	}
	for _, message := range finished {
		if !slices.ContainsFunc(last.Messages, func(m model.Message) bool { return m.Text == replyTo(message) }) {
			c.t.Fatalf("the reply to %s is not in\n%s", message, last.Body)
		}
	}
}

func TestKilledWhileChatting(t *testing.T) {
	w := newWorld(t)
	var c *talk
	talks := 0
	w.killRounds(func(random *rand.Rand) ([]string, func()) {
		if c == nil || random.IntN(4) == 0 {
			talks++
			c = &talk{world: w, name: fmt.Sprint("talk", talks)}
		}
		return c.next(), c.expectWhole
	})
}

func TestNoRoomForAConversation(t *testing.T) {
	c := &talk{world: newWorld(t), name: "talk"}
	c.expectRefusal(c.cramped(1, c.next()...), noRoom)
	c.expectWhole()
	// The room ends in the message, then in the reply.
	for _, spare := range []int{1, 3} {
		arguments := c.next()
		arguments[len(arguments)-1] += strings.Repeat(".", 600)
		c.expectRefusal(c.cramped(c.largestUnder(c.state)/512+spare, arguments...), noRoom)
		c.expectWhole()
	}
}

func TestAReadOnlyConversation(t *testing.T) {
	c := &talk{world: newWorld(t), name: "talk"}
	c.expectWhole()
	c.expectRefusal(c.readOnly(c.state, c.next()...), "permission denied")
	c.expectWhole()
}

func TestEightChatAtOnce(t *testing.T) {
	w := newWorld(t)
	talks := []*talk{{world: w, name: "left"}, {world: w, name: "right"}}
	var arguments [crowd][]string
	outcomes := w.atOnce(func(n int) []string {
		arguments[n] = talks[n%2].next()
		return arguments[n]
	})
	for n, got := range outcomes {
		if got.status == 0 {
			talks[n%2].expectAnswer(arguments[n], got)
		} else {
			w.expectRefusal(got, "is open in another")
		}
	}
	for _, c := range talks {
		if len(c.answered) == 0 {
			t.Errorf("%s refused everyone", c.name)
		}
		c.expectWhole()
	}
}
