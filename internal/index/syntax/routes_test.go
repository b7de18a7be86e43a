package syntax

import (
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/lang"
)

func TestInlineHandlersAreNamedByMethodAndPath(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.js", "router.post('/a/:id', auth, async (req, res) => {\n  save()\n});\nrouter.get('/b', named);", "POST /a/:id 1-3"},
		{"a.js", "app.route('/a')\n  .get((req) => list())\n  .put(function (req) { get(1) })", "GET|PUT /a 1-3"},
		{"a.ts", "export default (app) => {\n  app.delete(\n    `/a`,\n    wrap(async (c) => c),\n  )\n}", "DELETE /a 2-5"},
		{"a.js", "cache.get('a', () => 1)\nhttp.get('/a', (res) => {})\napi.get('/a').then((r) => r)\n// app.get('/a', () => {})", ""},
		{"a.js", "it('answers', () => {\n  app.get('/a', () => {})\n})", ""},
		{"a.go", "package a\nfunc f() {\n\tmux.HandleFunc(\"GET /a\", func(w W) {\n\t})\n\tr.POST(\"/b\", func(c C) {})\n\tif m.Get(\"/c\") {\n\t}\n}", "GET /a 3-4, POST /b 5-5"},
		{"a.rb", "get '/a' do\n  if x\n  end\nend\npost('/b') { 1 }\nget '/c'", "GET /a 1-4, POST /b 5-5"},
		{"a.php", "<?php\nRoute::get('users', function () {\n});\n$app->put('/b', fn ($r) => 1);", "GET users 2-3, PUT /b 4-4"},
		{"a.kt", "fun f() {\n  route(\"/a\") {\n    get(\"/b\") {\n    }\n  }\n}", "/a 2-5, GET /a/b 3-4"},
		{"a.cs", "app.MapPost(\"/a\", (Item i) =>\n{\n});", "POST /a 1-3"},
		{"a.java", "class A { void f() {\n  app.get(\"/a\", ctx -> ctx.end());\n} }", "GET /a 2-2"},
		{"a.rs", "fn f() {\n  Router::new()\n    .route(\"/a\", get(|| async { 1 }))\n    .route(\"/b\", get(named))\n}", "GET /a 3-3"},
		{"a.ex", "defmodule A do\n  get \"/a\" do\n    1\n  end\nend", "GET /a 2-4"},
		{"a.swift", "func f() {\n  app.get(\"a\") { req in\n  }\n}", "GET a 2-3"},
		{"a.js", "app.route({\n  method: 'PUT',\n  url: '/a',\n  async handler(req) {},\n})\nsend({ method: 'GET', url: '/b' })", "PUT /a 1-5"},
		{"a.ts", "app.get<{ Params: P }>('/a', async () => {})", "GET /a 1-1"},
		{"a.go", "package a\nfunc f() {\n\tm.HandleFunc(\"/a\", func(w W) {\n\t}).Methods(http.MethodPut)\n}", "PUT /a 3-4"},
		{"a.py", "@app.get('/a')\ndef named(): pass", ""},
	} {
		var routes []string
		for _, s := range mustParse(t, c.path, c.text).Symbols {
			if s.Kind == Route {
				routes = append(routes, fmt.Sprintf("%s %d-%d", s.Name, lineOf(c.text, s.Range.Start), lineOf(c.text, s.Range.End)))
			}
		}
		if got := strings.Join(routes, ", "); got != c.want {
			t.Errorf("%s:\n%s\ngot %q, want %q", c.path, c.text, got, c.want)
		}
	}
}

func TestARouteHasItsRoutersPrefix(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.js", "r.get('/a', () => {})\nr.get('/', () => {})\nv1.use('/r', auth, r)\napp.use('/v1', v1)\napp.get('/b', () => {})", "GET /v1/r/a, GET /v1/r, GET /b"},
		{"a.js", "r.get('/a', () => {})\napp.use('/v1', r)\napp.use('/v2', r)", "GET /a"},
		{"a.js", "r.get('/a', () => {})\nr.use('/r', r)", "GET /r/a"},
		{"a.js", "const r = new Router({ prefix: '/r' })\nr.get('/a', () => {})\ns.prefix('/s')\ns.put('/b', () => {})", "GET /r/a, PUT /s/b"},
		{"a.js", "app.register(async (f) => {\n  f.get('/a', () => {})\n}, { prefix: '/v1' })", "GET /v1/a"},
		{"a.ts", "const b = new Hono()\n  .get('/a', (c) => c)\n  .put('/b', (c) => c)\napp.basePath('/v1').route('/b', b)", "GET /v1/b/a, PUT /v1/b/b"},
		{"a.go", "package a\nfunc f() {\n\tv := r.Group(\"/v1\")\n\tu := v.Group(\"u\", auth)\n\tu.GET(\"\", func(c C) {})\n}\nfunc g(u G) {\n\tu.GET(\"/b\", func(c C) {})\n}", "GET /v1/u, GET /b"},
		{"a.go", "package a\nfunc f() {\n\ts := m.PathPrefix(\"/s\").Subrouter()\n\ts.HandleFunc(\"GET /a\", func(w W) {})\n}", "GET /s/a"},
		{"a.go", "package a\nfunc f() {\n\tr.Route(\"/a\", func(r R) {\n\t\tr.Get(\"/b\", func(w W) {})\n\t})\n\tr.Get(\"/c\", func(w W) {})\n}", "/a, GET /a/b, GET /c"},
		{"a.cs", "var g = app.MapGroup(\"/g\").WithTags(\"t\");\ng.MapGet(\"/a\", () => 1);", "GET /g/a"},
		{"a.php", "<?php\nRoute::prefix('admin')->group(function () {\n  Route::get('a', fn () => 1);\n});\nRoute::get('b', fn () => 1);", "GET /admin/a, GET b"},
		{"a.rb", "namespace '/n' do\n  get '/a' do\n  end\nend\nget '/b' do\nend", "GET /n/a, GET /b"},
		{"a.rs", "fn f() {\n  Router::new()\n    .nest(\"/n\", Router::new().route(\"/a\", get(|| async {})))\n    .route(\"/b\", get(|| async {}))\n}", "GET /n/a, GET /b"},
	} {
		var routes []string
		for _, s := range mustParse(t, c.path, c.text).Symbols {
			if s.Kind == Route {
				routes = append(routes, s.Name)
			}
		}
		for cut := range len(c.text) { // as while it is typed
			checkEndpoints(t, c.path, c.text[:cut])
			checkEndpoints(t, c.path, c.text[cut:])
		}
		if got := strings.Join(routes, ", "); got != c.want {
			t.Errorf("%s:\n%s\ngot %q, want %q", c.path, c.text, got, c.want)
		}
	}
}

func TestAFieldThatHoldsAFunctionIsADefinition(t *testing.T) {
	for path, text := range map[string]string{
		"a.java": "class A {\n  int size = count(1);\n  Runnable run = () -> {};\n  Runnable save = debounce(() -> {});\n}",
		"a.cs":   "class A {\n  int size = Count(1);\n  Action run = () => {};\n  Action save = Debounce(() => {});\n}",
		"a.kt":   "class A {\n  val size = count(1)\n  val run = { go() }\n  val save = debounce(1) { go() }\n}",
		"a.dart": "class A {\n  final size = count(1);\n  final run = () {};\n  late final save = debounce(() {});\n}",
	} {
		var names []string
		for _, s := range mustParse(t, path, text).Symbols {
			names = append(names, s.Qualified)
		}
		if got := strings.Join(names, " "); got != "A A.run A.save" {
			t.Errorf("%s: %s", path, got)
		}
	}
}

func checkEndpoints(t *testing.T, path, text string) {
	t.Helper()
	for _, e := range Endpoints(lang.Detect(path, text), text, mustParse(t, path, text).Symbols) {
		if e.At < 0 || e.At >= len(text) {
			t.Errorf("%+v is not in:\n%s", e, text)
		}
	}
}
