package embed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/embed/hub"
	"isolate-ls/internal/model"
)

// Off is the value of embedding_model that turns vectors off.
const Off = "off"

// compiledVersion changes with what compile writes, and with the kernel's layout.
const compiledVersion = 1

// ErrNotFetched says that a model of the hub has not been downloaded.
var ErrNotFetched = errors.New("the embedding model has not been downloaded")

// Options say which model to use.
type Options struct {
	// Name is embedding_model, but not Off. Empty, it is Default.
	Name string
	// Dir keeps downloaded and compiled models.
	Dir    string
	Getenv func(string) string
	// Endpoint is used if Name starts with a provider.
	Endpoint model.Config
}

// Source is where a model comes from: the hub, a folder or an endpoint.
type Source struct {
	options  Options
	endpoint *model.Embedder
	folder   string
	// repo has a name if the model is the hub's, and files if it is pinned.
	repo hub.Repo
}

var hubName = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)

// Locate works out what a name means. It reads and contacts nothing.
func Locate(options Options) (s *Source, err error) {
	options.Name = cmp.Or(options.Name, Default)
	s = &Source{options: options}
	switch name := options.Name; {
	case model.HasProvider(name):
		options.Endpoint.Name = name
		s.endpoint, err = model.NewEmbedder(options.Endpoint)
	case options.Dir == "":
		err = errors.New("there is no cache folder to keep the model in: set XDG_CACHE_HOME")
	case filepath.IsAbs(name):
		s.folder = name
	case strings.HasPrefix(name, "~/"):
		s.folder = filepath.Join(cmp.Or(options.Getenv("HOME"), options.Getenv("USERPROFILE"), "/"), name[2:])
	case hubName.MatchString(name):
		s.repo, s.folder = hub.Repo{Name: name}, filepath.Join(options.Dir, strings.ReplaceAll(name, "/", "--"))
		if at := slices.IndexFunc(pinned, func(repo hub.Repo) bool { return repo.Name == name }); at >= 0 {
			s.repo, s.folder = pinned[at], s.folder+"--"+pinned[at].Commit[:8]
		}
	default:
		err = fmt.Errorf("%q is not OWNER/NAME on the hub, PROVIDER/NAME, the absolute path of a folder, or off", name)
	}
	return s, err
}

// Name returns the model's name, as the user would write it.
func (s *Source) Name() string { return s.options.Name }

// Endpoint returns where texts are sent, or "" if the model runs in this process.
func (s *Source) Endpoint() string {
	if s.endpoint == nil {
		return ""
	}
	return s.endpoint.Endpoint()
}

// Host returns the server that a download comes from.
func (s *Source) Host() string { return hub.Client{Endpoint: s.options.Getenv("HF_ENDPOINT")}.Host() }

// DownloadBytes is the size of a pinned model, and otherwise 0.
func (s *Source) DownloadBytes() (size int64) {
	for _, file := range s.repo.Files {
		size += file.Size
	}
	return size
}

// IsFetched reports whether Open needs no download. It costs one look at a file.
func (s *Source) IsFetched() bool {
	if s.repo.Name == "" {
		return true
	}
	_, err := os.Stat(filepath.Join(s.folder, weightsFile))
	return !errors.Is(err, fs.ErrNotExist)
}

// Open returns the model, and never downloads. The first use of a model compiles it.
func (s *Source) Open() (Model, error) {
	if s.endpoint != nil {
		return remote{s.endpoint, s.Name()}, nil
	} else if !s.IsFetched() {
		return nil, ErrNotFetched
	}
	path := s.compiledPath()
	if m, err := openLocal(path); err == nil {
		return m, nil
	}
	for _, file := range s.repo.Files {
		if err := file.Verify(filepath.Join(s.folder, file.Name)); err != nil {
			return nil, fmt.Errorf("%s: %w; `isolate-ls index --semantic` gets it again", file.Name, err)
		}
	}
	outdated, _ := filepath.Glob(path[:strings.LastIndexByte(path, '-')] + "-*")
	defer debug.FreeOSMemory()
	if err := compile(s.folder, path); err != nil {
		return nil, err
	}
	for _, old := range outdated {
		if old != path {
			_ = os.Remove(old)
		}
	}
	return openLocal(path)
}

// compiledPath is named for the folder, and then for the state of its files.
func (s *Source) compiledPath() string {
	state := fmt.Sprint(compiledVersion)
	for _, name := range modelFiles {
		if info, err := os.Stat(filepath.Join(s.folder, name)); err == nil {
			state += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return filepath.Join(s.options.Dir, "compiled", fmt.Sprintf("%016x-%016x", xxhash.Sum64String(s.folder), xxhash.Sum64String(state)))
}

// Fetch is Open, but downloads what is missing or damaged. progress counts bytes.
func (s *Source) Fetch(ctx context.Context, progress func(done, total int64)) (Model, error) {
	m, err := s.Open()
	if err == nil || s.repo.Name == "" {
		return m, err
	}
	client, repo, err := hub.Client{Endpoint: s.options.Getenv("HF_ENDPOINT")}, s.repo, nil
	if repo.Files == nil {
		client.Token = s.options.Getenv("HF_TOKEN") // the pinned models are public
		repo, err = client.Describe(ctx, repo.Name, modelFiles, func(file string) bool {
			return file == configFile || file == tokenizerFile || file == weightsFile
		})
	}
	if err == nil {
		err = client.Download(ctx, repo, s.folder, progress)
	}
	if err != nil {
		return nil, fmt.Errorf("download %s: %w", repo.Name, err)
	}
	return s.Open()
}
