package change

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/config"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

const ignoreFile = ".gitignore"

// Sides returns any file as it was and as it is, nil where there is none to
// read. known is false if the change touches the file and the gate refuses it.
func (c *Change) Sides(file string) (before, after *workspace.Document, known bool) {
	sides, touched := c.touched[file]
	if !touched {
		after, _ = readSide(c.Snapshot, file)
		return after, after, true
	}
	before, oldReason := readSide(c.old, sides.oldPath)
	after, newReason := readSide(c.Snapshot, sides.newPath)
	return before, after, cmp.Or(sides.omit, oldReason, newReason) == ""
}

// note records on which sides each path of the change exists, in scope or not.
func (c *Change) note(pairs []pair) {
	c.touched = map[string]pair{}
	for _, p := range pairs {
		for _, file := range []string{p.oldPath, p.newPath} {
			sides := c.touched[file]
			if sides.omit = cmp.Or(sides.omit, p.omit); file == p.oldPath {
				sides.oldPath = file
			}
			if file == p.newPath {
				sides.newPath = file
			}
			c.touched[file] = sides
		}
		if isRuleFile(p.path()) || isRuleFile(p.oldPath) {
			c.outerRulesChanged = c.outerRulesChanged || p.omit == outsideRoot
			c.ruleFiles = append(c.ruleFiles, p.oldPath, p.newPath)
		}
	}
	c.ruleFiles = slices.DeleteFunc(slices.Compact(c.ruleFiles), func(file string) bool { return !isRuleFile(file) })
}

func isRuleFile(file string) bool {
	return strings.EqualFold(path.Base(file), ignoreFile) || strings.EqualFold(path.Base(file), config.RepositoryFile)
}

// blocks reports whether a file that the gate refuses must keep the change from
// passing. It need not if it holds no code, or was refused before the change too.
func (c *Change) blocks(p pair, reason string) bool {
	old, oldReason := readSide(c.old, p.oldPath)
	isCode := lang.Of(p.path()).IsCode()
	switch workspace.Reason(reason) {
	case workspace.Unreadable:
		return true
	case workspace.Link, otherRepository, outsideRoot, empty, onlyMode, onlyEncoding:
		return false
	case ignored:
		if c.newlyIgnores(p.newPath) || c.newlyIgnores(p.oldPath) && (isCode || p.newPath != "") {
			return true
		}
		_, newReason := readSide(c.Snapshot, p.newPath)
		return p.newPath != "" && (old != nil || isCode && newReason == "" && p.oldPath != "")
	}
	switch {
	case p.newPath == "":
		return false
	case p.omit != "": // a patch does not tell what such a file was
		return isCode && (p.oldPath != p.newPath || reason != string(workspace.Secret))
	}
	return old != nil || isCode && (p.oldPath != p.newPath || oldReason == "")
}

// newlyIgnores reports whether the change's own rules may be what hides a file.
// If they cannot be read, they are taken to.
func (c *Change) newlyIgnores(file string) bool {
	return file != "" && (c.outerRulesChanged || slices.ContainsFunc(c.ruleFiles, func(rules string) bool {
		folder, name := path.Split(rules)
		below, applies := strings.CutPrefix(file, folder)
		isSettings := strings.EqualFold(name, config.RepositoryFile)
		if !applies || isSettings && folder != "" {
			return false
		}
		before, after, known := c.Sides(rules)
		was, is := textOf(before), textOf(after)
		if isSettings {
			was, is = exclusionsIn(was), exclusionsIn(is)
		}
		return !known || workspace.RulingOn(is, below) > workspace.RulingOn(was, below)
	}))
}

// exclusionsIn returns a settings file's exclusions as an ignore file. One that
// cannot be parsed is not in force, and negations never are.
func exclusionsIn(text string) string {
	patterns, _ := config.ExclusionsIn(text)
	return strings.Join(slices.DeleteFunc(patterns, func(p string) bool { return strings.HasPrefix(p, "!") || strings.Contains(p, "\n") }), "\n")
}

// ruleFilesAbove lists those that bear on a root which lies at prefix in its repository.
func ruleFilesAbove(prefix string) (files []string) {
	for depth := range strings.Count(prefix, "/") {
		up := strings.Repeat("../", depth+1)
		files = append(files, up+ignoreFile, up+config.RepositoryFile)
	}
	return files
}
