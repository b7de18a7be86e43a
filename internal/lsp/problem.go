package lsp

import (
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/model"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
)

// The commands that a plugin has of its own.
var (
	chooseModel = protocol.Command{Title: "Choose Model…", Command: "isolate.chooseModel"}
	setKey      = protocol.Command{Title: "Set API Key…", Command: "isolate.setKey"}
)

// editorRemedies stand in for those that speak of variables and of the command line.
var editorRemedies = map[model.FaultKind]string{
	model.Unreachable:  "Start its server, or choose another model.",
	model.BadKey:       "Set its API key, or choose another model.",
	model.BadConfig:    "Choose the model again.",
	model.UnknownModel: "Choose a model that this endpoint has.",
}

// commandsFor returns what deals with err, if it is a model's fault.
func commandsFor(err error) []protocol.Command {
	switch fault, is := errors.AsType[*model.Error](err); {
	case !is:
		return nil
	case fault.Kind == model.BadKey:
		return []protocol.Command{setKey, chooseModel}
	}
	return []protocol.Command{chooseModel}
}

// faultMessage is a model's fault for someone in an editor.
func faultMessage(lead string, err error) *message {
	text := sentence(err.Error())
	if fault, is := errors.AsType[*model.Error](err); is && editorRemedies[fault.Kind] != "" {
		text = sentence(fault.Message) + " " + editorRemedies[fault.Kind]
	}
	m := &message{Type: protocol.MessageTypeWarning, Text: plain(lead + text), Commands: commandsFor(err)}
	if m.Commands == nil {
		m.Commands = []protocol.Command{chooseModel}
	}
	return m
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// problemOf is the one message about a job that was cut short, or nil.
func problemOf(title string, a *session.Answer) *message {
	if a.Status != result.Partial {
		return nil
	}
	lead := title + " was cut short: "
	m := &message{Type: protocol.MessageTypeWarning, Text: plain(lead + sentence(a.Receipt.Reason))}
	switch {
	case len(a.ModelFaults) > 0:
		m = faultMessage(lead, a.ModelFaults[0])
	case a.Kind != result.Places && a.Kind != result.Answer && a.Kind != result.Outline:
		m.Text = plain(a.Answer) // it says what was done, and what was not
	}
	if a.Receipt.Cause == result.NoModel || a.Receipt.Cause == result.BadModel && m.Commands == nil {
		m.Commands = []protocol.Command{chooseModel}
	}
	if a.KeptEarlier {
		m.Text += " The earlier findings stay."
	}
	return m
}

// showNotices shows what a result has for the person. If its problem is about
// to be shown, that stays the one message.
func (s *server) showNotices(res *result.Result, shown *message) {
	for _, warning := range res.Warnings {
		fault := slices.IndexFunc(res.ModelFaults, func(err error) bool { return err.Error() == warning })
		switch {
		case shown != nil && (fault >= 0 || warning == res.Receipt.Reason):
			s.record(warning)
		case shown != nil:
			shown.Text += " Also: " + plain(sentence(warning))
		case fault >= 0 && s.client.commands:
			s.send(*faultMessage("", res.ModelFaults[fault]))
		default:
			s.show(protocol.MessageTypeWarning, warning)
		}
	}
	switch {
	case !res.WantsModel || shown != nil:
	case s.client.commands:
		s.sayOnce(protocol.MessageTypeInfo, "that answer came from the index alone. A model can search further.", chooseModel)
	default:
		s.sayOnce(protocol.MessageTypeInfo, render.ModelAdvice)
	}
}
