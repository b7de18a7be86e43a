package result

import (
	"isolate-ls/internal/subagent"
)

// Cause says why a job ended as it did. Programs branch on it; the receipt's
// Reason says the same for people, with the particulars.
type Cause string

// The causes.
const (
	// IndexSure: the index answered, and no model was needed.
	IndexSure Cause = "index_sure"
	// Confirmed: a person has confirmed an answer to the same question.
	Confirmed Cause = "confirmed"
	// NoModelNeeded: the job, or this case of it, never asks a model.
	NoModelNeeded Cause = "no_model_needed"
	// ModelNotAllowed: the depth or a dry run kept the model out.
	ModelNotAllowed Cause = "model_not_allowed"
	// NoModel: a model would have been asked, had one been named.
	NoModel Cause = "no_model"
	// BadModel: the model's settings are wrong, or it cannot do this job.
	BadModel Cause = "bad_model"
	// NoName: the place that was asked about holds no name.
	NoName Cause = "no_name"
	// Ambiguous: the name fits several definitions, which are the findings.
	Ambiguous Cause = "ambiguous"
	// Delegated: a subagent answered.
	Delegated Cause = "delegated"
	// CutShort: a limit or a fault ended the work early.
	CutShort Cause = "cut_short"
)

// Receipt accounts for a job: what was chosen, read, returned and spent.
type Receipt struct {
	Depth     Depth  `json:"depth"`
	Cause     Cause  `json:"cause"`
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
	// Semantic is nil unless the job searched, and the workspace has vectors.
	Semantic *Semantic `json:"semantic"`
}

// Semantic says how many source files have vectors, and of which model.
type Semantic struct {
	Model   string `json:"model"`
	Covered int    `json:"covered"`
	Total   int    `json:"total"`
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

// add counts in a job that ran beside this one.
func (r *Receipt) add(other Receipt) {
	r.Cached = r.Cached && other.Cached
	r.ElapsedMS = max(r.ElapsedMS, other.ElapsedMS)
	r.ReadTokens += other.ReadTokens
	r.Dropped += other.Dropped
	r.Sent = append(r.Sent, other.Sent...)
	for reason, count := range other.Skipped {
		r.Skipped[reason] += count
	}
	if s, o := r.Semantic, other.Semantic; s == nil {
		r.Semantic = o
	} else if o != nil {
		r.Semantic = &Semantic{s.Model, s.Covered + o.Covered, s.Total + o.Total}
	}
	switch m, o := r.Model, other.Model; {
	case o == nil:
	case m == nil:
		r.Model = new(*o)
	default:
		m.Calls += o.Calls
		m.InputTokens, m.CachedTokens = subagent.Sum(m.InputTokens, o.InputTokens), subagent.Sum(m.CachedTokens, o.CachedTokens)
		m.OutputTokens, m.Cost = subagent.Sum(m.OutputTokens, o.OutputTokens), subagent.Sum(m.Cost, o.Cost)
	}
}
