package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace"
)

// The budgets of ForModel, in tokens. Uncut leaves the size to the job's own contract.
const (
	FindBudget = 300
	Uncut      = 0
)

// Unanswered leads the index's places where they must not pass for an answer.
const Unanswered = "No model answered. "

const (
	// denseBytesPerToken is under the usual four: paths, line numbers and IDs tokenise badly.
	denseBytesPerToken = 2.4
	maxCodeBytes       = 160
	maxSymbolRunes     = 80
	hypothesisLead     = "Hypothesis, to check before you rely on it."
	cutNotice          = "[Shortened; %d of %d places shown.]"
)

// BudgetOf holds a find to its budget. Any other job has its own contract.
func BudgetOf(res *result.Result) int {
	if res.PlacesOnly {
		return FindBudget
	}
	return Uncut
}

// A rank says how late a line is given up for the budget.
type rank int

const (
	essential rank = iota
	firstPlace
	theAnswer
	otherPlaces
	firstDetails
	otherDetails
)

type rankedLine struct {
	rank rank
	text string
}

// A digest is a result for a model, line by line.
type digest []rankedLine

// ForModel returns the result as compact, redacted text for whichever model
// asked, marked as a hypothesis. To fit the budget it gives up details before
// places, and says so. Nothing in it varies with the time or the cache.
func ForModel(r *result.Result, budget int) string {
	var d digest
	limit := int(float64(budget) * denseBytesPerToken)
	d.result(r, limit/2)
	if whole := d.String(); budget == Uncut || len(whole) <= limit {
		return whole
	}
	kept, places := d.fit(limit - len(cutNotice) - len("\n"))
	_, all := d.fit(len(d.String()) + 1)
	return kept.String() + "\n" + fmt.Sprintf(cutNotice, places, all)
}

func (d digest) String() string {
	lines := make([]string, len(d))
	for at, line := range d {
		lines[at] = line.text
	}
	return strings.Join(lines, "\n")
}

// fit keeps lines rank by rank. Once a place is given up, so are all the details,
// which would seem to belong to the place above.
func (d digest) fit(room int) (kept digest, places int) {
	fits := make([]bool, len(d))
ranks:
	for wanted := range otherDetails + 1 {
		for at, line := range d {
			isPlace := line.rank == firstPlace || line.rank == otherPlaces
			switch {
			case line.rank != wanted:
			case len(line.text) < room:
				fits[at], room = true, room-len(line.text)-1
				if isPlace {
					places++
				}
			case isPlace:
				break ranks
			}
		}
	}
	for at, line := range d {
		if fits[at] {
			kept = append(kept, line)
		}
	}
	return kept, places
}

// add keeps text on one line, so that it cannot pass for another of ours. It adds nothing for no text.
func (d *digest) add(rank rank, label, text string, maxBytes int) {
	text = strings.Join(strings.Fields(workspace.Printable(redact.Text(text))), " ")
	if maxBytes > 0 && len(text) > maxBytes {
		text = strings.ToValidUTF8(text[:maxBytes], "") + "…"
	}
	if text != "" {
		*d = append(*d, rankedLine{rank, label + text})
	}
}

func (d *digest) result(r *result.Result, answerBytes int) {
	isUnchecked := func(f finding.Finding) bool { return f.State == finding.Hypothesis }
	if r.Line > 0 {
		d.add(essential, fmt.Sprintf("Brief %d: ", r.Line), r.Question, 0)
	} else if r.Run == nil && r.Commits == nil && (len(r.Findings) == 0 || slices.ContainsFunc(r.Findings, isUnchecked)) {
		d.add(essential, "", hypothesisLead, 0)
	}
	if r.Status == result.Partial && r.Receipt.Cause != result.Ambiguous {
		d.add(essential, "Cut short: ", cmp.Or(r.Error, r.Receipt.Reason), maxCodeBytes)
	}
	answer, isAbsent := r.Answer, r.Status == result.NotFound && r.Review == nil
	if isAbsent {
		answer = "Not found. " + answer
	} else if r.BestMatch { // the next line names it
		answer = "The index's best matches:"
		if r.Kind == result.Answer && r.Receipt.Cause != result.IndexSure {
			answer = Unanswered + answer
		}
	}
	d.add(theAnswer, "", answer, answerBytes)
	for _, name := range slices.Sorted(maps.Keys(r.Fields)) {
		d.add(theAnswer, "", name+": "+r.Fields[name], 0)
	}
	for _, line := range slices.Concat(commitLines(r), footnotes(r)) {
		d.add(theAnswer, "", line, 0)
	}
	if text := strings.TrimRight(workspace.Printable(redact.Text(r.Text)), "\n"); text != "" {
		*d = append(*d, rankedLine{theAnswer, text})
	}
	if d.add(essential, "Saved in ", r.Saved, 0); r.Commits != nil {
		return // the answer names the definition
	}
	for at, f := range r.Findings {
		place, details := otherPlaces, otherDetails
		if at == 0 {
			place, details = firstPlace, firstDetails
		}
		d.add(place, "", placeOnOneLine(f.Place)+" ["+tagsOf(f)+"]", 0)
		if isGuess := at > 0 && f.Confidence == finding.Low && f.Severity == "" && f.Job == ""; !isGuess && r.Status != result.NotFound && r.Kind != result.References {
			if r.Receipt.Cause == result.Delegated && f.Severity == "" {
				f = withoutRoutineDoubts(f)
			}
			d.details(details, f)
		}
	}
	for _, line := range gapLines(r, "", listedFiles) {
		d.add(theAnswer, "", line, 0)
	}
	for _, line := range referenceLines(r) {
		d.add(otherPlaces, "  ", line, 2*maxCodeBytes)
	}
	for _, place := range r.PassedOver {
		d.add(otherDetails, "Passed over: ", placeOnOneLine(place), 0)
	}
	for _, each := range r.Results {
		d.result(each, answerBytes)
	}
	if isAbsent && r.Outside == nil {
		d.add(theAnswer, "Files not searched: ", skippedCounts(r.Receipt), 0)
	}
}

// supersedingRivals are the relations of code that may run in place of a finding's.
var supersedingRivals = []string{"redefinition", "implementation", "delegate", "original", "override", "build_twin", "other_version"}

// withoutRoutineDoubts is for a finding whose code a subagent has read. A chat
// pays for each line on every later turn, so a rival stays only if it could
// change the answer, and a check line only if it is about this report.
func withoutRoutineDoubts(f finding.Finding) finding.Finding {
	f.Rivals = slices.DeleteFunc(slices.Clone(f.Rivals), func(rival finding.Rival) bool { return !slices.Contains(supersedingRivals, rival.Relation) })
	if f.CheckIsDerived() {
		f.Check = ""
	}
	return f
}

func (d *digest) details(rank rank, f finding.Finding) {
	d.add(rank, "  note: ", f.Note, 0)
	if f.State == finding.Stale && f.Document == nil {
		return // its file may have been excluded since
	}
	if !strings.Contains(f.Quote, f.Signature) {
		d.add(rank, "  ", f.Signature, maxCodeBytes)
	}
	if f.Quote != f.Signature && strings.Contains(f.Signature, f.Quote) {
		f.Quote = ""
	}
	d.add(rank, "  > ", f.Quote, maxCodeBytes)
	for _, rival := range f.Rivals {
		d.add(rank, "  rival: ", placeOnOneLine(rival.Place)+" ("+strings.ReplaceAll(rival.Relation, "_", " ")+")", 0)
	}
	d.add(rank, "  why: ", f.Why, 0)
	d.add(rank, "  check: ", f.Check, 0)
	for _, other := range f.Related {
		d.add(rank, "  see: ", placeOnOneLine(other.Place)+" "+other.Why, 0)
	}
	if f.Replacement != nil {
		d.add(rank, "  fix: ", fmt.Sprintf("%q", redact.Text(*f.Replacement)), 0)
	}
	for _, caller := range f.Callers {
		d.add(rank, "  caller: ", placeOnOneLine(caller.Place)+inBrackets(caller.Remark()), 0)
	}
	d.add(rank, "  callers: ", moreCallers(f), 0)
}

func placeOnOneLine(place finding.Place) string {
	lines := fmt.Sprint(place.StartLine)
	if place.EndLine > place.StartLine {
		lines += fmt.Sprint("-", place.EndLine)
	}
	return place.Path + ":" + lines + " " + tools.Shorten(place.Symbol, maxSymbolRunes)
}

// tagsOf leaves out the state that the first line has given for all.
func tagsOf(f finding.Finding) string {
	facts := []string{string(f.Confidence) + " confidence"}
	if f.Severity != "" {
		facts[0] = string(f.Severity) + " severity"
	}
	if f.Step > 0 {
		facts[0] = StepLabel(f)
	}
	if f.Basis == xref.ByName {
		facts = append(facts, "a guess by name")
	}
	if f.State != finding.Hypothesis {
		facts = append(facts, string(f.State))
	}
	if f.Challenge != "" {
		facts = append(facts, "challenge "+string(f.Challenge))
	}
	return strings.Join(append(facts, "id "+f.ID), ", ")
}
