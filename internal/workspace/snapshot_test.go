package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestFilesAreSortedByPath(t *testing.T) {
	want := []string{"a b", "a-b/x", "a.b", "a/b.c", "a/b/c", "a/c", "a0", "b/x", "é"}
	wantFiles(t, workspacetest.Snapshot(t, empty(want...)), want...)
}

func TestWithoutARepository(t *testing.T) {
	content := empty("a.py", "a.log", "node_modules/x/a.js", "env/pyvenv.cfg", "env/lib/a.py", "venv/a.py", ".hg/x", "sub/.GIT/config")
	content[".gitignore"] = "*.log"
	s := workspacetest.Snapshot(t, content)
	wantFiles(t, s, ".gitignore", "a.py", "venv/a.py")
	if got := fmt.Sprint(s.Skipped()); got != "[{env dependency} {node_modules dependency}]" {
		t.Errorf("skipped %s", got)
	}
	wantRefused(t, s, "node_modules/x/a.js", workspace.Dependency)
	wantFiles(t, workspacetest.Snapshot(t, empty(".git/HEAD", "node_modules/a.js")), "node_modules/a.js")
}

func TestExcludeOnlyNarrows(t *testing.T) {
	root := workspacetest.Write(t, files{".gitignore": "*.log\n!private", "a.log": "", "private/a": "", "x/a.gen": "", "x/a": "", ".env": ""})
	w := workspacetest.Open(t, root, "/private/", "*.gen", "!a.log", "!.env", "!a.gen")
	wantFiles(t, snapshot(t, w, files{"private/new": ""}), ".gitignore", "x/a")
}

func TestSecretFilesByName(t *testing.T) {
	secret := strings.Fields(`.env .ENV.local .env.production .env~ a/prod.env .envrc .netrc .npmrc id_rsa id_ed25519_work tls/server.key a.pem
		a.pem.bak credentials credentials.json config/secrets.prod.yaml client_secret_12.json .aws/config .kube/config a.tfstate.backup
		prod.auto.tfvars.json service-account.json app-firebase-adminsdk-x1.json me_accessKeys.csv k8s/secret.yaml`)
	ordinary := strings.Fields(`.env.example .env.local.sample example.env .env.d.ts env.go secrets.go credentials.py id_rsa.pub id_rsa_test.go
		secrets.md secrets.example.yaml secrets/store.go x/credentials/a.json secret.h secrets.ml keys.json .environment kube/config
		service-account.yaml locales/de/credentials.json chart/templates/secret.yaml .github/workflows/secrets.yml docs/secrets.txt`)
	slices.Sort(ordinary)
	s := workspacetest.Snapshot(t, empty(append(secret, ordinary...)...))
	wantFiles(t, s, ordinary...)
	for _, path := range secret {
		wantRefused(t, s, path, workspace.Secret)
	}
}

func TestRefusedByContentOrSize(t *testing.T) {
	root := workspacetest.Write(t, files{
		"data.go": "package a\x00\x01", "logo.PNG": "", "huge.txt": "", "grows.txt": "", "noise.c": strings.Repeat("\x81\x02\xf3\x15z", 40),
		"deploy": "\r\n-----BEGIN OPENSSH PRIVATE KEY-----\r\nabc\r\n",
	})
	must(t, os.Truncate(filepath.Join(root, "huge.txt"), workspace.MaxFileSize+1))
	s := snapshot(t, workspacetest.Open(t, root), nil)
	must(t, os.Truncate(filepath.Join(root, "grows.txt"), workspace.MaxFileSize+1))
	for path, reason := range map[string]workspace.Reason{
		"data.go": workspace.Binary, "noise.c": workspace.Binary, "logo.PNG": workspace.Binary,
		"huge.txt": workspace.TooLarge, "grows.txt": workspace.TooLarge, "deploy": workspace.Secret,
	} {
		wantRefused(t, s, path, reason)
	}
}

func TestOversizedIgnoreFileHidesItsFolder(t *testing.T) {
	root := workspacetest.Write(t, empty("a", "sub/.gitignore", "sub/b"))
	must(t, os.Truncate(filepath.Join(root, "sub", ".gitignore"), workspace.MaxFileSize+1))
	s := snapshot(t, workspacetest.Open(t, root), nil)
	wantFiles(t, s, "a")
	wantRefused(t, s, "sub/b", workspace.Unreadable)
}

func TestUnlistedPathsDoNotExist(t *testing.T) {
	base := workspacetest.Write(t, files{"outside": "", "w/.gitignore": "*.log", "w/a.log": "", "w/.git/config": "", "w/sub/a": "", "w/gone": ""})
	s := snapshot(t, workspacetest.Open(t, filepath.Join(base, "w")), nil)
	must(t, os.Remove(filepath.Join(base, "w", "gone")))
	for _, path := range []string{"", "sub", "a.log", ".git/config", "../outside", "sub/../../outside", filepath.Join(base, "outside"), "gone"} {
		_, scanErr := s.Scan(workspace.File{Path: path}, new([]byte))
		if _, err := s.Read(path); !errors.Is(err, fs.ErrNotExist) || !errors.Is(scanErr, fs.ErrNotExist) {
			t.Errorf("%q gave %v and %v", path, err, scanErr)
		}
	}
}

func TestLinksLeadOnlyToListedFiles(t *testing.T) {
	base := workspacetest.Write(t, files{"out/x": "outside", "w/.gitignore": "*.log", "w/a.log": "", "w/.env": "", "w/.git/config": "", "w/src/a": "a"})
	root := filepath.Join(base, "w")
	refused := files{"file": "../out/x", "folder": "../out", "ignored": "a.log", "dotenv": ".env", "git": ".git/config", "loop": "loop", "dangling": "no"}
	for name, target := range refused {
		link(t, target, root, name)
	}
	link(t, "src/a", root, "alias")
	link(t, "src", root, "lib")
	w := workspacetest.Open(t, root)
	s := snapshot(t, w, files{"dotenv": "typed", "folder/x": "typed", "ignored": "typed"})
	wantFiles(t, s, ".gitignore", "src/a")
	for name := range refused {
		wantRefused(t, s, name, workspace.Link)
	}
	wantRefused(t, s, "folder/x", workspace.Link)
	wantText(t, s, "alias", "a")
	wantText(t, s, "lib/a", "a")
	wantText(t, snapshot(t, w, files{"alias": "typed"}), "src/a", "typed")
}

func TestLinkSwappedInAfterTheWalk(t *testing.T) {
	base := workspacetest.Write(t, files{"out/x": "outside", "w/.env": "secret", "w/a": "", "w/b": "", "w/sub/x": ""})
	root := filepath.Join(base, "w")
	s := snapshot(t, workspacetest.Open(t, root), nil)
	for name, target := range (files{"a": "../out/x", "b": ".env", "sub": "../out"}) {
		must(t, os.RemoveAll(filepath.Join(root, name)))
		link(t, target, root, name)
	}
	for _, path := range []string{"a", "b", "sub/x"} {
		wantRefused(t, s, path, workspace.Link)
	}
}

func TestBuffersPassTheSameGate(t *testing.T) {
	root := workspacetest.Write(t, files{".gitignore": "*.log\nout/", "a.go": "saved", "sub/b.go": ""})
	w := workspacetest.Open(t, root)
	s := snapshot(t, w, files{
		"a.go": "\uFEFFone\r\ntwo", "new/deep/c.go": "new", "sub": "a folder", ".gitignore": "", "a.log": "", "out/d.go": "", ".git/config": "", "../e.go": "",
		".env": "", "key": "-----BEGIN PRIVATE KEY-----\n", "huge": strings.Repeat("x", workspace.MaxFileSize+1),
	})
	wantFiles(t, s, ".gitignore", "a.go", "key", "new/deep/c.go", "sub/b.go")
	wantText(t, s, "a.go", "one\ntwo")
	wantRefused(t, s, ".env", workspace.Secret)
	wantRefused(t, s, "key", workspace.Secret)
	wantRefused(t, s, "huge", workspace.TooLarge)
	file, _ := s.Lookup("new/deep/c.go")
	if text, err := s.Scan(file, new([]byte)); string(text) != "new" || !file.Unsaved || file.Racy {
		t.Errorf("%+v holds %q, %v", file, text, err)
	}
	if edited, _ := snapshot(t, w, files{file.Path: "now"}).Lookup(file.Path); edited.Stamp == file.Stamp {
		t.Error("an edited buffer kept its stamp")
	}
}

func TestReadPinsAndScanDoesNot(t *testing.T) {
	root := workspacetest.Write(t, files{"read": "old", "scanned": "old"})
	s := snapshot(t, workspacetest.Open(t, root), nil)
	documents := make([]*workspace.Document, 8)
	var readers sync.WaitGroup
	for i := range documents {
		readers.Go(func() { documents[i], _ = s.Read("read") })
	}
	readers.Wait()
	if len(slices.Compact(documents)) != 1 {
		t.Error("readers got different documents")
	}
	var buffer []byte
	scan := func() (all string) {
		for _, file := range s.Files() {
			text, err := s.Scan(file, &buffer)
			must(t, err)
			all += string(text) + " "
		}
		return all
	}
	scan()
	workspacetest.WriteTo(t, root, files{"read": "newer", "scanned": "newer"})
	if got := scan(); got != "old newer " {
		t.Errorf("scanned %q", got)
	}
	wantText(t, s, "read", "old")
}

func TestEditOfTheSameSizeIsNoticed(t *testing.T) {
	root := workspacetest.Write(t, files{"a": "000"})
	w := workspacetest.Open(t, root)
	before := snapshot(t, w, nil).Files()[0]
	if again := snapshot(t, w, nil).Files()[0]; again.Stamp != before.Stamp {
		t.Error("the stamp changed with no edit")
	}
	for i := range 200 {
		workspacetest.WriteTo(t, root, files{"a": fmt.Sprintf("%03d", i+1)})
		after := snapshot(t, w, nil).Files()[0]
		if after.Stamp == before.Stamp && !before.Racy {
			t.Fatalf("edit %d went unnoticed", i)
		}
		before = after
	}
}

func TestSnapshotFailsWhenCancelledOrRootIsGone(t *testing.T) {
	root := workspacetest.Write(t, empty("a"))
	w := workspacetest.Open(t, root)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Snapshot(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	must(t, os.RemoveAll(root))
	if _, err := w.Snapshot(t.Context(), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
