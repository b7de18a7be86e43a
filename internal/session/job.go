package session

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/result"
)

// A Job is a request, with the editor as it stood when that was made.
type Job struct {
	Spec *job.Spec
	// Title is for its progress.
	Subject, Title string
	Editor         Editor
	// Selection, if it is set, is where a find's query was taken from.
	Selection *Selection

	session *Session
	request job.Request
	roots   []string
	turn    *Turn
}

// NewJob checks a request, and settles where it runs. It does not wait.
func (s *Session) NewJob(spec *job.Spec, request job.Request, at job.Cursor) (j *Job, err error) {
	j = &Job{Spec: spec, Editor: s.client.Editor(), session: s, request: request}
	at.Current = j.Editor.Current
	if user, is := request.(job.CursorUser); is {
		if err := user.UseCursor(&at); err != nil {
			return nil, err
		}
	}
	if j.Subject, j.Title, err = request.Describe(); err != nil {
		return nil, err
	}
	j.roots, err = s.Roots(cmp.Or(at.File, at.Current))
	return j, err
}

// TakeTurn makes this the job whose findings are marked, and stops the last of
// its kind. A later one calls stop, unless that is nil.
func (j *Job) TakeTurn(stop context.CancelFunc) {
	j.turn = j.session.markers.takeTurn(&Turn{job: j.Spec.Name, replaces: j.storedAs(), stop: stop})
}

func (j *Job) storedAs() string { return cmp.Or(j.Spec.StoredAs, j.Spec.Name) }

// Run does the job after TakeTurn, keeps its answer, and marks the findings. If
// it marks candidates while a model is asked, it calls waiting.
func (j *Job) Run(ctx context.Context, progress func(string), waiting func()) (a *Answer, err error) {
	if request, isFind := j.request.(*find.Request); isFind {
		a, err = j.find(ctx, *request, progress, func(candidates *Answer) {
			if j.session.Mark(j.turn, candidates.Markers) {
				waiting()
			}
		})
	} else {
		a, err = j.runInOneFolder(ctx, progress)
	}
	if err != nil {
		return nil, err
	}
	marked := a.Markers
	// A review that was cut short has not shown that the earlier faults are gone.
	if a.Status == result.Partial && (a.Kind == result.Review || len(marked) == 0) {
		earlier := j.session.markers.replacedBy(j.turn)
		marked, a.KeptEarlier = slices.Concat(marked, earlier), len(earlier) > 0 && a.Kind == result.Review
	}
	a.Superseded = !j.session.Mark(j.turn, marked)
	j.session.answers.keep(a)
	return a, nil
}

// Preview does a job without marking or keeping its answer, for what an editor
// asks by itself. A find then asks the index alone, and is not remembered.
func (j *Job) Preview(ctx context.Context) (a *Answer, err error) {
	if request, isFind := j.request.(*find.Request); isFind {
		request.Depth, request.Stakes, request.Preview = result.DepthIndex, "", true
		a, err = j.find(ctx, *request, nil, nil)
	} else {
		a, err = j.runInOneFolder(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range a.Warnings {
		j.session.client.Notify(Warning, warning)
	}
	return a, nil
}

func (j *Job) runInOneFolder(ctx context.Context, progress func(string)) (*Answer, error) {
	opened, err := j.session.Open(j.Editor, j.roots[0])
	if err != nil {
		return nil, err
	}
	env := opened[0].Env
	env.Progress = progress
	if err := job.Load(j.request, env); err != nil {
		return nil, err
	}
	res, err := j.request.Run(ctx, env)
	if err != nil {
		return nil, err
	}
	return NewAnswer(opened[0], j.storedAs(), j.Subject, res), nil
}
