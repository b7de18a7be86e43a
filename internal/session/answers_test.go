package session

import (
	"path/filepath"
	"testing"

	"isolate-ls/internal/job/jobtest"
)

func TestOnlyRecentAnswersOfItsOwnFolderGoToAChat(t *testing.T) {
	r := newRig(t)
	for range keptAnswers + 1 {
		r.find("paintBorder")
	}
	last := r.LastAnswer()
	if a, err := r.AnswerFor(r.root, last.ID); a != last {
		t.Errorf("the last answer is refused: %v", err)
	}
	if _, err := r.AnswerFor(r.root, last.ID-keptAnswers); err == nil {
		t.Error("the oldest answer is still kept")
	}
	if _, err := r.AnswerFor(t.TempDir(), last.ID); err == nil {
		t.Error("another folder's chat got the answer")
	}
}

func TestAnAnswerToPrivateTextGoesToNoChat(t *testing.T) {
	r := newRig(t)
	j := r.start(jobtest.Query, nil)
	j.Selection = &Selection{File: filepath.Join(r.root, ".env"), Text: jobtest.Query, Mask: func(query string) string { return query }}
	a := r.run(j)
	if a.Receipt.Model != nil {
		t.Error("the model was asked")
	}
	if _, err := r.AnswerFor(r.root, a.ID); err == nil {
		t.Error("the chat got the answer")
	}
}
