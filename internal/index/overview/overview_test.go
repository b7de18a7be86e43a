package overview_test

import (
	"strings"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/overview"
	"isolate-ls/internal/workspace/workspacetest"
)

func mapOf(t *testing.T, files map[string]string, request overview.Request) string {
	t.Helper()
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	if request.Bytes == 0 {
		request.Bytes = 4000
	}
	m, err := overview.Build(t.Context(), view, request)
	if err != nil || m == nil {
		t.Fatalf("map %v, error %v", m, err)
	}
	return m.String()
}

// expectInOrder wants each piece to come after the one before.
func expectInOrder(t *testing.T, text string, pieces ...string) {
	t.Helper()
	rest := text
	for _, piece := range pieces {
		_, after, found := strings.Cut(rest, piece)
		if !found {
			t.Fatalf("no %q at its place in:\n%s", piece, text)
		}
		rest = after
	}
}

func TestImportsJoinThePartsInEachStyle(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"go": {
			"go.mod": "module x.test/m\n", "store/a.go": "package store\n\nfunc Open() {}\n",
			"app/b.go": "package app\n\nimport (\n\t\"x.test/m/store\"\n)\n\nfunc run() { store.Open() }\n",
		},
		"python":     {"store/a.py": "def open_it(): pass\n", "app/b.py": "from store.a import open_it\n"},
		"typescript": {"store/a.ts": "export function open() {}\n", "app/b.ts": "import {\n  open,\n} from '../store/a.js';\n"},
		"c":          {"store/a.h": "int open_it(void);\n", "app/b.c": "#include \"store/a.h\"\n"},
		"java":       {"store/A.java": "class A {}\n", "app/B.java": "import store.A;\nclass B {}\n"},
		"dart":       {"pubspec.yaml": "name: shop\n", "lib/store/a.dart": "class A {}\n", "app/b.dart": "import 'package:shop/store/a.dart';\n"},
		"svelte":     {"lib/A.svelte": "<p></p>\n", "app/b.svelte": "<script>\n  import A from '$lib/A.svelte';\n</script>\n"},
		"perl":       {"Store/A.pm": "sub open_it {}\n", "app/b.pl": "use Store::A;\n"},
		"zig":        {"store/a.zig": "pub fn open() void {}\n", "app/b.zig": "const a = @import(\"../store/a.zig\");\n"},
		"lua":        {"store/a.lua": "function open() end\n", "app/b.lua": "local a = require('store.a')\n"},
	} {
		t.Run(name, func(t *testing.T) { expectInOrder(t, mapOf(t, files, overview.Request{}), "app/", "→ ") })
	}
}

func TestAnImportInACommentJoinsNothing(t *testing.T) {
	text := mapOf(t, map[string]string{
		"store/a.py": "def open_it(): pass\n", "app/b.py": "def f():\n    \"\"\"Use it so:\n    from store.a import open_it\n    \"\"\"\n",
	}, overview.Request{})
	if strings.Contains(text, "→ ") {
		t.Error(text)
	}
}

func TestAFilesDefinitionsGoByUseInCode(t *testing.T) {
	text := mapOf(t, map[string]string{
		"p/a.go": "package p\n\nfunc talkedOf() { println(1, 2, 3) }\n\ntype Used struct{}\n\nfunc (Used) Close() {}\n",
		"p/b.go": "package p\n\nvar b = Used{}\n\nvar help = `\nsee talkedOf\n`\n",
		"p/c.go": "package p\n\n/*\nsee talkedOf\n*/\n",
	}, overview.Request{Path: "p/a.go"})
	expectInOrder(t, text, "type Used", "Close", "func talkedOf")
}

func TestEntryPointsLeaveOutScripts(t *testing.T) {
	text := mapOf(t, map[string]string{
		"cmd/main.go": "package main\n\nfunc main() {}\n", "lib/gen.go": "//go:build ignore\n\npackage main\n\nfunc main() {}\n",
	}, overview.Request{})
	entries, _, _ := strings.Cut(text, "Parts")
	if !strings.Contains(entries, "cmd/main.go:3") || strings.Contains(entries, "gen.go") {
		t.Error(text)
	}
}

func TestADocumentIsMappedBySection(t *testing.T) {
	files := map[string]string{"guide.md": "# Guide\n\n## Install\n\nRun the one command.\n\n### Linux\n\n## Use\n"}
	expectInOrder(t, mapOf(t, files, overview.Request{Path: "guide.md"}), "Install", "Run the one command.", "Linux", "Use")
	if text := mapOf(t, files, overview.Request{Path: "guide.md", Line: 5}); !strings.Contains(text, "Linux") || strings.Contains(text, "Use") {
		t.Error(text)
	}
}

func TestAMapKeepsToItsBudget(t *testing.T) {
	files := map[string]string{}
	for _, name := range strings.Fields("a b c d e f g h i j k l m n o p q r s t u v w x y z") {
		files["part_"+name+"/code.py"] = "def function_" + name + "(): pass\n"
	}
	for _, budget := range []int{600, 1500} {
		if text := mapOf(t, files, overview.Request{Bytes: budget}); len(text) > budget || !strings.Contains(text, "function_a") {
			t.Errorf("%d bytes for a budget of %d:\n%s", len(text), budget, text)
		}
	}
}

func TestTheMainTypeIsNamedThoughItsPartIsSmall(t *testing.T) {
	files := map[string]string{"core/handle.h": "struct handle {\n" + strings.Repeat("  int field;\n", 40) + "};\nstruct flag {\n};\n"}
	for _, name := range strings.Fields("a b c d") {
		files[name+"/code.c"] = "void " + name + "(int n,\n    struct handle *h, struct flag *f)\n{\n" + strings.Repeat("  step();\n", 100) + "}\n"
	}
	expectInOrder(t, mapOf(t, files, overview.Request{}), "Main types: core/handle.h:1 handle; core/handle.h:43 flag\n")
}

func TestOtherKindsOfFileAreMapped(t *testing.T) {
	files := map[string]string{
		"routes.js":   "export function mount(app) {\n  app.post('/loans/:id', (req) => {})\n}\n",
		"App.vue":     "<script>\nimport { mount } from './routes.js'\nfunction save() {}\n</script>\n",
		"compose.yml": "services:\n  web:\n    image: a\n  # Holds the waiting jobs.\n  queue:\n    image: b\n",
	}
	for path, pieces := range map[string][]string{
		"routes.js":   {"mount", "POST /loans/:id :2"},
		"compose.yml": {"Keys", "compose.yml:2  web", "compose.yml:5  queue", "Holds the waiting jobs."},
		"":            {"App.vue", "→ routes.js", "App.vue:3 save"},
	} {
		expectInOrder(t, mapOf(t, files, overview.Request{Path: path}), pieces...)
	}
}

func TestAPartLeadsWithWhatItIsFor(t *testing.T) {
	const zigUser = "const lib = @import(\"lib.zig\");\nconst Pool = lib.Pool;\n"
	const astroPage = "---\nimport Card from './Card.astro'\nimport type { Props } from './Card.astro'\n---\n"
	for want, files := range map[string]map[string]string{
		"a.sql:1 loans": {
			"a.sql": "CREATE TABLE loans (id int);\nCREATE INDEX by_id ON loans (id);\n", "b.sql": "DROP INDEX by_id;\n",
		},
		"a.tf:8 net.main": {
			"a.tf": "locals {\n  a = net.main.id\n  b = net.main.arn\n}\nresource \"log\" \"main\" {\n  days = 1\n}\nresource \"net\" \"main\" {}\n",
		},
		"Hud.m:2 Hud": {
			"Hud.h": "typedef NS_ENUM(int, HudMode) { A };\n@interface Hud\n@end\n", "Hud.m": "#import \"Hud.h\"\n@implementation Hud\n- (void)show:(HudMode)m {\n}\n@end\n",
		},
		"Main types: pool.zig:1 Pool\n": {
			"pool.zig": "pub fn Pool(comptime T: type) type {\n    return struct {};\n}\n", "a.zig": zigUser, "b.zig": zigUser, "c.zig": zigUser,
		},
		"astro)\n\nParts": {
			"Card.astro": "---\nexport interface Props {\n}\n---\n", "a.astro": astroPage, "b.astro": astroPage, "c.astro": astroPage,
		},
	} {
		expectInOrder(t, mapOf(t, files, overview.Request{}), want)
	}
}
