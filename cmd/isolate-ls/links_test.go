package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```.*?^```$")
	relativeLink = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	prose := func(page string) string {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Error(err)
		}
		return fencedBlock.ReplaceAllString(string(text), "")
	}
	const readme = "../../README.md"
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range pages {
		if name := filepath.Base(page); !strings.Contains(prose(readme), "(docs/"+name+")") {
			t.Errorf("the README does not link to %s", name)
		}
	}
	for _, page := range append(pages, readme, "../../bench/README.md") {
		for _, link := range relativeLink.FindAllStringSubmatch(prose(page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			isAnchor := func(title []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(prose(target), -1), isAnchor) {
				t.Errorf("%s has a broken link: %s", page, link[0])
			}
		}
	}
}
