// Package finding holds what a job returns about one place in the code: a
// hypothesis, anchored to a quote that the program itself located.
package finding

import (
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/workspace"
)

// State says how far a finding has been checked.
type State string

// The states of a finding. Only a person moves one out of Hypothesis on
// purpose; Stale follows from an edit.
const (
	Hypothesis State = "hypothesis"
	Confirmed  State = "confirmed"
	Rejected   State = "rejected"
	Stale      State = "stale"
)

// Level grades a confidence or a severity.
type Level string

// The levels, strongest first.
const (
	High   Level = "high"
	Medium Level = "medium"
	Low    Level = "low"
)

// Levels lists the levels, strongest first.
var Levels = []Level{High, Medium, Low}

// AtLeast reports whether l is threshold or stronger.
func (l Level) AtLeast(threshold Level) bool {
	return slices.Index(Levels, l) <= slices.Index(Levels, threshold)
}

// Challenge is the end of an attempt to refute a finding.
type Challenge string

// The ends of a challenge. Untested means that it could not be carried out.
const (
	Held     Challenge = "held"
	Refuted  Challenge = "refuted"
	Untested Challenge = "untested"
)

// Link says how a step of a trace is joined to the one before, by the call graph.
type Link string

// The links. ByDispatch is a call through an interface or base that may reach it.
const (
	ByCall     Link = "call"
	ByDispatch Link = "dispatch"
	Unverified Link = "unverified"
)

// Place is a range of one document. Its JSON fields are public contract.
type Place struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Symbol    string `json:"symbol"`

	// Document is the text that the offsets refer to, as the run saw it.
	Document *workspace.Document `json:"-"`
	// Range is the whole place; Focus is where a cursor should land.
	Range syntax.Span `json:"-"`
	Focus syntax.Span `json:"-"`
}

// Overlaps reports whether two places have a line in common.
func (p Place) Overlaps(other Place) bool {
	return p.Path == other.Path && p.StartLine <= other.EndLine && other.StartLine <= p.EndLine
}

// Related is a second place that a finding depends on, located as its quote is.
type Related struct {
	Place
	Quote string `json:"quote"`
	// Why is a refuter's reason, if the place is its evidence.
	Why string `json:"why,omitempty"`
	// Definition encloses the quote.
	Definition index.Definition `json:"-"`
}

// Rival is another place that could be the one that really applies.
type Rival struct {
	Place
	Relation string `json:"relation"`
}

// Finding is one hypothesis. All its text is redacted, because whoever asked
// may be a model.
type Finding struct {
	ID         string `json:"id"`
	State      State  `json:"state"`
	Confidence Level  `json:"confidence"`
	Place
	Signature string  `json:"signature"`
	Quote     string  `json:"quote"`
	Why       string  `json:"why"`
	Check     string  `json:"check"`
	Rivals    []Rival `json:"rivals"`

	// Basis says how it is known that a name means this place, if a name was resolved.
	Basis xref.Basis `json:"basis,omitempty"`

	// Version is the release that a passage of a changelog or manual belongs to.
	Version string `json:"version,omitempty"`

	// Severity is set by a review, and Replacement if it offers code for Quote.
	Severity    Level   `json:"severity,omitempty"`
	Replacement *string `json:"replacement,omitempty"`
	// Related has a fault's second place, and the code that a refuter held against the finding.
	Related []Related `json:"related,omitempty"`
	// Challenge says how a second subagent's attempt to refute it ended, if one was asked for.
	Challenge Challenge `json:"challenge,omitempty"`

	// Step is its place in a trace, from 1. Each step but the first has a Link.
	Step int  `json:"step,omitempty"`
	Link Link `json:"link,omitempty"`

	// Job and Question say what a remembered finding answers, and Note how it
	// has moved or why it is stale. Callers is filled in by a spot-check.
	Job      string   `json:"job,omitempty"`
	Question string   `json:"question,omitempty"`
	Note     string   `json:"note,omitempty"`
	Callers  []Caller `json:"callers,omitempty"`
	// MoreCallers counts the definitions that use it beyond Callers. CallersCut says that some files were not searched for them.
	MoreCallers int  `json:"more_callers,omitempty"`
	CallersCut  bool `json:"callers_cut,omitempty"`

	// Explanation is the index's score, signal by signal, if it was asked for.
	Explanation []search.Share `json:"explanation,omitempty"`

	// QuoteAt is where Quote stands in Document, and Definition what encloses it.
	QuoteAt    syntax.Span      `json:"-"`
	Definition index.Definition `json:"-"`

	// derivedCheck is the check line that Examine wrote, if it did.
	derivedCheck string
	// quoteIsSample says that the quote is only the line with the most of a question's words.
	quoteIsSample bool
}

// CheckIsDerived reports whether Examine wrote the check line, and so can again.
func (f Finding) CheckIsDerived() bool { return f.Check == f.derivedCheck }

// SamePlace reports whether two findings cover the same code.
func (f Finding) SamePlace(other Finding) bool { return f.Path == other.Path && f.Range == other.Range }

// QuotePlace returns the place of the quote alone.
func (f Finding) QuotePlace() Place {
	place := f.Place
	place.Range, place.Focus = f.QuoteAt, f.QuoteAt
	place.StartLine, place.EndLine = f.Document.Line(f.QuoteAt.Start), f.Document.Line(f.QuoteAt.End-1)
	return place
}
