package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A repository is what git's own files say about ignoring. For a folder with
// no .git it holds just the user's global rules.
type repository struct {
	gitDir   string // "" if there is none
	foldCase bool
	excludes []pattern       // the global file's, then info/exclude's
	index    fs.FileInfo     // nil if there is none
	tracked  func() []string // sorted and folded; read when first needed
}

// enclosingRepository returns the nearest folder, from dir up, with a .git.
func enclosingRepository(dir string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

func openRepository(top, gitDir string, env environment) *repository {
	r := &repository{gitDir: gitDir}
	// A linked worktree has an index of its own, and shares the rest.
	commonDir := r.gitDir
	if shared := firstLine(readGitFile(r.gitDir, "commondir")); shared != "" {
		commonDir = absoluteFrom(r.gitDir, shared)
	}
	config := loadGitConfig(r.gitDir, commonDir, env)
	r.foldCase = config.ignoreCase
	// Git would let the repository's file replace the user's, which would widen the gate.
	for _, file := range slices.Compact([]string{config.excludesFile, config.userExcludesFile}) {
		if file != "" {
			r.excludes = append(r.excludes, parsePatterns(readGitFile(filepath.Split(absoluteFrom(top, file))), r.foldCase)...)
		}
	}
	r.excludes = append(r.excludes, parsePatterns(readGitFile(commonDir, "info/exclude"), r.foldCase)...)
	if r.gitDir != "" {
		r.index, _ = os.Stat(filepath.Join(r.gitDir, "index"))
	}
	r.tracked = sync.OnceValue(func() []string {
		paths := trackedPaths(r.gitDir, config.hashSize)
		for i, path := range paths {
			paths[i] = r.fold(path)
		}
		slices.Sort(paths)
		return paths
	})
	return r
}

// findGitDir follows the .git file of a worktree or submodule.
func findGitDir(top string) string {
	dotGit := filepath.Join(top, ".git")
	if info, err := os.Stat(dotGit); err == nil && info.IsDir() {
		return dotGit
	}
	if target, ok := strings.CutPrefix(firstLine(readGitFile(top, ".git")), "gitdir: "); ok {
		return absoluteFrom(top, target)
	}
	return ""
}

// exists tells a repository from a stray .git, which git takes no notice of.
func (r *repository) exists() bool { return readGitFile(r.gitDir, "HEAD") != "" }

func (r *repository) fold(path string) string {
	if r.foldCase {
		return lowerASCII(path)
	}
	return path
}

// tracks reports whether the index holds the path or, for a folder, anything in it.
func (r *repository) tracks(path string, isFolder bool) bool {
	tracked, path := r.tracked(), r.fold(path)
	if isFolder {
		i, _ := slices.BinarySearch(tracked, path+"/")
		return i < len(tracked) && strings.HasPrefix(tracked[i], path+"/")
	}
	_, found := slices.BinarySearch(tracked, path)
	return found
}

// readGitFile returns one of git's small files, or "" if it cannot be read.
func readGitFile(dir, name string) string { return string(readRegular(dir, name, MaxFileSize)) }

// readRegular follows links, as git does for its own files. It returns nil for
// anything but a readable regular file within the limit.
func readRegular(dir, name string, limit int64) []byte {
	if dir == "" {
		return nil
	}
	path, err := filepath.EvalSymlinks(filepath.Join(dir, name))
	if err != nil {
		return nil
	}
	file, size, err := openRegular(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return nil
	}
	defer file.close()
	if size > limit {
		return nil
	}
	content, _ := file.readUpTo(int(size), new([]byte))
	return content
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r")
}

func absoluteFrom(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
