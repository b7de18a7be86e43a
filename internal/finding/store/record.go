package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/redact"
)

const (
	idLength = 8
	// maxQuestionRunes keeps a pasted report from filling the store.
	maxQuestionRunes = 300
)

// The jobs that findings are stored under.
const (
	FindJob    = "find"
	RefsJob    = "refs"
	AskJob     = "ask"
	ReviewJob  = "review"
	RunJob     = "run"
	HistoryJob = "history"
)

var wellFormedID = regexp.MustCompile(`^[0-9a-f]{8,24}$`)

// Record is a finding as it is stored. Stale is never stored: it is worked out
// from the anchors each time, so a verdict returns when its code does.
type Record struct {
	ID    string        `json:"id"`
	State finding.State `json:"state"`
	// Judged is when the verdict was given.
	Judged time.Time `json:"judged,omitzero"`
	Job    string    `json:"job"`
	// Question is redacted and may be cut short; Asked is its QuestionKey.
	Question string `json:"question"`
	Asked    string `json:"asked"`

	Symbol      string            `json:"symbol"`
	Signature   string            `json:"signature"`
	Quote       string            `json:"quote"`
	Why         string            `json:"why"`
	Confidence  finding.Level     `json:"confidence"`
	Severity    finding.Level     `json:"severity,omitempty"`
	Challenge   finding.Challenge `json:"challenge,omitempty"`
	Replacement *string           `json:"replacement,omitempty"`
	Basis       xref.Basis        `json:"basis,omitempty"`
	// Check is kept only where the program could not work it out again.
	Check string `json:"check,omitempty"`

	// Anchors are the versions of the code that State is about, newest first.
	Anchors []finding.Anchor `json:"anchors"`
}

// QuestionKey is the same for questions that differ only in spacing, in closing
// punctuation, or, unless they are one word and so perhaps a name, in case.
func QuestionKey(question string) string {
	words := strings.Fields(strings.TrimRight(question, "?.! \t\n"))
	if len(words) == 1 {
		return tokens.Hash(words[0])
	}
	return tokens.Hash(strings.ToLower(strings.Join(words, " ")))
}

// NewRecord makes a hypothesis of f. Its ID depends on the question and the
// code, and on neither its line nor its layout.
func NewRecord(job, question string, f finding.Finding, anchor finding.Anchor) Record {
	r := Record{
		State: finding.Hypothesis, Job: job, Question: redact.Text(question), Asked: QuestionKey(question),
		Symbol: f.Symbol, Signature: f.Signature, Quote: f.Quote, Why: f.Why, Confidence: f.Confidence,
		Basis: f.Basis, Severity: f.Severity, Challenge: f.Challenge, Replacement: f.Replacement, Anchors: []finding.Anchor{anchor},
	}
	if runes := []rune(r.Question); len(runes) > maxQuestionRunes {
		r.Question = string(runes[:maxQuestionRunes]) + "…"
	}
	if !f.CheckIsDerived() {
		r.Check = f.Check
	}
	r.ID = tokens.Hash(r.Claim(), anchor.Identity())[:idLength]
	return r
}

// Claim is the same for records that say the same of whatever they point at. A
// review can say several things of one line.
func (r Record) Claim() string {
	if r.Severity != "" {
		return tokens.Hash(r.Job, r.Why)
	}
	return tokens.Hash(r.Job, r.Asked)
}

// Follow returns the finding as it stands in view, and the trail that led to it.
func (r Record) Follow(ctx context.Context, view *index.View) (finding.Finding, finding.Trail, error) {
	var trail finding.Trail
	var anchor finding.Anchor
	for at, each := range r.Anchors {
		next, err := each.Follow(ctx, view)
		if err != nil {
			return finding.Finding{}, trail, err
		}
		if at == 0 || next.Intact {
			trail, anchor = next, each
		}
		if next.Intact {
			break
		}
	}
	f := finding.Finding{
		ID: r.ID, State: r.State, Job: r.Job, Question: r.Question, Place: finding.Place{Symbol: r.Symbol},
		Signature: r.Signature, Quote: r.Quote, Why: r.Why, Check: r.Check, Confidence: r.Confidence,
		Basis: r.Basis, Severity: r.Severity, Challenge: r.Challenge, Replacement: r.Replacement, Rivals: []finding.Rival{},
	}
	trail.Place(anchor, &f)
	if f.State == finding.Stale && r.State != finding.Hypothesis {
		f.Note += fmt.Sprintf(" It was %s on %s.", r.State, r.Judged.Local().Format(time.DateOnly))
	}
	return f, trail, nil
}

func (r Record) validate() error {
	switch {
	case !wellFormedID.MatchString(r.ID):
		return errors.New("a record has no ID")
	case r.State != finding.Hypothesis && r.State != finding.Confirmed && r.State != finding.Rejected:
		return fmt.Errorf("record %s has no known state", r.ID)
	case len(r.Anchors) == 0:
		return fmt.Errorf("record %s has no anchor", r.ID)
	}
	for _, a := range r.Anchors {
		if a.Path == "" || a.Start < 0 || a.End < a.Start || a.Part != nil && (min(a.Part.From, a.Part.Before, a.Part.After) < 0 || a.Part.Tokens < 1) {
			return fmt.Errorf("record %s has an impossible range", r.ID)
		}
	}
	return nil
}
