package render

import (
	"fmt"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

var annotationLevels = map[finding.Level]string{finding.High: "error", finding.Medium: "warning", finding.Low: "notice"}

// The escapes of GitHub's workflow commands.
var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotations writes a workflow command for each finding and gap. GitHub wants paths
// from the top of the repository, which prefix leads down from.
func annotations(res *result.Result, prefix string) string {
	var out strings.Builder
	for _, f := range res.Findings {
		title := fmt.Sprintf("Hypothesis %s (%s severity)", f.ID, f.Severity)
		message := Inert(f.Why)
		if f.Check != "" {
			message += "\nCheck: " + Inert(f.Check)
		}
		if f.Challenge == finding.Untested {
			message += "\nA second subagent left it untested."
		}
		for _, other := range f.Related {
			message += "\n" + Inert(fmt.Sprintf("See %s%s:%d. %s", prefix, other.Path, other.StartLine, RelatedNote(other)))
		}
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d,title=%s::%s\n",
			annotationLevels[f.Severity], Inert(propertyEscaper.Replace(prefix+f.Path)), f.StartLine, f.EndLine,
			propertyEscaper.Replace(title), messageEscaper.Replace(message))
	}
	if res.Status == result.Partial {
		fmt.Fprintf(&out, "::error title=Review incomplete::%s\n", messageEscaper.Replace(Inert(res.Answer)))
	}
	// GitHub shows only ten annotations of a level, so the files of one reason share one.
	for _, gap := range res.Review.Gaps() {
		level := "notice"
		if gap.Blocks {
			level = "error"
		}
		fmt.Fprintf(&out, "::%s title=%s::%s\n", level, gapTitle(gap.Blocks), messageEscaper.Replace(Inert(gapLine(gap, prefix, 0))))
	}
	return logMarks.Replace(out.String())
}
