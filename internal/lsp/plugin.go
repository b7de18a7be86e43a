package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// What the server adds to LSP, for plugins and scripts, besides a request for each job.
const (
	methodSave       = "isolate/save"
	methodAgents     = "isolate/agents"
	methodCheck      = "isolate/check"
	methodHypotheses = "isolate/hypotheses"
	methodRejected   = "isolate/rejected"
	methodTryModel   = "isolate/tryModel"
	methodTool       = "isolate/tool"
	methodStatus     = "isolate/status"

	methodChat         = "isolate/chat"
	methodListChats    = "isolate/listChats"
	methodChatHistory  = "isolate/chatHistory"
	methodChatCache    = "isolate/chatCache"
	methodCloseChat    = "isolate/closeChat"
	methodDeleteChat   = "isolate/deleteChat"
	methodCompleteText = "isolate/completeText"

	methodChatEvent           = "isolate/chatEvent"
	methodDidChangeHypotheses = "isolate/didChangeHypotheses"
	methodDidFinish           = "isolate/didFinish"
	methodShowCheck           = "isolate/showCheck"
	methodComplete            = "isolate/complete"
)

// pluginOf reports whether the client shows results by itself, and whether it
// has the commands that come with messages and fixes.
func pluginOf(experimental protocol.LSPAny) (plugin, commands bool) {
	var declared struct {
		Isolate struct {
			Plugin   bool `json:"plugin"`
			Commands bool `json:"commands"`
		} `json:"isolate"`
	}
	plugin = protocol.Unmarshal(experimental, &declared) == nil && declared.Isolate.Plugin
	return plugin, plugin && declared.Isolate.Commands
}

// hypotheses are the markers by question, newest first.
type hypotheses struct {
	Groups []group `json:"groups"`
}

type group struct {
	Job      string   `json:"job"`
	Question string   `json:"question"`
	Markers  []marker `json:"markers"`
}

func hypothesesOf(shown []marker) hypotheses {
	groups := []group{}
	for _, m := range shown {
		at := slices.IndexFunc(groups, func(g group) bool { return g.Job == m.Job && g.Question == m.Question })
		if at < 0 {
			at, groups = len(groups), append(groups, group{Job: m.Job, Question: m.Question})
		}
		groups[at].Markers = append(groups[at].Markers, m)
	}
	return hypotheses{groups}
}

func (s *server) listHypotheses([]byte) (any, error) {
	return wire{hypothesesOf(s.markers.all())}, nil
}
