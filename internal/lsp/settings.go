package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/config"
	"isolate-ls/internal/render"
)

const settingsSection = "isolate"

// editorSettings are the editor's two sources of settings. What it sends later
// wins over what it sent at the start, key by key.
type editorSettings struct {
	mu               sync.Mutex
	initial, changed map[string]any
	// revision keeps a slow reply from undoing a newer change.
	revision int
}

// initializeSettings takes the settings bare or inside their section.
func (s *server) initializeSettings(options protocol.LSPAny) {
	if section, ok := sectionOf(options); ok {
		options = section
	}
	s.settings.initial, _ = s.decodeSettings(options)
	s.configureEngines()
}

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	s.settings.mu.Lock()
	s.settings.revision++
	revision := s.settings.revision
	s.settings.mu.Unlock()

	if section, ok := sectionOf(params.Settings); ok {
		s.changeSettings(section, revision)
	} else if s.client.configuration {
		s.background(func() { s.pullSettings(revision) })
	}
	return nil
}

// pullSettings serves editors that only say that something has changed.
func (s *server) pullSettings(revision int) {
	ctx, cancel := context.WithTimeout(s.work, s.timing.reply)
	defer cancel()
	params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(settingsSection)}}}
	var sections []protocol.LSPAny
	if _, err := s.conn.Call(ctx, protocol.MethodWorkspaceConfiguration, params, &sections); err != nil {
		s.log.Printf("asking the editor for its settings: %v", err)
	} else if len(sections) > 0 {
		s.changeSettings(sections[0], revision)
	}
}

func (s *server) changeSettings(section protocol.LSPAny, revision int) {
	values, ok := s.decodeSettings(section)
	s.settings.mu.Lock()
	defer s.settings.mu.Unlock()
	if ok && revision == s.settings.revision && !reflect.DeepEqual(values, s.settings.changed) {
		s.settings.changed = values
		s.configureEngines()
	}
}

func (s *server) configureEngines() {
	editor := []config.Layer{
		{Name: "initializationOptions", Values: maps.Clone(s.settings.initial)},
		{Name: "editor settings", Values: maps.Clone(s.settings.changed)},
	}
	var ownModel any
	for _, layer := range editor {
		if value, ok := layer.Values[editorModelSetting]; ok {
			ownModel = value
			delete(layer.Values, editorModelSetting)
		}
	}
	s.session.Engines.Configure(slices.Concat(editor, s.options.Overrides), s.newEditorModel(ownModel))
}

func sectionOf(settings protocol.LSPAny) (protocol.LSPAny, bool) {
	var sections protocol.LSPObject
	if protocol.Unmarshal(settings, &sections) != nil {
		return nil, false
	}
	section, ok := sections[settingsSection]
	return section, ok
}

// decodeSettings accepts an empty list, which is how Lua writes an empty object.
func (s *server) decodeSettings(section protocol.LSPAny) (map[string]any, bool) {
	if len(section) == 0 || string(section) == "[]" {
		return nil, true
	}
	var values map[string]any
	if err := json.Unmarshal(section, &values); err != nil {
		s.show(protocol.MessageTypeWarning, "the editor's settings are ignored: they must be an object, not "+render.Clip(string(section), 40))
		return nil, false
	}
	return values, true
}
