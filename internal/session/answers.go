package session

import (
	"cmp"
	"slices"
	"sync"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// keptAnswers is how many can be saved or attached to a chat.
const keptAnswers = 16

// passedOver is the relation of an index's match that the model left out.
const passedOver = "passed_over"

// An Answer is a job's result, with its findings as markers.
type Answer struct {
	*result.Result
	// ID is 0 unless the answer is kept.
	ID int
	// Job is what the findings are stored under.
	Job, Question string
	// Folder is the one that the job worked in, or the first of several.
	Folder  *Folder
	Markers []Marker
	// Superseded says that a later job had taken over the markers.
	Superseded bool
	// KeptEarlier says that the job was cut short, and left the markers of the one before.
	KeptEarlier bool
	// private is set if the question is from a file that no model may read.
	private bool
}

// NewAnswer is for a result from one folder.
func NewAnswer(in *Folder, kind, question string, res *result.Result) *Answer {
	return newAnswer(in, kind, question, res, func(finding.Finding) *Folder { return in })
}

// newAnswer includes the findings of a fleet's briefs. The first lists what the
// model passed over, so that a wrong answer does not hide the index's.
func newAnswer(in *Folder, kind, question string, res *result.Result, folderOf func(finding.Finding) *Folder) *Answer {
	a := &Answer{Result: res, Job: kind, Question: question, Folder: in}
	if res.Kind == result.History {
		if len(res.Findings) == 1 { // an editor asks by a position or an ID, which says nothing to a reader
			a.Question = "History of " + render.Name(res.Findings[0].Place)
		}
		return a // its definition was asked about, and is no hypothesis to mark
	}
	for _, each := range append([]*result.Result{res}, res.Results...) {
		for _, f := range each.Findings {
			f.Job, f.Question, f.Rivals = kind, cmp.Or(each.Question, question), slices.Clone(f.Rivals)
			a.Markers = append(a.Markers, Marker{Finding: f, Folder: folderOf(f)})
		}
	}
	for _, place := range res.PassedOver {
		isKnown := func(r finding.Rival) bool { return r.Path == place.Path && r.Range == place.Range }
		if len(a.Markers) > 0 && !slices.ContainsFunc(a.Markers[0].Rivals, isKnown) {
			a.Markers[0].Rivals = append(a.Markers[0].Rivals, finding.Rival{Place: place, Relation: passedOver})
		}
	}
	return a
}

// Title says what was asked.
func (a *Answer) Title() string { return a.Job + ": " + render.Clip(a.Question, render.AnswerLength) }

type answers struct {
	mu   sync.Mutex
	kept []*Answer // oldest first
}

// keep gives an answer its ID.
func (r *answers) keep(a *Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a.ID = 1
	if len(r.kept) > 0 {
		a.ID += r.kept[len(r.kept)-1].ID
	}
	r.kept = append(slices.Delete(r.kept, 0, max(0, len(r.kept)+1-keptAnswers)), a)
}

// LastAnswer returns nil before the first job.
func (s *Session) LastAnswer() *Answer {
	s.answers.mu.Lock()
	defer s.answers.mu.Unlock()
	if len(s.answers.kept) == 0 {
		return nil
	}
	return s.answers.kept[len(s.answers.kept)-1]
}

// AnswerFor returns a kept answer that may go to root's model. Another folder's
// paths would mislead, and its settings may keep its code from this one's model.
func (s *Session) AnswerFor(root string, id int) (*Answer, error) {
	s.answers.mu.Lock()
	defer s.answers.mu.Unlock()
	at := slices.IndexFunc(s.answers.kept, func(a *Answer) bool { return a.ID == id })
	if at < 0 {
		return nil, job.BadInput("result %d is not among the last %d: run its job again", id, keptAnswers)
	}
	a := s.answers.kept[at]
	if a.private {
		return nil, job.BadInput("result %d is for text from a file that no model may read", id)
	}
	if slices.ContainsFunc(a.Markers, func(m Marker) bool { return m.Folder.Root != root }) || a.Folder.Root != root && len(a.Findings) == 0 {
		return nil, job.BadInput("%s has places outside %s, which this conversation belongs to", render.Quoted(a.Title()), root)
	}
	return a, nil
}
