package overview

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// A group with more than one in dominantShare of all lines is divided.
	dominantShare = 4
	// smallLines is the size below which a folder is read whole rather than divided.
	smallLines = 1500
)

// A group is some files that may become a part.
type group struct {
	path string
	// loose marks the files that stand directly in path, beside its folders.
	loose, isFile bool
	files         []*file
	lines         int
}

func (g *group) name() string {
	switch {
	case g.isFile:
		return g.path
	case g.loose:
		return cmp.Or(g.path, ".") + "/*"
	}
	return g.path + "/"
}

// divide cuts a folder into parts of which none dwarfs the rest. It aims at wanted parts.
func divide(folder string, files []*file, wanted int) []*group {
	whole := &group{path: folder, files: files}
	for _, f := range files {
		whole.lines += f.Lines
	}
	groups := whole.split()
	for {
		slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Or(b.lines-a.lines, cmp.Compare(a.name(), b.name())) })
		at := slices.IndexFunc(groups, func(g *group) bool {
			if g.isFile || len(groups) > 1 && g.lines < smallLines {
				return false
			}
			pieces := g.split()
			fits := len(groups)+len(pieces)-1 <= wanted
			if pieces[0].isFile {
				// A package reads better whole than as its files, unless it is most of what there is.
				return g.lines*2 > whole.lines
			}
			return g.lines*dominantShare > whole.lines || fits && g.lines*wanted > whole.lines
		})
		if at < 0 {
			return groups
		}
		groups = slices.Replace(groups, at, at+1, groups[at].split()...)
	}
}

// split gives a group's folders and its loose files, or its files if it has no folders.
func (g *group) split() []*group {
	prefix := strings.TrimPrefix(g.path+"/", "/")
	flat := !slices.ContainsFunc(g.files, func(f *file) bool { return strings.Contains(f.Path[len(prefix):], "/") })
	var pieces []*group
	byKey := map[string]*group{}
	for _, f := range g.files {
		piece := &group{path: g.path, loose: true}
		if first, _, deeper := strings.Cut(f.Path[len(prefix):], "/"); deeper {
			piece = &group{path: prefix + first}
		} else if flat {
			piece = &group{path: f.Path, isFile: true}
		}
		key := piece.name()
		if piece.isFile && f.language.Family == "c" {
			key = stem(f.Path) // a header goes with its source
		}
		if byKey[key] == nil {
			byKey[key], pieces = piece, append(pieces, piece)
		}
		byKey[key].files, byKey[key].lines = append(byKey[key].files, f), byKey[key].lines+f.Lines
	}
	for _, piece := range pieces {
		if piece.loose && len(piece.files) == 1 {
			piece.path, piece.loose, piece.isFile = piece.files[0].Path, false, true
		}
	}
	return pieces
}
