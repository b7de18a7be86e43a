//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/cespare/xxhash/v2"
)

// eachFile visits the regular files under root, in the order of their paths.
func eachFile(root string, visit func(path string, info fs.FileInfo)) {
	check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			visit(must(filepath.Rel(root, path)), must(entry.Info()))
		}
		return err
	}))
}

func sizeOf(root string) (files int, megabytes float64) {
	eachFile(root, func(_ string, info fs.FileInfo) { files, megabytes = files+1, megabytes+float64(info.Size())/1e6 })
	return files, megabytes
}

func describe(root string) string {
	files, megabytes := sizeOf(root)
	return fmt.Sprintf("%d files, %.0f MB", files, megabytes)
}

var camelCase = regexp.MustCompile(`\b[A-Za-z][a-z]+[A-Z]\w+`)

// multiply copies source to target. Of several copies, each renames its own
// third of the camel-case names, so that the vocabulary grows too, and each file
// ends in its path, so that no two are alike.
func multiply(source, target string, copies int) {
	eachFile(source, func(path string, _ fs.FileInfo) {
		original := must(os.ReadFile(filepath.Join(source, path)))
		names := camelCase.FindAllIndex(original, -1)
		for number := range copies {
			text, name := original, path
			if copies > 1 {
				name = filepath.Join(fmt.Sprint("copy", number), path)
				text = fmt.Appendf(rename(original, names, number), "\n// %s\n", name)
			}
			name = filepath.Join(target+".part", name)
			check(os.MkdirAll(filepath.Dir(name), 0o700))
			check(os.WriteFile(name, text, 0o600))
		}
	})
	check(os.Rename(target+".part", target))
}

func rename(text []byte, names [][]int, number int) (renamed []byte) {
	done := 0
	for _, name := range names {
		if xxhash.Sum64(text[name[0]:name[1]])>>(number%32)%3 == 0 {
			renamed, done = append(append(renamed, text[done:name[1]]...), 'V', byte('a'+number%26)), name[1]
		}
	}
	return append(renamed, text[done:]...)
}
