// Package cache reuses a model's answers. It records how a model replied to
// what it was shown, and later plays the whole run again without the model: the
// answer stands for as long as everything shown comes out the same.
package cache

import (
	"context"
	"crypto/sha256"
	"fmt"

	"isolate-ls/internal/model"
)

// Answers holds the runs of one model in one workspace. It is safe for
// concurrent use, also by several processes.
type Answers struct {
	// Dir is where runs are kept. If it is empty, only runs in flight are shared.
	Dir string
	// Identity names all that shapes a reply besides the request, such as the
	// model and its endpoint. It is only ever stored hashed.
	Identity string
}

// A digest stands for everything that a model was shown in one request.
type digest [sha256.Size]byte

// digestOf leaves out the model's own messages, which follow from the rest.
func (a Answers) digestOf(request model.Request) digest {
	hash := sha256.New()
	add := func(texts ...string) {
		for _, text := range texts {
			_, _ = fmt.Fprintf(hash, "%d:%s", len(text), text)
		}
	}
	add(format, a.Identity, request.System, string(request.ReplySchema))
	for _, tool := range request.Tools {
		add(tool.Name, tool.Description, string(tool.Schema))
	}
	for _, message := range request.Messages {
		if add(string(message.Role)); message.Role != model.Assistant {
			add(message.Text)
		}
	}
	return digest(hash.Sum(nil))
}

// Replay stands in for a model, and answers from a stored run.
type Replay struct {
	model.Model
	answers Answers
	turns   [][]byte
	begun   bool
	strayed bool
}

// Replay returns a stand-in for m, for one run. It never asks m to complete.
func (a Answers) Replay(m model.Model) *Replay { return &Replay{Model: m, answers: a} }

// Complete gives the stored reply if the request is the stored one.
func (r *Replay) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	shown := r.answers.digestOf(request)
	if !r.begun {
		r.begun, r.turns = true, r.answers.load(shown)
	}
	if len(r.turns) > 0 && !r.strayed {
		if t, same := unseal(r.turns[0], shown); same {
			r.turns = r.turns[1:]
			return t.play()
		}
	}
	r.strayed = true
	return model.Reply{}, errStrayed
}

// Matched reports whether the run was the stored one, from start to end.
func (r *Replay) Matched() bool { return r.begun && !r.strayed && len(r.turns) == 0 }

// Recording passes one run's requests to a model and notes the replies.
type Recording struct {
	model.Model
	answers Answers
	share   bool
	opening digest
	flight  *flight
	turns   [][]byte
}

// Record wraps m for one run, and must be closed. With share, a request that
// another run of this process has in flight is not sent twice.
func (a Answers) Record(m model.Model, share bool) *Recording {
	return &Recording{Model: m, answers: a, share: share}
}

// Complete asks the model, or waits for the same request of another run.
func (r *Recording) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	shown := r.answers.digestOf(request)
	if len(r.turns) == 0 {
		r.opening = shown
	}
	var reply model.Reply
	var err error
	if r.share {
		if r.flight == nil {
			r.flight = board(shown)
		}
		reply, err = r.flight.complete(ctx, r.Model, request, shown)
	} else {
		reply, err = r.Model.Complete(ctx, request)
	}
	if err == nil || model.IsKind(err, model.Overflow) {
		r.turns = append(r.turns, turnOf(reply, err).seal(shown))
	}
	return reply, err
}

// Keep stores the run. Only a run that ended in a whole answer should be kept.
func (r *Recording) Keep() error {
	if r.answers.Dir == "" || len(r.turns) == 0 {
		return nil
	}
	return r.answers.store(r.opening, r.turns)
}

// Close ends the run's part in any shared one.
func (r *Recording) Close() {
	if r.flight != nil {
		r.flight.leave()
	}
}
