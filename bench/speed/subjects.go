//go:build linux

package main

import (
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A subject is a documented function to ask about.
type subject struct{ path, name, description string }

// subjects deals out random functions of a tree, none twice.
type subjects struct {
	root    string
	files   []string
	random  *rand.Rand
	seen    map[string]bool
	queries int
}

var (
	documented = regexp.MustCompile(`(?m)^// (\w{6,}) ([a-z]+s(?: [a-z]+){4,9}).*\n(?://.*\n)*func `)
	message    = regexp.MustCompile(`(?:errors\.New|fmt\.Errorf|panic)\("([\w :]{25,})`)
)

func subjectsOf(root string) *subjects {
	s := &subjects{root: root, random: rand.New(rand.NewPCG(1, 2)), seen: map[string]bool{}}
	eachFile(root, func(path string, _ fs.FileInfo) {
		if strings.HasSuffix(path, ".go") {
			s.files = append(s.files, path)
		}
	})
	return s
}

// draw returns a random file's random match of pattern, whose first group is new.
func (s *subjects) draw(pattern *regexp.Regexp) (path string, groups []string) {
	for range 10 * len(s.files) {
		path = s.files[s.random.IntN(len(s.files))]
		if all := pattern.FindAllStringSubmatch(string(must(os.ReadFile(filepath.Join(s.root, path)))), -1); all != nil {
			if groups = all[s.random.IntN(len(all))]; !s.seen[groups[1]] {
				s.seen[groups[1]] = true
				return path, groups
			}
		}
	}
	log.Fatal("the tree has too few documented Go functions and error messages")
	return "", nil
}

func (s *subjects) next() subject {
	path, groups := s.draw(documented)
	return subject{path, groups[1], groups[2]}
}

// query returns, in turn, two questions, a name and an error message.
func (s *subjects) query() string {
	switch s.queries++; s.queries % 4 {
	case 3:
		return s.next().name
	case 0:
		_, groups := s.draw(message)
		return groups[1]
	}
	return "what " + s.next().description
}
