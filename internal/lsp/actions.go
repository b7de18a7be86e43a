package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/render"
)

// Our kinds are not under "source", which VS Code keeps out of the ordinary menu.
const (
	kindFind   protocol.CodeActionKind = "isolate.find"
	kindRefs   protocol.CodeActionKind = "isolate.refs"
	kindReview protocol.CodeActionKind = "isolate.review"
	kindMap    protocol.CodeActionKind = "isolate.map"
	kindMarker protocol.CodeActionKind = "isolate.marker"
)

var actionKinds = []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, kindMarker, kindFind, kindRefs, kindReview, kindMap}

// actionArgument is what a code action hands to a job's command.
type actionArgument struct {
	Query    string             `json:"query,omitzero"`
	Path     string             `json:"path,omitzero"`
	Target   string             `json:"target,omitzero"`
	URI      uri.URI            `json:"uri,omitzero"`
	Range    *protocol.Range    `json:"range,omitzero"`
	Position *protocol.Position `json:"position,omitzero"`
}

// codeActions reads only the buffer and the markers, so the menu never waits.
func (s *server) codeActions(params *protocol.CodeActionParams) (any, error) {
	offered := []protocol.CommandOrCodeAction{}
	address := params.TextDocument.URI
	doc, open := s.documents.get(address)
	if !open {
		return offered, nil
	}
	// Editors ask by themselves at each move of the cursor, to light the bulb.
	automatic := params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
	actions := s.markerActions(address, doc, params.Range, automatic)
	if automatic && isOnName(address, doc, params.Range) {
		actions = append(actions, findActions(address, doc, params.Range)...)
	} else if !automatic {
		actions = slices.Concat(actions, findActions(address, doc, params.Range), reviewActions(address, params.Range), mapActions(address))
		if last, given := s.session.LastVerdict(); given && last.State == finding.Rejected {
			title := "Undo rejecting " + marker{Finding: last.Finding}.label()
			actions = append(actions, commandAction(kindMarker, title, commandUndo, findingParams{ID: last.ID}))
		}
		if len(s.markers.all()) > 0 {
			actions = append(actions, commandAction(kindMarker, "Clear isolate's markers", commandClear, struct{}{}))
		}
	}
	for _, action := range actions {
		switch {
		case !wanted(*action.Kind, params.Context.Only):
		case s.client.actionLiterals:
			offered = append(offered, action)
		case action.Edit == nil:
			offered = append(offered, &action.Command)
		}
	}
	return offered, nil
}

// isOnName reports whether the cursor is on a name in code: no keyword, and outside comments.
func isOnName(address uri.URI, doc document, at protocol.Range) bool {
	style, offset := commentStyleOf(doc.language, uri.Extname(address)), spanAt(doc.text, at).Start
	if name := nameAt(doc.text, offset); !style.IsCode() || name == "" || words.IsKeyword(name) {
		return false
	}
	_, inComment := style.commentAt(doc.text, offset)
	return !inComment
}

func findActions(address uri.URI, doc document, at protocol.Range) []*protocol.CodeAction {
	subject := subjectAt(doc.text, spanAt(doc.text, at), commentStyleOf(doc.language, uri.Extname(address)))
	if subject == "" {
		return nil
	}
	title := fmt.Sprintf("Find where `%s` is implemented", render.Clip(subject, render.TitleLength))
	argument := actionArgument{Query: subject, URI: address, Range: &at}
	// Of a selection such as pool.redial, the last name is meant.
	span := spanAt(doc.text, at)
	offset := max(span.Start, span.Start+len(strings.TrimRight(doc.text[span.Start:span.End], " \t\r\n"))-1)
	name := nameAt(doc.text, offset)
	if !address.IsFile() || name == "" || !strings.HasSuffix(subject, name) || strings.ContainsFunc(subject, unicode.IsSpace) {
		return []*protocol.CodeAction{commandAction(kindFind, title, commandFind, argument)}
	}
	argument.Position = new(positionAt(doc.text, offset))
	uses := fmt.Sprintf("List callers and other uses of `%s`", render.Clip(name, render.TitleLength))
	return []*protocol.CodeAction{
		commandAction(kindFind, title, commandFind, argument),
		commandAction(kindRefs, uses, commandRefs, actionArgument{URI: address, Position: argument.Position}),
	}
}

func reviewActions(address uri.URI, at protocol.Range) (actions []*protocol.CodeAction) {
	if !address.IsFile() {
		return nil
	}
	if at.End.Line != at.Start.Line {
		actions = append(actions, commandAction(kindReview, "Review this selection", commandReview, actionArgument{URI: address, Range: &at}))
	}
	return append(actions,
		commandAction(kindReview, "Review this module (file "+uri.Basename(address)+")", commandReview, actionArgument{URI: address}),
		commandAction(kindReview, "Review my changes", commandReviewChanges, actionArgument{URI: address}))
}

// mapActions takes a file's module to be its folder.
func mapActions(address uri.URI) []*protocol.CodeAction {
	if !address.IsFile() {
		return nil
	}
	params := actionArgument{URI: address, Path: filepath.Dir(pathOf(address))}
	return []*protocol.CodeAction{commandAction(kindMap, "Map this module (folder "+filepath.Base(params.Path)+")", commandMap, params)}
}

// markerActions are offered anywhere in a finding, but light the bulb only on
// its underlined lines.
func (s *server) markerActions(address uri.URI, doc document, at protocol.Range, automatic bool) (actions []*protocol.CodeAction) {
	for _, m := range s.markers.in(address) {
		reach := m.Location.Range
		if automatic {
			reach = m.underlined()
		}
		if !shareLines(reach, at) {
			continue
		}
		if fix := s.quickFix(m, doc); fix != nil {
			actions = append(actions, fix)
		}
		for _, name := range append([]string{commandCheck}, m.verdicts()...) {
			actions = append(actions, commandAction(kindMarker, markerVerbs[name]+" "+m.label(), name, m.params()))
		}
		if !automatic {
			title := fmt.Sprintf("Show the history of `%s`", render.Clip(render.Name(m.Place), render.TitleLength))
			actions = append(actions, commandAction(kindMarker, title, commandHistory, actionArgument{Target: m.ID, URI: address}))
		}
	}
	return actions
}

var markerVerbs = map[string]string{commandCheck: "Spot-check", commandConfirm: "Confirm", commandReject: "Reject", commandForget: "Unconfirm"}

// label tells a marker from others on the same lines.
func (m marker) label() string {
	if m.isFault() {
		return render.Quoted(m.Why)
	}
	return fmt.Sprintf("`%s` for %s", render.Clip(render.Name(m.Place), render.TitleLength), render.Quoted(m.Question))
}

func (m marker) params() findingParams { return findingParams{ID: m.ID, URI: m.Location.URI} }

func commandAction(kind protocol.CodeActionKind, title, name string, argument any) *protocol.CodeAction {
	command := newCommand(title, name, argument)
	return &protocol.CodeAction{Title: command.Title, Kind: &kind, Command: command}
}

func newCommand(title, name string, argument any) protocol.Command {
	// Our arguments hold only numbers and text that arrived as JSON, so they encode.
	encoded, _ := protocol.Marshal(argument)
	return protocol.Command{Title: plain(title), Command: name, Arguments: []protocol.LSPAny{encoded}}
}

// wanted reports whether kind is one of only, or a part of one.
func wanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return asked == "" || strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}
