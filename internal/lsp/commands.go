package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
)

// A Command is one that editors run through workspace/executeCommand, with one
// object as its argument.
type Command struct {
	Name string
	// Title is the command's label in a palette.
	Title string

	start func(s *server, argument []byte) error
}

const (
	commandFind          = "isolate.find"
	commandReview        = "isolate.review"
	commandReviewChanges = "isolate.reviewChanges"
	commandAsk           = "isolate.ask"
	commandMap           = "isolate.map"
	commandRun           = "isolate.run"
	commandFleet         = "isolate.fleet"
	commandSave          = "isolate.save"
	commandCheck         = "isolate.check"
	commandConfirm       = "isolate.confirm"
	commandReject        = "isolate.reject"
	commandClear         = "isolate.clear"
)

// Commands is the one list of the server's commands.
var Commands = []Command{
	{Name: commandFind, Title: "Find where something is implemented", start: asCommand((*server).findJob)},
	{Name: commandReview, Title: "Review this module", start: asCommand((*server).reviewJob)},
	{Name: commandReviewChanges, Title: "Review my changes", start: asCommand((*server).changesJob)},
	{Name: commandAsk, Title: "Ask a question", start: asCommand((*server).askJob)},
	{Name: commandMap, Title: "Map this module", start: asCommand((*server).mapJob)},
	{Name: commandRun, Title: "Run a command", start: asCommand((*server).runJob)},
	{Name: commandFleet, Title: "Ask each line as a fleet", start: asCommand((*server).fleetJob)},
	{Name: commandSave, Title: "Save the last result as a note", start: taking((*server).startSave)},
	{Name: commandCheck, Title: "Spot-check a finding", start: taking((*server).startCheck)},
	{Name: commandConfirm, Title: "Confirm a finding", start: taking(judging(finding.Confirmed))},
	{Name: commandReject, Title: "Reject a finding", start: taking(judging(finding.Rejected))},
	{Name: commandClear, Title: "Clear the markers", start: taking((*server).clearMarkers)},
}

// taking adapts a command's function to its argument as JSON.
func taking[Argument any](start func(*server, *Argument) error) func(*server, []byte) error {
	return func(s *server, raw []byte) error {
		_, err := notification(func(argument *Argument) error { return start(s, argument) })(raw)
		return err
	}
}

// asCommand makes a command of a job.
func asCommand[Params any](prepare func(*server, *Params) (*job, error)) func(*server, []byte) error {
	return taking(func(s *server, params *Params) error {
		j, err := prepare(s, params)
		if err == nil {
			s.startJob(j)
		}
		return err
	})
}

func commandNames() []string {
	names := make([]string, len(Commands))
	for i, command := range Commands {
		names[i] = command.Name
	}
	return names
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) (any, error) {
	at := slices.Index(commandNames(), params.Command)
	if at < 0 {
		return nil, invalidParams("unknown command %q; there is %s", params.Command, strings.Join(commandNames(), ", "))
	}
	if len(params.Arguments) == 0 { // as from a bare list of commands
		params.Arguments = []protocol.LSPAny{protocol.LSPAny("{}")}
	}
	if len(params.Arguments) != 1 || params.Arguments[0].Kind() != '{' {
		return nil, invalidParams("%s takes one object as its argument", params.Command)
	}
	return nil, Commands[at].start(s, params.Arguments[0])
}
