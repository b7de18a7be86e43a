package embed

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"isolate-ls/internal/index/embed/bundle"
	"isolate-ls/internal/index/embed/encoder"
	"isolate-ls/internal/index/embed/tokenizer"
)

// The files of a model in the layout of sentence-transformers.
const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"
	poolingFile   = "1_Pooling/config.json"
	modulesFile   = "modules.json"
	promptsFile   = "config_sentence_transformers.json"
)

// modelFiles has the weights last, so that a download that has them is whole.
var modelFiles = []string{configFile, modulesFile, poolingFile, promptsFile, tokenizerFile, weightsFile}

// local is a model that runs in this process.
type local struct {
	about
	bundle    *bundle.Bundle
	tokenizer *tokenizer.Tokenizer
	encoder   *encoder.Encoder
}

type about struct {
	// Weights is the SHA-256 of that file, and Rest of the others that it was compiled from.
	Weights, Rest           string
	QueryPrompt, CodePrompt string
}

func openLocal(path string) (*local, error) {
	b, err := bundle.Open(path)
	if err != nil {
		return nil, err
	}
	m := local{bundle: b}
	var errs [3]error
	errs[0] = b.JSON("about", &m.about)
	m.tokenizer, errs[1] = tokenizer.Load(b)
	m.encoder, errs[2] = encoder.Load(b)
	return &m, errors.Join(errs[:]...)
}

func (m *local) ID() string     { return fmt.Sprint(compiledVersion, m.Weights, m.Rest) }
func (m *local) BatchSize() int { return 1 }

func (m *local) Embed(ctx context.Context, texts []Text) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for at, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !m.bundle.Intact() {
			return nil, errors.New("the embedding model's file was damaged while it was in use; restart isolate-ls")
		}
		prompt := m.CodePrompt
		if text.IsQuery {
			prompt = m.QueryPrompt
		}
		vectors[at] = m.encoder.Encode(m.tokenizer.Encode(prompt+text.Text, min(text.MaxTokens, m.encoder.MaxTokens())))
	}
	return vectors, nil
}

// compile turns the model in a folder into a bundle. An error names the file at fault.
func compile(folder, path string) error {
	digest, into := sha256.New(), bundle.Builder{}
	var config encoder.Config
	var prompts struct {
		Prompts struct{ Query, Document, Passage string }
	}
	pooling := map[string]any{"pooling_mode_mean_tokens": true}
	for _, file := range []struct {
		name     string
		optional bool
		read     func(data []byte) error
	}{
		{configFile, false, func(data []byte) (err error) { config, err = encoder.ParseConfig(data); return err }},
		{modulesFile, true, checkModules},
		{poolingFile, true, func(data []byte) error { clear(pooling); return json.Unmarshal(data, &pooling) }},
		{promptsFile, true, func(data []byte) error { return json.Unmarshal(data, &prompts) }},
		{tokenizerFile, false, func(data []byte) error {
			highest, err := tokenizer.Compile(data, into)
			if err == nil && int(highest) >= config.Tokens {
				err = fmt.Errorf("it has the token %d, and the model has only %d", highest, config.Tokens)
			}
			return err
		}},
	} {
		data, err := os.ReadFile(filepath.Join(folder, file.name))
		if file.optional && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := file.read(data); err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(folder, file.name), err)
		}
		if file.name != modulesFile {
			digest.Write(data)
		}
	}
	config.MeanPooling = pooling["pooling_mode_mean_tokens"] == true || pooling["pooling_mode"] == "mean"
	if first := pooling["pooling_mode_cls_token"] == true || pooling["pooling_mode"] == "cls"; first == config.MeanPooling {
		return fmt.Errorf("%s: it must pool by either the first token or the mean", filepath.Join(folder, poolingFile))
	}

	weights, err := os.Open(filepath.Join(folder, weightsFile))
	if err != nil {
		return err
	}
	defer func() { _ = weights.Close() }()
	rest := hex.EncodeToString(digest.Sum(nil))
	digest.Reset()
	size, err := io.Copy(digest, weights)
	if err == nil {
		err = encoder.Compile(config, weights, size, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", weights.Name(), err)
	}
	p := prompts.Prompts
	if err := into.PutJSON("about", about{hex.EncodeToString(digest.Sum(nil)), rest, p.Query, cmp.Or(p.Document, p.Passage)}); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return into.Save(path)
}

// checkModules refuses a model whose vectors pass through further layers.
func checkModules(data []byte) error {
	var modules []struct{ Type string }
	if err := json.Unmarshal(data, &modules); err != nil {
		return err
	}
	for _, module := range modules {
		if kind := filepath.Ext(module.Type); kind != ".Transformer" && kind != ".Pooling" && kind != ".Normalize" {
			return fmt.Errorf("its module %q is not supported", module.Type)
		}
	}
	return nil
}
