package overview

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/lang"
)

// packageNames finds a package's name in its manifest.
var packageNames = map[string]*regexp.Regexp{
	"go.mod":       regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`),
	"package.json": regexp.MustCompile(`"name"\s*:\s*"([^"]+)"`),
	"pubspec.yaml": regexp.MustCompile(`(?m)^name: *(\w+)`),
	"Cargo.toml":   regexp.MustCompile(`(?s)\[package\].*?\nname\s*=\s*"([^"]+)"`),
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// modules turns what an import says into a file or folder of the workspace.
type modules struct {
	// paths maps each source file, with and without its extension, and each folder to what importing it reads.
	paths map[string]string
	// byBase lists the keys of paths by their last component, in lower case.
	byBase map[string][]string
	// packages maps a manifest's name and the package's, as "go.mod name", to its folder.
	packages map[string]string
	crates   map[string]bool
	goRoots  map[string]string
}

func findModules(view *index.View) *modules {
	m := &modules{
		paths: map[string]string{}, byBase: map[string][]string{},
		packages: map[string]string{}, crates: map[string]bool{}, goRoots: map[string]string{},
	}
	for _, f := range view.Files(nil) {
		if pattern := packageNames[path.Base(f.Path)]; pattern != nil && f.Role != index.RoleTest && f.Role != index.RoleVendored {
			m.addPackage(view, f.Path, pattern)
		}
		if !isCode(f.Path) {
			continue
		}
		m.add(f.Path, f.Path)
		m.add(strings.TrimSuffix(strings.TrimSuffix(f.Path, path.Ext(f.Path)), ".d"), f.Path)
		if folder := path.Dir(f.Path); isFacade(f.Path) {
			m.add(folder, f.Path)
		} else {
			m.add(folder, folder)
		}
	}
	return m
}

// add lets a file take the place of a bare folder.
func (m *modules) add(key, target string) {
	known, has := m.paths[key]
	if !has {
		base := strings.ToLower(path.Base(key))
		m.byBase[base] = append(m.byBase[base], key)
	}
	if !has || known == key {
		m.paths[key] = target
	}
}

func (m *modules) addPackage(view *index.View, manifest string, pattern *regexp.Regexp) {
	found := pattern.FindStringSubmatch(textOf(view, manifest))
	if found == nil {
		return
	}
	folder, name := path.Dir(manifest), found[1]
	switch path.Base(manifest) {
	case "Cargo.toml":
		m.crates[folder], name = true, strings.ReplaceAll(name, "-", "_")
	case "go.mod":
		m.goRoots[folder] = name
	}
	m.packages[path.Base(manifest)+" "+name] = folder
}

// textOf returns a file's redacted text, or "" if it is not there.
func textOf(view *index.View, file string) string {
	document, err := view.Snapshot().Read(file)
	if err != nil {
		return ""
	}
	return document.Redacted()
}

// goName returns the name by which a folder's package is usually called.
func (m *modules) goName(folder string) string {
	if module, isRoot := m.goRoots[folder]; isRoot {
		folder = module
	}
	return path.Base(majorVersion.ReplaceAllString(folder, ""))
}

func (m *modules) resolveAll(f *file) (targets []string) {
	for _, specifier := range f.specifiers {
		if target := m.resolve(f, specifier); target != "" && target != f.Path && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets
}

// resolve returns "" for what is not in the workspace.
func (m *modules) resolve(f *file, specifier string) string {
	beside := path.Join(f.folder, specifier)
	switch style := f.language.Imports; {
	case style == lang.GoImports:
		if folder, rest, found := m.packageOf("go.mod", specifier); found {
			return path.Join(folder, rest)
		} else if folder, isStandard := m.packages["go.mod std"]; isStandard {
			return path.Join(folder, specifier)
		}
		return ""
	case style == lang.RustImports:
		return m.resolveRust(f, specifier)
	case style == lang.PythonImports:
		if strings.HasPrefix(specifier, ".") {
			return m.longest(beside, 1)
		}
		return m.resolvePython(f, path.Clean(specifier))
	case style == lang.ScriptImports && strings.HasPrefix(specifier, "."):
		// TypeScript imports x.ts as x.js.
		return cmp.Or(m.paths[beside], m.paths[strings.TrimSuffix(beside, path.Ext(beside))])
	case style == lang.ScriptImports && (strings.HasPrefix(specifier, "@/") || strings.HasPrefix(specifier, "~/")):
		return m.ending(f, specifier[2:], nil)
	case style == lang.ScriptImports:
		folder, _, _ := m.packageOf("package.json", specifier)
		if alias := strings.TrimLeft(specifier, "$@~#"); folder == "" && alias != specifier && (specifier[0] != '@' || path.Ext(alias) != "") {
			return m.ending(f, alias, nil) // such as $lib/api.js or @components/Card.astro
		}
		return folder
	case strings.HasPrefix(specifier, "package:"): // Dart's
		name, rest, _ := strings.Cut(strings.TrimPrefix(specifier, "package:"), "/")
		if folder, isOurs := m.packages["pubspec.yaml "+name]; isOurs {
			return m.paths[path.Join(folder, "lib", rest)]
		}
		return ""
	case style == lang.PathImports || style == lang.LuaImports:
		return cmp.Or(m.paths[beside], m.ending(f, specifier, nil))
	}
	// A dotted name may end in a member, and begin with a vendor that no folder is named after.
	_, unprefixed, _ := strings.Cut(specifier, "/")
	for _, name := range []string{specifier, path.Dir(specifier), unprefixed} {
		if target := m.ending(f, name, nil); target != "" && strings.Contains(name, "/") {
			return target
		}
	}
	return ""
}

func (m *modules) packageOf(manifest, specifier string) (folder, rest string, found bool) {
	for name := specifier; name != "." && name != "/"; name = path.Dir(name) {
		if folder, found = m.packages[manifest+" "+name]; found {
			return folder, strings.TrimPrefix(specifier, name), true
		}
	}
	return "", "", false
}

// resolvePython takes only a name that starts at a top-level package.
func (m *modules) resolvePython(f *file, specifier string) string {
	atTop := func(parent string) bool { return m.paths[path.Join(parent, "__init__")] == "" }
	return cmp.Or(m.ending(f, specifier, atTop), m.ending(f, path.Dir(specifier), atTop))
}

func (m *modules) resolveRust(f *file, specifier string) string {
	head, rest, _ := strings.Cut(specifier, "/")
	module := strings.TrimSuffix(f.Path, ".rs")
	if isFacade(f.Path) || stem(f.Path) == "main" {
		module = f.folder
	}
	switch head {
	case "self":
	case "super":
		module = path.Dir(module)
	case "crate":
		for module = f.folder; module != "." && m.paths[module+"/lib.rs"]+m.paths[module+"/main.rs"] == "" && !m.crates[module]; {
			module = path.Dir(module)
		}
	default:
		folder, isOurs := m.packages["Cargo.toml "+head]
		if !isOurs {
			return ""
		}
		module = path.Join(folder, "src")
	}
	return m.longest(path.Join(module, rest), strings.Count(rest, "/")+1)
}

// longest drops up to spare components, which name members, until a module is left.
func (m *modules) longest(name string, spare int) string {
	for ; spare > 0 && m.paths[name] == ""; spare-- {
		name = path.Dir(name)
	}
	return m.paths[name]
}

// ending returns the nearest module whose path ends in name, below a parent that fits.
func (m *modules) ending(f *file, name string, fits func(parent string) bool) (target string) {
	for _, key := range m.byBase[strings.ToLower(path.Base(name))] {
		cut := len(key) - len(name)
		if cut < 0 || !strings.EqualFold(key[cut:], name) || cut > 0 && key[cut-1] != '/' || fits != nil && !fits(key[:cut]) {
			continue
		}
		if target == "" || index.Nearness(f.Path, m.paths[key]) > index.Nearness(f.Path, target) {
			target = m.paths[key]
		}
	}
	return target
}
