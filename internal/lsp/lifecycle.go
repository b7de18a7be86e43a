package lsp

import (
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type phase int

const (
	starting phase = iota
	running
	shutDown
)

// admit refuses a method that the protocol does not allow in this phase.
func (p phase) admit(method string) error {
	switch {
	case method == protocol.MethodExit:
		return nil
	case p == starting && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case p == running && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case p == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	}
	return nil
}

// capabilities are the optional parts of the protocol that the editor has.
type capabilities struct {
	actionLiterals     bool
	commands           bool
	configuration      bool
	lensRefresh        bool
	markdownHoverOnly  bool
	peers              bool
	plugin             bool
	progress           bool
	relatedInformation bool
	showDocument       bool
	versionedEdits     bool
}

func capabilitiesOf(declared protocol.ClientCapabilities) capabilities {
	window, text, workspace := orZero(declared.Window), orZero(declared.TextDocument), orZero(declared.Workspace)
	hoverFormats := orZero(text.Hover).ContentFormat
	plugin := pluginOf(declared.Experimental)
	return capabilities{
		actionLiterals:     orZero(text.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		configuration:      orZero(workspace.Configuration),
		lensRefresh:        orZero(orZero(workspace.CodeLens).RefreshSupport),
		markdownHoverOnly:  len(hoverFormats) > 0 && !slices.Contains(hoverFormats, protocol.MarkupKindPlainText),
		plugin:             plugin.Plugin,
		commands:           plugin.Plugin && plugin.Commands,
		peers:              plugin.Peers,
		progress:           orZero(window.WorkDoneProgress),
		relatedInformation: orZero(orZero(text.PublishDiagnostics).RelatedInformation),
		showDocument:       orZero(window.ShowDocument).Support,
		versionedEdits:     orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
	}
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		return *pointer
	}
	return value
}

func (s *server) initialize(params *protocol.InitializeParams) (any, error) {
	s.phase = running
	s.client = capabilitiesOf(params.Capabilities)
	// Helix shows documents without saying so. Where it cannot, a jump falls back on a message.
	s.client.showDocument = s.client.showDocument || params.ClientInfo.Name == "helix"
	for _, address := range initialFolders(params) {
		s.addFolder(address)
	}
	s.initializeSettings(params.InitializationOptions)
	s.watchParent(int(orZero(params.ProcessID)))

	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "isolate-ls", Version: protocol.NewOptional(s.options.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
			},
			CodeActionProvider:      &protocol.CodeActionOptions{CodeActionKinds: actionKinds},
			CodeLensProvider:        &protocol.CodeLensOptions{},
			HoverProvider:           protocol.Boolean(true),
			ExecuteCommandProvider:  protocol.ExecuteCommandOptions{Commands: commandNames()},
			WorkspaceSymbolProvider: protocol.Boolean(true),
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported:           new(true),
				ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}, nil
}

// initialized brings back the findings that were confirmed.
func (s *server) initialized([]byte) (any, error) {
	s.session.FollowSoon()
	return nil, nil
}

//nolint:staticcheck // Editors without workspace folders send only the deprecated fields.
func initialFolders(params *protocol.InitializeParams) []uri.URI {
	var addresses []uri.URI
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		addresses = append(addresses, folder.URI)
	}
	rootPath, _ := params.RootPath.Get()
	switch {
	case len(addresses) > 0:
		return addresses
	case strings.Trim(orZero(params.RootURI).Path(), "/") != "": // an empty URI decodes as file:///
		return []uri.URI{*params.RootURI}
	case rootPath != "":
		return []uri.URI{uri.File(rootPath)}
	}
	return nil
}

func (s *server) shutdown([]byte) (any, error) {
	s.phase = shutDown
	s.stopWork()
	return nil, nil
}

func (s *server) exit([]byte) (any, error) {
	if s.phase != shutDown {
		s.stop(errors.New("the editor sent exit without shutdown"))
	}
	s.stop(nil)
	return nil, nil
}
