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
	methodWalk       = "isolate/walk"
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
	methodPeer                = "isolate/peer"
)

// pluginCapabilities are what a client declares under experimental.isolate.
type pluginCapabilities struct {
	Plugin   bool `json:"plugin"`   // it shows results by itself
	Commands bool `json:"commands"` // it has the commands that come with messages and fixes
	Peers    bool `json:"peers"`    // it answers isolate/peer
}

func pluginOf(experimental protocol.LSPAny) pluginCapabilities {
	var declared struct {
		Isolate pluginCapabilities `json:"isolate"`
	}
	_ = protocol.Unmarshal(experimental, &declared) // other clients have other things there
	return declared.Isolate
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
