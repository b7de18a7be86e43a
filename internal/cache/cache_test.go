package cache

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"isolate-ls/internal/model"
)

// A quoter reports the last message back, once its gate, if any, is open.
type quoter struct {
	model.Model
	gate           chan struct{}
	calls, hangUps atomic.Int32
}

func (q *quoter) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	q.calls.Add(1)
	if q.gate != nil {
		select {
		case <-q.gate:
		case <-ctx.Done():
			q.hangUps.Add(1)
			return model.Reply{}, ctx.Err()
		}
	}
	quote, _ := json.Marshal(request.Messages[len(request.Messages)-1].Text)
	return model.Reply{Message: model.Message{Role: model.Assistant, Text: "a remark", ToolCalls: []model.ToolCall{{Name: "report", Arguments: quote}}}}, nil
}

// converse shows m each text in turn, and returns its last reply.
func converse(ctx context.Context, m model.Model, texts ...string) (reply model.Reply, err error) {
	var request model.Request
	for _, text := range texts {
		request.Messages = append(request.Messages, model.Message{Role: model.User, Text: text})
		if reply, err = m.Complete(ctx, request); err != nil {
			break
		}
		request.Messages = append(request.Messages, reply.Message)
	}
	return reply, err
}

func keep(t *testing.T, a Answers, texts ...string) (path string) {
	t.Helper()
	recording := a.Record(&quoter{}, true)
	defer recording.Close()
	_, err := converse(t.Context(), recording, texts...)
	if err = errors.Join(err, recording.Keep()); err != nil {
		t.Fatal(err)
	}
	return a.pathOf(recording.opening)
}

func replays(t *testing.T, a Answers, texts ...string) bool {
	replay := a.Replay(nil)
	reply, _ := converse(t.Context(), replay, texts...)
	if replay.Matched() && (!reply.Reused || string(reply.Message.ToolCalls[0].Arguments) != `"`+texts[len(texts)-1]+`"`) {
		t.Errorf("reply = %+v", reply)
	}
	return replay.Matched()
}

func TestOnlyTheWholeSameRunIsReplayed(t *testing.T) {
	a := Answers{Dir: t.TempDir(), Identity: "one"}
	keep(t, a, "brief", "code")
	for texts, want := range map[string]bool{"brief code": true, "brief edited": false, "other code": false, "brief": false, "brief code more": false} {
		if replays(t, a, strings.Fields(texts)...) != want {
			t.Errorf("%s: want %v", texts, want)
		}
	}
	if a.Identity = "two"; replays(t, a, "brief", "code") {
		t.Error("another model's run was replayed")
	}
}

func TestTheStoreIsPrivateAndHoldsNothingLegible(t *testing.T) {
	a := Answers{Dir: filepath.Join(t.TempDir(), "answers"), Identity: "the-endpoint"}
	path := keep(t, a, "the-brief", "the-code")
	data, _ := os.ReadFile(path)
	var run storedRun
	if err := json.Unmarshal(data, &run); err != nil || run.Format != format || len(run.Turns) != 2 {
		t.Fatalf("stored %s: %v", data, err)
	}
	for _, word := range []string{"the-endpoint", "the-brief", "the-code", "remark", "report"} {
		if strings.Contains(fmt.Sprintf("%s %s", data, run.Turns), word) {
			t.Errorf("%q can be read", word)
		}
	}
	for _, each := range []string{a.Dir, path} {
		if info, err := os.Stat(each); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v", each, err)
		}
	}
}

// If this fails, the format has changed, and its name must change too.
func TestTheSampleIsReplayed(t *testing.T) {
	a := Answers{Dir: t.TempDir(), Identity: "sample"}
	if err := os.CopyFS(a.Dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	if !replays(t, a, "brief", "tool result") {
		t.Error("it was not replayed")
	}
}

func TestADamagedOrForeignFileIsAMiss(t *testing.T) {
	a := Answers{Dir: t.TempDir()}
	path := keep(t, a, "brief")
	whole, _ := os.ReadFile(path)
	for _, damaged := range []string{
		"", string(whole[:len(whole)/2]), strings.Replace(string(whole), format, "isolate-ls answers 99", 1),
		`{"format":"` + format + `","turns":["AAAA"]}`,
	} {
		if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		if replays(t, a, "brief") {
			t.Errorf("%q was replayed", damaged)
		}
		if keep(t, a, "brief"); !replays(t, a, "brief") {
			t.Errorf("%q was not replaced", damaged)
		}
	}
}

func TestTheLeastRecentlyUsedAndTheExpiredGo(t *testing.T) {
	a := Answers{Dir: t.TempDir()}
	age := func(path string, by time.Duration) {
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-by)); err != nil {
			t.Fatal(err)
		}
	}
	used, unused, expired := keep(t, a, "used"), keep(t, a, "unused"), keep(t, a, "expired")
	age(used, 3*time.Hour)
	age(unused, 2*time.Hour)
	age(expired, maxUnused+time.Hour)
	if !replays(t, a, "used") || replays(t, a, "expired") {
		t.Fatal("age does not decide what is replayed")
	}
	filler := filepath.Join(a.Dir, "filler")
	if err := os.WriteFile(filler, make([]byte, maxStoreBytes-2*blockBytes), 0o600); err != nil {
		t.Fatal(err)
	}
	age(filler, time.Hour)
	keep(t, a, "new")
	if left, _ := os.ReadDir(a.Dir); len(left) != 3 || !replays(t, a, "used") || !replays(t, a, "new") {
		t.Errorf("left: %v", left)
	}
}

// start begins a shared run, and returns once it can go no further.
func start(ctx context.Context, q *quoter, texts ...string) <-chan error {
	ended := make(chan error, 1)
	go func() {
		recording := Answers{}.Record(q, true)
		_, err := converse(ctx, recording, texts...)
		recording.Close()
		ended <- err
	}()
	synctest.Wait()
	return ended
}

func TestALateRunCatchesUpAndOutlivesTheFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := &quoter{gate: make(chan struct{})}
		ctx, cancel := context.WithCancel(t.Context())
		first := start(ctx, q, "brief", "code")
		q.gate <- struct{}{}
		late := start(t.Context(), q, "brief", "code")
		cancel()
		if err := <-first; !errors.Is(err, context.Canceled) {
			t.Errorf("the first ended with %v", err)
		}
		close(q.gate)
		if err := <-late; err != nil || q.calls.Load() != 2 || q.hangUps.Load() != 0 || len(inFlight.flights) != 0 {
			t.Errorf("err = %v after %d calls, with %d flights left", err, q.calls.Load(), len(inFlight.flights))
		}
	})
}

func TestRunsThatSeeOtherCodePartWays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := &quoter{gate: make(chan struct{})}
		one, other := start(t.Context(), q, "brief", "code"), start(t.Context(), q, "brief", "edited")
		close(q.gate)
		if err := errors.Join(<-one, <-other); err != nil || q.calls.Load() != 3 {
			t.Errorf("err = %v after %d calls", err, q.calls.Load())
		}
	})
}

func TestTheLastToLeaveHangsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := &quoter{gate: make(chan struct{})}
		ctx, cancel := context.WithCancel(t.Context())
		start(ctx, q, "brief")
		start(ctx, q, "brief")
		cancel()
		if synctest.Wait(); q.calls.Load() != 1 || q.hangUps.Load() != 1 {
			t.Errorf("%d calls, %d hung up", q.calls.Load(), q.hangUps.Load())
		}
	})
}

func TestOneRunsDeadlineDoesNotFailAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := &quoter{gate: make(chan struct{})}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		hasty, patient := start(ctx, q, "brief"), start(t.Context(), q, "brief")
		if err := <-hasty; !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the hasty one ended with %v", err)
		}
		synctest.Wait()
		close(q.gate)
		if err := <-patient; err != nil {
			t.Error(err)
		}
	})
}
