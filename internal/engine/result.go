package engine

import (
	"isolate-ls/internal/finding"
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

// Depth is how much work a lookup may take.
type Depth string

// The depths. Auto becomes one of the others before anything runs.
const (
	DepthAuto  Depth = "auto"
	DepthIndex Depth = "index"
	DepthQuick Depth = "quick"
	DepthDeep  Depth = "deep"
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
	// Review says what a review covered.
	Review  *review.Coverage `json:"review,omitempty"`
	Receipt Receipt          `json:"receipt"`

	// Warnings are for the person, beside the result: stderr or a message.
	Warnings []string `json:"-"`
	// WantsModel is set when a model would have been asked, had one been named.
	WantsModel bool `json:"-"`
}

// RunInfo says how a command ended, and which file has all its output.
type RunInfo struct {
	Command  []string `json:"command"`
	ExitCode int      `json:"exit_code"`
	Log      string   `json:"log"`
}

// Receipt accounts for a job: what was chosen, read, returned and spent.
type Receipt struct {
	Depth     Depth  `json:"depth"`
	Reason    string `json:"reason"`
	Cached    bool   `json:"cached"`
	ElapsedMS int64  `json:"elapsed_ms"`
	// ReadTokens and ReturnedTokens are our own estimates.
	ReadTokens     int `json:"read_tokens"`
	ReturnedTokens int `json:"returned_tokens"`
	// Dropped counts the findings whose quotes were not in their files.
	Dropped int            `json:"dropped"`
	Model   *ModelReceipt  `json:"model"`
	Sent    []string       `json:"sent"`
	Skipped map[string]int `json:"skipped"`
}

// ModelReceipt carries the provider's own counts; nil means not reported.
type ModelReceipt struct {
	Name         string `json:"name"`
	Calls        int    `json:"calls"`
	InputTokens  *int   `json:"input_tokens"`
	CachedTokens *int   `json:"cached_tokens"`
	OutputTokens *int   `json:"output_tokens"`
	// Cost is in the currency of the user's prices; nil if none are set.
	Cost *float64 `json:"cost,omitempty"`
}

// returnedTokens also counts the parts that only some jobs return.
func (r *Result) returnedTokens() int {
	size := len(r.Text) + len(r.Saved) + len(r.Question) + len(r.Error)
	for name, value := range r.Fields {
		size += len(name) + len(value)
	}
	tokens := r.estimateTokens() + subagent.EstimateTokens(size)
	for _, each := range r.Results {
		tokens += each.returnedTokens()
	}
	return tokens
}
