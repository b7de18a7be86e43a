package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job/jobs"
)

// A Command is one that editors run through workspace/executeCommand, with one
// object as its argument.
type Command struct {
	Name string
	// Title is the command's label in a palette.
	Title string

	start func(s *server, argument []byte) error
}

const commandPrefix = "isolate."

// The commands that code actions and lenses offer.
const (
	commandFind          = "isolate.find"
	commandRefs          = "isolate.refs"
	commandReview        = "isolate.review"
	commandReviewChanges = "isolate.reviewChanges"
	commandMap           = "isolate.map"
	commandHistory       = "isolate.history"
	commandCheck         = "isolate.check"
	commandConfirm       = "isolate.confirm"
	commandReject        = "isolate.reject"
	commandForget        = "isolate.forget"
	commandUndo          = "isolate.undo"
	commandClear         = "isolate.clear"
)

// Commands is the one list of the server's commands: those of the jobs, and
// then those on results and markers.
var Commands = append(jobCommands(), []Command{
	{Name: "isolate.save", Title: "Save the last result as a note", start: taking((*server).startSave)},
	{Name: commandCheck, Title: "Spot-check a finding", start: taking((*server).startCheck)},
	{Name: commandConfirm, Title: "Confirm a finding", start: taking(judging(finding.Confirmed))},
	{Name: commandReject, Title: "Reject a finding", start: taking(judging(finding.Rejected))},
	{Name: commandForget, Title: "Take back a verdict", start: taking((*server).startForget)},
	{Name: commandUndo, Title: "Undo the last verdict", start: taking((*server).startUndo)},
	{Name: commandEmbed, Title: "Turn on search by meaning", start: (*server).startEmbedding},
	{Name: commandClear, Title: "Clear the markers", start: func(s *server, _ []byte) error { s.session.ClearMarkers(); return nil }},
}...)

func jobCommands() (all []Command) {
	for _, spec := range jobs.All {
		for _, command := range spec.Commands {
			all = append(all, Command{Name: commandPrefix + command.Name, Title: command.Title, start: func(s *server, raw []byte) error {
				request := spec.New()
				if command.New != nil {
					request = command.New()
				}
				j, _, err := s.newJob(spec, request, raw)
				if err == nil {
					s.startJob(j)
				}
				return err
			}})
		}
	}
	return all
}

// taking adapts a command's function to its argument as JSON.
func taking[Argument any](start func(*server, *Argument) error) func(*server, []byte) error {
	return func(s *server, raw []byte) error {
		argument, err := decodeParams[Argument](raw)
		if err != nil {
			return err
		}
		return start(s, argument)
	}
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
