package lsp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
)

const commandEmbed = "isolate.embed"

// offerEmbedding follows a find that the index was not sure of, if the model for
// search by meaning is missing. It is made once on a machine, and downloads nothing.
func (s *server) offerEmbedding(a *session.Answer) {
	if cause := a.Receipt.Cause; !s.client.commands || a.Kind != result.Places || cause != result.NoModel && cause != result.ModelNotAllowed && cause != result.Delegated {
		return
	}
	model := a.Folder.Embedding()
	if model.State != engine.EmbeddingMissing || model.DownloadBytes == 0 || !isFirstOffer(a.Folder) {
		return
	}
	s.show(protocol.MessageTypeInfo, fmt.Sprintf(
		"search by meaning also finds code that does not use your words. It needs one download of %d MB from %s, and then runs on this machine.",
		(model.DownloadBytes+5e5)/1e6, model.Host), newCommand("Download and Turn On", commandEmbed, struct{}{}))
}

// isFirstOffer is false if the offer cannot be noted, as it would then be made for ever.
func isFirstOffer(in *session.Folder) bool {
	folder, err := in.StateFolder("offers")
	if err != nil || os.MkdirAll(folder, 0o700) != nil {
		return false
	}
	note, err := os.OpenFile(filepath.Join(folder, "search-by-meaning"), os.O_CREATE|os.O_EXCL, 0o600)
	return err == nil && note.Close() == nil
}

// startEmbedding downloads the model if need be, and embeds every folder.
func (s *server) startEmbedding([]byte) error {
	editor := s.Editor()
	roots, err := s.session.Roots(editor.Current)
	if err != nil {
		return err
	}
	s.Go(func() error {
		opened, err := s.session.Open(editor, roots...)
		if err != nil {
			return err
		}
		files := 0
		err = s.withProgress(s.work, s.newToken(s.work), "Preparing search by meaning", func(ctx context.Context, step func(string)) (*result.Result, error) {
			for _, in := range opened {
				coverage, err := in.Embed(ctx, step)
				if err != nil {
					return nil, err
				}
				files += coverage.Covered
			}
			return nil, nil
		})
		if err == nil {
			s.show(protocol.MessageTypeInfo, fmt.Sprintf("search by meaning is on, and covers %d files.", files))
		} else if errors.Is(err, context.Canceled) && s.work.Err() == nil {
			s.show(protocol.MessageTypeInfo, "cancelled: Preparing search by meaning. What is done so far is kept.")
		}
		return err
	})
	return nil
}
