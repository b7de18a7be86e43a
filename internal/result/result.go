// Package result holds what every job returns, as data. Package render writes it out.
package result

import (
	"isolate-ls/internal/finding"
	"isolate-ls/internal/history"
	"isolate-ls/internal/index/overview"
	"isolate-ls/internal/review"
	"isolate-ls/internal/subagent"
)

// Schema is the version of Result's JSON. Fields are only ever added.
const Schema = 1

// Status says how a job ended.
type Status string

// The ways a job ends. Partial means that a budget or a provider's fault cut
// it short, which is not the same as having looked and found nothing.
const (
	Found    Status = "found"
	NotFound Status = "not_found"
	Partial  Status = "partial"
)

// Depth is how much work a job may take.
type Depth string

// The depths. Auto becomes one of the others before anything runs.
const (
	DepthAuto  Depth = "auto"
	DepthIndex Depth = "index"
	DepthQuick Depth = "quick"
	DepthDeep  Depth = "deep"
)

// Kind says what a result holds, and so how it is laid out.
type Kind int

// The kinds of result.
const (
	// Places are findings, best first.
	Places Kind = iota
	// Answer is prose, with findings for its evidence.
	Answer
	// Fleet has Results.
	Fleet
	// Outline has Text.
	Outline
	// Review has Review, and faults for findings.
	Review
	// Run has Run, and a command's output for Text.
	Run
	// Check has the stored findings that were named, and CheckAll all that were confirmed.
	Check
	CheckAll
	// References has References, and their definition for a finding.
	References
	// Verdict has the one finding that was judged.
	Verdict
	// History has Commits, the definition for a finding, and one commit's change for Text.
	History
)

// Result is what every job returns to every front end.
type Result struct {
	Schema   int               `json:"schema"`
	Status   Status            `json:"status"`
	Answer   string            `json:"answer"`
	Findings []finding.Finding `json:"findings"`
	// Fields holds the values that an ask named, as far as the model gave them.
	Fields map[string]string `json:"fields,omitempty"`
	// Text is the body of a map, or a command's output.
	Text string `json:"text,omitempty"`
	// Map has a map's parts and their imports.
	Map *overview.Structure `json:"map,omitempty"`
	// Saved is the note that holds the whole result: root-relative, or absolute if it is elsewhere.
	Saved string `json:"saved,omitempty"`
	// Results are a fleet's, in input order. Each has its Line there, its
	// Question, and an Error if it could not be asked.
	Results  []*Result `json:"results,omitempty"`
	Line     int       `json:"line,omitempty"`
	Question string    `json:"question,omitempty"`
	Error    string    `json:"error,omitempty"`
	// Run describes the command that was run.
	Run *RunInfo `json:"run,omitempty"`
	// PassedOver is the index's best matches that a model saw and did not report.
	PassedOver []finding.Place `json:"passed_over,omitempty"`
	// Omitted counts the findings that a model reported beyond the limit.
	Omitted int `json:"omitted,omitempty"`
	// Searched lists the searches behind a model's "not found".
	Searched []string `json:"searched,omitempty"`
	// Commits are a history's, newest first, and HistoryEnd says why there are no older ones.
	Commits    []history.Commit `json:"commits,omitzero"`
	HistoryEnd history.End      `json:"history_end,omitempty"`
	// Outside is set for a name that no file of the workspace declares.
	Outside *Outside `json:"outside,omitempty"`
	// References are the first of Total. That is nil if there is no one definition to refer to.
	References []Reference `json:"references,omitzero"`
	Total      *int        `json:"total,omitempty"`
	// Review says what a review covered.
	Review  *review.Coverage `json:"review,omitempty"`
	Receipt Receipt          `json:"receipt"`

	Kind Kind `json:"-"`
	// BestMatch is set while Answer does no more than name the index's first finding.
	BestMatch bool `json:"-"`
	// PlacesOnly is set if only places were asked for, by a find or of the find agent.
	PlacesOnly bool `json:"-"`
	// Warnings are for the person, beside the result: stderr or a message.
	Warnings []string `json:"-"`
	// ModelFaults are the model's failures, and its settings'. Warnings has their texts.
	ModelFaults []error `json:"-"`
	// WantsModel is set when a model would have been asked, had one been named.
	WantsModel bool `json:"-"`
}

// New returns a result with no findings, whose lists are empty and not null in JSON.
func New(kind Kind, status Status, cause Cause, reason string) *Result {
	return &Result{
		Schema: Schema, Kind: kind, Status: status, Findings: []finding.Finding{},
		Receipt: Receipt{Depth: DepthIndex, Cause: cause, Reason: reason, Sent: []string{}, Skipped: map[string]int{}},
	}
}

// Cite adds what a subagent's run says of its own extent. The status must be final.
func (r *Result) Cite(outcome *subagent.Outcome) {
	const maxCited = 6
	if r.Omitted = outcome.Omitted; r.Status == NotFound {
		r.Searched = outcome.Searched[:min(len(outcome.Searched), maxCited)]
	}
}

// RunInfo says how a command ended, and which file has all its output.
type RunInfo struct {
	Command  []string `json:"command"`
	ExitCode int      `json:"exit_code"`
	Log      string   `json:"log"`
}
