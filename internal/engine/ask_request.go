package engine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
)

const (
	maxFields         = 20
	maxFieldNameBytes = 64
)

// agentMention does not take a scoped package such as @types/node for a name.
var agentMention = regexp.MustCompile(`^@([\pL\pN._#+-]+)(?:[\s:,]+|$)`)

// AskRequest is any question whose answer is short and whose reading is long.
type AskRequest struct {
	// Question may start with @NAME, unless Agent names the agent.
	Question, Agent string
	// Sufficient says what would be a whole answer.
	Sufficient string
	// Fields names the values that are wanted back.
	Fields []string
	// Hints are searches in the code's likely words, and Facts what is known already.
	Facts, Hints []string
	// Files are files to start from, and In confines the run. Both are absolute or root-relative.
	Files, In []string
	// Left zero, these follow the settings.
	Depth         Depth
	Top, MaxWords int
	// Stakes "high" has a second subagent try to refute each finding.
	Stakes finding.Level
	// NoCache keeps an earlier answer from being reused.
	NoCache bool
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine.
	Progress func(step string)
	Trace    *subagent.Trace
}

// completeAsk checks a request, and returns the lookup that it starts with.
func (e *Engine) completeAsk(request *AskRequest) (FindRequest, error) {
	request.Question = strings.TrimSpace(request.Question)
	if match := agentMention.FindStringSubmatch(request.Question); match != nil && request.Agent == "" {
		request.Agent, request.Question = match[1], request.Question[len(match[0]):]
	}
	find := FindRequest{
		Query: request.Question, Hints: request.Hints, Facts: slices.Clone(request.Facts), Depth: request.Depth,
		Top: request.Top, MaxWords: request.MaxWords, Stakes: request.Stakes, NoCache: request.NoCache,
	}
	var err error
	if request.Fields, err = fieldNames(request.Fields); err != nil {
		return find, err
	}
	switch stakes := cmp.Or(request.Stakes, finding.Low); {
	case request.Question == "":
		return find, BadInput("the question is empty: say what you want to know")
	case stakes != finding.Low && stakes != finding.High:
		return find, BadInput("stakes must be low or high, not %q", stakes)
	}
	err = cmp.Or(checkBriefSize([]string{request.Question, request.Sufficient}, request.Hints, request.Facts, request.Files), e.complete(&find))
	return find, err
}

func fieldNames(written []string) (names []string, err error) {
	for _, name := range written {
		switch name = strings.TrimSpace(name); {
		case name == "" || len(name) > maxFieldNameBytes || strings.ContainsFunc(name, unicode.IsControl):
			return nil, BadInput("a field's name must be one line of 1 to %d bytes, not %q", maxFieldNameBytes, oneLine(name))
		case slices.Contains(names, name):
		case len(names) == maxFields:
			return nil, BadInput("at most %d fields can be asked for", maxFields)
		default:
			names = append(names, name)
		}
	}
	return names, nil
}

// lowered returns limit, or an agent's own if that is lower.
func lowered(limit, agents int) int { return min(limit, cmp.Or(agents, limit)) }
