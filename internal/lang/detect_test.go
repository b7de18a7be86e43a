package lang

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEveryLanguageHasAFixtureAndItsOwnFiles(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*")
	covered := map[*Language]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		covered[Detect(path, string(text))] = true
	}
	for _, l := range All {
		if !covered[l] {
			t.Errorf("%s has no fixture in testdata", l.Name)
		}
		for _, file := range l.Files {
			if other := Of(file); other != l {
				t.Errorf("%s claims %s, which goes to %s", l.Name, file, other.Name)
			}
		}
	}
}

func TestLanguageOf(t *testing.T) {
	for path, want := range map[string]string{
		"net/pool.go": "go", `src\Pool.CS`: "csharp", "types.d.ts": "typescript", "lib/Rakefile": "ruby",
		"page.html.erb": "html", "a/pom.xml": "xml", "feed.xml": "text", "home/.bashrc": "bash", "config.h.in": "c", "README.md": "markdown",
		"go.d/notes": "text", "Makefile": "make", "Dockerfile.dev": "dockerfile", "Makefile.py": "python", "Gemfile.lock": "text", "pool.go.orig": "text", "": "text",
	} {
		if got := Of(path).Name; got != want {
			t.Errorf("Of(%q) = %q, want %q", path, got, want)
		}
	}
	for language, want := range map[string]bool{"go": true, "lua": true, "markdown": false, "text": false, "cobol": false} {
		if Named(language).IsCode() != want {
			t.Errorf("IsCode(%q) = %v", language, !want)
		}
	}
}

func TestContentRefinesTheLanguage(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"run", "#!/usr/bin/env -S python3.12 -u\n", "python"},
		{"run", "#!/bin/sh", "bash"},
		{"run", "#!/usr/bin/awk -f sh\n", "text"},
		{"run.rb", "#!/bin/sh\n", "ruby"},
		{"a.h", "/*\nclass of errors that we report\n*/\nint f(void);\n", "c"},
		{"a.h", "class Pool {\n};\n", "cpp"},
		{"a.h", "@interface Pool : NSObject\n@end\n", "objective-c"},
		{"a.m", "% Pools.\nfunction f()\n", "matlab"},
		{"a.c", "class Pool {\n};\n", "c"},
	} {
		if got := Detect(c.path, c.text).Name; got != c.want {
			t.Errorf("%s with %q is %s, want %s", c.path, c.text, got, c.want)
		}
	}
}
