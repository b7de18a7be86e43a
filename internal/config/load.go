package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// The names of the settings files.
const (
	UserFile       = "config.toml"   // in ConfigDir
	RepositoryFile = ".isolate.toml" // in the root, or above it in its repository
)

// A Layer is a front end's settings, such as an editor's or the flags. Values
// go by their TOML names, and may be text or typed. Nil and "" mean unset.
type Layer struct {
	Name   string
	Values map[string]any
}

// An author is who wrote a value, which decides how far it is trusted.
type author int

const (
	userFile author = iota
	repositoryFile
	caller // the environment or a Layer
)

// An assignment is one value that a layer offers.
type assignment struct {
	name   string
	value  any
	origin string
	author author
}

// Load applies, weakest first: the defaults, the user's file, the file of the
// repository at root (none if root is ""), the environment and the overrides.
// The warnings name what was ignored, and why.
func Load(root string, getenv func(string) string, overrides ...Layer) (Settings, []string, error) {
	assignments, err := readFiles(root, getenv)
	if err != nil {
		return Defaults(), nil, err
	}
	assignments = append(assignments, excludeOwnFolders(root, getenv))
	for _, d := range Table {
		assignments = append(assignments, assignment{d.Name, getenv(d.Env()), d.Env(), caller})
	}
	for _, layer := range overrides {
		for _, name := range slices.Sorted(maps.Keys(layer.Values)) {
			assignments = append(assignments, assignment{name, layer.Values[name], layer.Name, caller})
		}
	}
	l := loader{settings: Defaults()}
	for _, a := range assignments {
		if err := l.apply(a); err != nil {
			return Defaults(), l.warnings, fmt.Errorf("%s: %w", a.origin, err)
		}
	}
	return l.settings, l.warnings, nil
}

func readFiles(root string, getenv func(string) string) ([]assignment, error) {
	var fromUser []assignment
	// With no home folder there is no user's file, which is no fault.
	if dir, err := ConfigDir(getenv); err == nil {
		if fromUser, err = readFile(filepath.Join(dir, UserFile), userFile); err != nil {
			return nil, err
		}
	}
	if root == "" {
		return fromUser, nil
	}
	fromRepository, err := readRepositoryFiles(root)
	return append(fromUser, fromRepository...), err
}

type loader struct {
	settings Settings
	warnings []string
}

func (l *loader) warn(a assignment, format string, args ...any) {
	l.warnings = append(l.warnings, a.origin+": "+fmt.Sprintf(format, args...))
}

func (l *loader) apply(a assignment) error {
	d, ok := l.permitted(a)
	if text, isText := a.value.(string); !ok || a.value == nil || isText && strings.TrimSpace(text) == "" {
		return nil
	}
	value, err := d.parse(a.value)
	if err != nil {
		return err
	}
	offered := Settings{}
	d.set(&offered, value)
	switch {
	case d.Repository == MayAdd:
		l.add(d, a, &offered)
	case d.Repository == MayEnable && !d.value(&offered).Bool() && d.value(&l.settings).Bool():
		l.warn(a, "%s stays on: %s turned it on", d.Name, l.settings.Origin[d.Name])
	case d.Repository == MayLower && a.author == repositoryFile && !l.lowers(d, &offered):
		if !d.value(&offered).Equal(d.value(&l.settings)) {
			l.warn(a, "%s is ignored: a repository may only lower it", d.Name)
		}
	default:
		d.set(&l.settings, value)
		l.settings.Origin[d.Name] = a.origin
	}
	return nil
}

// permitted returns the setting that a names, if its author may touch it.
func (l *loader) permitted(a assignment) (Setting, bool) {
	i := slices.IndexFunc(Table, func(d Setting) bool { return d.Name == a.name })
	switch {
	case i < 0:
		l.warnUnknown(a)
	case a.author == repositoryFile && Table[i].Repository == "":
		l.warn(a, "%s is ignored: a repository may not set it", a.name)
	case a.author != userFile && Table[i].Kind == Command:
		if a.value != nil && a.value != "" {
			l.warn(a, "%s is ignored: only your own %s may set it", a.name, UserFile)
		}
	default:
		return Table[i], true
	}
	return Setting{}, false
}

func (l *loader) warnUnknown(a assignment) {
	if _, isTable := a.value.(map[string]any); isTable {
		l.warn(a, "table %s is ignored: settings go at the top level", quote(a.name))
		return
	}
	l.warn(a, "unknown setting %s is ignored; the nearest is %q", quote(a.name), nearestName(a.name))
}

// nearestName prefers a name that holds the typed one, or is held by it.
func nearestName(typed string) string {
	typed = strings.ToLower(fmt.Sprintf("%.64s", typed))
	distance := func(d Setting) int {
		edits := levenshtein.ComputeDistance(typed, d.Name)
		if edits > 2 && !strings.Contains(d.Name, typed) && !strings.Contains(typed, d.Name) {
			edits *= 4
		}
		return edits
	}
	return slices.MinFunc(Table, func(a, b Setting) int { return distance(a) - distance(b) }).Name
}

func (l *loader) lowers(d Setting, offered *Settings) bool {
	limit, current := d.value(offered).Int(), d.value(&l.settings).Int()
	if current == 0 {
		current = d.automatic
	}
	return 0 < limit && limit < current
}

// add appends patterns. A negation would let one layer undo another's.
func (l *loader) add(d Setting, a assignment, offered *Settings) {
	before, _ := d.value(&l.settings).Interface().([]string)
	patterns, _ := d.value(offered).Interface().([]string)
	all := before
	for _, pattern := range patterns {
		if strings.HasPrefix(pattern, "!") {
			l.warn(a, "%s pattern %s is ignored: a pattern cannot bring files back", d.Name, quote(pattern))
		} else if pattern != "" && !slices.Contains(before, pattern) {
			all = append(all, pattern)
		}
	}
	if len(all) == len(before) {
		return
	}
	origin := a.origin
	if len(before) > 0 {
		origin = l.settings.Origin[d.Name] + ", " + origin
	}
	d.set(&l.settings, all)
	l.settings.Origin[d.Name] = origin
}
