package finding

import (
	"fmt"
	"strings"

	"isolate-ls/internal/index"
)

// findOtherVersions gives a passage its version, and as rivals the same passage in other releases.
func (x *examination) findOtherVersions() {
	if x.finding.Version = x.subject.Version(); x.files == 0 {
		return
	}
	var others []index.Definition
	others, x.err = x.view.OtherVersions(x.ctx, x.subject)
	for _, other := range others {
		x.contenders = append(x.contenders, contender{other, otherVersion})
	}
	x.pick()
}

func (x *examination) aboutVersion() string {
	const maxNamed = 5
	version := x.finding.Version
	if version == "" {
		return ""
	}
	if len(x.contenders) == 0 {
		return fmt.Sprintf("This is said of version %s: see that it holds for the one you use.", version)
	}
	var others []string
	for _, c := range x.contenders[:min(len(x.contenders), maxNamed)] {
		others = append(others, c.Version())
	}
	if more := len(x.contenders) - maxNamed; more > 0 {
		others[maxNamed-1] += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("This is said of version %s, and also under %s: see which one you use.", version, strings.Join(others, ", "))
}
