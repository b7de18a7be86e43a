package workspace

import (
	"slices"
	"strings"
)

// A folder is what the walk found in one folder, each list in path order. It
// does not change once its walk has ended.
type folder struct {
	path    string // "" for the root
	files   []File
	folders []*folder
	skipped []Skip
	// ignored holds the paths of the subfolders that git ignores, but for installed dependencies.
	ignored []string
	err     error

	// A later walk goes by these to tell whether the above still hold.
	stamp uint64
	watch watchID
	rules scope
	// unsteady marks a folder that may differ next time with no notice given.
	unsteady bool
}

// A listing is the outcome of a walk.
type listing struct {
	outerRules scope
	root       *folder
	files      []File
	skipped    []Skip
}

// child returns the subfolder at path. There may be none, and f may be nil.
func (f *folder) child(path string) *folder {
	if f == nil {
		return nil
	}
	at, found := slices.BinarySearchFunc(f.folders, path+"/", func(child *folder, prefix string) int { return strings.Compare(child.path+"/", prefix) })
	if !found {
		return nil
	}
	return f.folders[at]
}

func (f *folder) countFiles() int {
	count := len(f.files)
	for _, child := range f.folders {
		count += child.countFiles()
	}
	return count
}

// appendFiles merges the folder's own files with those beneath it, in order.
func (f *folder) appendFiles(all []File) []File {
	own := f.files
	for _, child := range f.folders {
		prefix := child.path + "/"
		for len(own) > 0 && own[0].Path < prefix {
			all, own = append(all, own[0]), own[1:]
		}
		all = child.appendFiles(all)
	}
	return append(all, own...)
}

func (f *folder) appendSkipped(all []Skip) []Skip {
	if f.err != nil {
		return append(all, Skip{f.path, Unreadable})
	}
	all = append(all, f.skipped...)
	for _, child := range f.folders {
		all = child.appendSkipped(all)
	}
	return all
}
