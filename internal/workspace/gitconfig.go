package workspace

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"iter"
	"path/filepath"
	"strings"
)

// maxConfigFiles ends include loops, however they branch.
const maxConfigFiles = 64

// gitConfig holds the few git settings that bear on ignoring. No other is
// looked at, so none can make us run anything.
type gitConfig struct {
	excludesFile, userExcludesFile string
	workTree                       string
	ignoreCase                     bool
	hashSize                       int
	perWorktree                    bool

	gitDir    string
	env       environment
	filesRead int
}

func loadGitConfig(gitDir, commonDir string, env environment) *gitConfig {
	c := &gitConfig{hashSize: sha1.Size, gitDir: gitDir, env: env}
	if !gitBool(env("GIT_CONFIG_NOSYSTEM")) {
		c.include(cmp.Or(env("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	userDir := cmp.Or(env("XDG_CONFIG_HOME"), c.expandHome("~/.config"))
	if filepath.IsAbs(userDir) {
		c.excludesFile = filepath.Join(userDir, "git", "ignore")
	}
	if global := env("GIT_CONFIG_GLOBAL"); global != "" {
		c.include(global)
	} else {
		c.include(filepath.Join(userDir, "git", "config"))
		c.include(c.expandHome("~/.gitconfig"))
	}
	if c.userExcludesFile = c.excludesFile; gitDir != "" {
		c.include(filepath.Join(commonDir, "config"))
		if c.perWorktree {
			c.include(filepath.Join(gitDir, "config.worktree"))
		}
	}
	return c
}

func (c *gitConfig) include(path string) {
	if c.filesRead++; c.filesRead > maxConfigFiles || !filepath.IsAbs(path) {
		return
	}
	dir := filepath.Dir(path)
	for key, value := range gitConfigEntries(readGitFile(dir, filepath.Base(path))) {
		switch key {
		case "core.excludesfile":
			c.excludesFile = c.expandHome(value)
		case "core.worktree":
			c.workTree = value
		case "core.ignorecase":
			c.ignoreCase = gitBool(value)
		case "extensions.worktreeconfig":
			c.perWorktree = gitBool(value)
		case "extensions.objectformat":
			if value == "sha256" {
				c.hashSize = sha256.Size
			}
		default:
			if c.isActiveInclude(key, dir) {
				c.include(absoluteFrom(dir, c.expandHome(value)))
			}
		}
	}
}

// isActiveInclude reports whether key, in a file in dir, includes another file.
func (c *gitConfig) isActiveInclude(key, dir string) bool {
	section, isPath := strings.CutSuffix(key, ".path")
	kind, glob, _ := strings.Cut(section, ":")
	if !isPath || c.gitDir == "" {
		return key == "include.path"
	}
	if strings.HasSuffix(glob, "/") {
		glob += "**"
	}
	switch kind {
	case "includeif.gitdir", "includeif.gitdir/i":
		if glob = c.expandHome(glob); strings.HasPrefix(glob, "./") {
			glob = filepath.Join(dir, glob)
		} else if !filepath.IsAbs(glob) {
			glob = "**/" + glob
		}
		return matchGlob(filepath.ToSlash(glob), filepath.ToSlash(c.gitDir), strings.HasSuffix(kind, "/i"))
	case "includeif.onbranch":
		branch, ok := strings.CutPrefix(firstLine(readGitFile(c.gitDir, "HEAD")), "ref: refs/heads/")
		return ok && matchGlob(glob, branch, false)
	}
	return key == "include.path"
}

func matchGlob(glob, path string, foldCase bool) bool {
	if foldCase {
		path = lowerASCII(path)
	}
	segments, ok := parseGlob(glob, foldCase)
	return ok && matchPath(segments, path)
}

func (c *gitConfig) expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok && c.env.home() != "" {
		return filepath.Join(resolveLinks(c.env.home()), rest)
	}
	return path
}

func gitBool(value string) bool {
	switch strings.ToLower(value) {
	case "", "0", "false", "no", "off":
		return false
	}
	return true
}

// gitConfigEntries yields the keys ("section.Subsection.name") and values of a
// file in git-config syntax.
func gitConfigEntries(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		rest := strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
		section := ""
		for {
			rest = strings.TrimLeft(rest, " \t\n")
			name := rest[:spanOf(rest, func(b byte) bool { return isAlnum(b) || b == '-' })]
			switch {
			case rest == "":
				return
			case rest[0] == '[':
				section, rest = cutSection(rest[1:])
			case name == "":
				_, rest, _ = strings.Cut(rest, "\n")
			default:
				value := "true"
				if rest = strings.TrimLeft(rest[len(name):], " \t"); strings.HasPrefix(rest, "=") {
					value, rest = cutConfigValue(rest[1:])
				}
				if !yield(section+"."+strings.ToLower(name), value) {
					return
				}
			}
		}
	}
}

func cutSection(text string) (section, rest string) {
	name := text[:spanOf(text, func(b byte) bool { return isAlnum(b) || b == '-' || b == '.' })]
	section, rest = strings.ToLower(name), strings.TrimLeft(text[len(name):], " \t")
	if quoted, ok := strings.CutPrefix(rest, `"`); ok {
		var subsection []byte
		for rest = quoted; rest != "" && rest[0] != '"'; {
			var b byte
			b, rest = cutEscapedByte(rest)
			subsection = append(subsection, b)
		}
		section += "." + string(subsection)
	}
	_, rest, _ = strings.Cut(rest, "]")
	return section, rest
}

var configEscapes = map[byte]string{'\n': "", 'n': "\n", 't': "\t", 'b': "\b", '\\': `\`, '"': `"`}

func cutConfigValue(text string) (value, rest string) {
	var out []byte
	kept, quoted := 0, false // kept is the length without unquoted trailing space
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\n', !quoted && (b == '#' || b == ';'):
			return string(out[:kept]), text[i:]
		case !quoted && (b == ' ' || b == '\t'):
			if len(out) > 0 {
				out = append(out, b)
			}
			continue
		case b == '"':
			quoted = !quoted
		case b == '\\' && i+1 < len(text):
			i++
			out = append(out, configEscapes[text[i]]...)
		default:
			out = append(out, b)
		}
		kept = len(out)
	}
	return string(out[:kept]), ""
}

// spanOf returns the length of the longest prefix made of members.
func spanOf(text string, member func(byte) bool) int {
	for i := range len(text) {
		if !member(text[i]) {
			return i
		}
	}
	return len(text)
}
