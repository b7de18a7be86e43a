package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"isolate-ls/internal/finding"
)

var (
	hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@`)
	// layout is all that a formatter may add or take away.
	layout = regexp.MustCompile(`(?m)^\s*(?://+|#|\*)|[\s,\\]`)
)

func git(dir string, arguments ...string) (string, error) {
	command := exec.Command("git", arguments...)
	var complaint bytes.Buffer
	command.Dir, command.Stderr = dir, &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", arguments[0], err, strings.TrimSpace(complaint.String()))
	}
	return string(out), nil
}

// A change is git's account of one file. Its to is empty if it was deleted.
type change struct {
	from, to string
	hunks    []hunk
}

// A hunk replaces some lines, from start on, with others.
type hunk struct{ start, removed, added int }

func changesBetween(dir, from, to string) ([]change, error) {
	list, err := git(dir, "diff", "--name-status", "-z", "--find-renames", "--diff-filter=MRD", "--ignore-submodules", from, to)
	if err != nil {
		return nil, err
	}
	var changes []change
	for fields := strings.Split(list, "\x00"); len(fields) > 1; fields = fields[2:] {
		c := change{from: fields[1], to: fields[1]}
		switch fields[0][0] {
		case 'D':
			changes = append(changes, change{from: c.from})
			continue
		case 'R':
			c.to, fields = fields[2], fields[1:]
		}
		patch, err := git(dir, "diff", "--no-ext-diff", "--no-color", "--unified=0", "--histogram", from+":"+c.from, to+":"+c.to)
		if err != nil {
			return nil, err
		}
		for _, match := range hunkHeader.FindAllStringSubmatch(patch, -1) {
			h := hunk{numberOf(match[1]), numberOf(match[2]), numberOf(match[3])}
			if h.removed == 0 {
				h.start++ // git names the line before an insertion
			}
			c.hunks = append(c.hunks, h)
		}
		changes = append(changes, c)
	}
	return changes, nil
}

// numberOf reads a count that git leaves out when it is 1.
func numberOf(digits string) int {
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	return 1
}

// shiftOf returns how far some lines moved, if no hunk touches them.
func (c change) shiftOf(first, last int) (shift int, unchanged bool) {
	for _, h := range c.hunks {
		if h.start+h.removed <= first {
			shift += h.added - h.removed
		} else if h.start <= last {
			return 0, false
		}
	}
	return shift, c.to != ""
}

// A trial is one finding across one change.
type trial struct {
	finding.Finding
	anchor finding.Anchor
	change change
}

const misplaced = "misplaced"

type tally struct {
	// Of the findings whose lines git leaves alone:
	followed, lost int
	// disputed counts lines that stayed in their definition, while git pairs
	// them with the same text in another.
	disputed int
	// Of the others:
	stale, relocated int
	misplaced        int
}

// add judges a trial, and returns a remark if it is worth a look.
func (t *tally) add(before trial, trail finding.Trail) (remark string) {
	shift, unchanged := before.change.shiftOf(before.StartLine, before.EndLine)
	if !trail.Intact && unchanged {
		t.lost++
		return "lost"
	} else if !trail.Intact {
		t.stale++
		return ""
	}
	after := before.Finding
	trail.Place(before.anchor, &after)
	sameText := codeOf(before.Finding) == codeOf(after)
	switch {
	case sameText && unchanged && after.Path == before.change.to && after.StartLine == before.StartLine+shift:
		t.followed++
		return ""
	case sameText && unchanged && after.Path == before.change.to && after.Symbol == before.Symbol && symbolAt(after, before.StartLine+shift) != before.Symbol:
		t.disputed++
		return "disputed"
	case sameText && !unchanged:
		t.relocated++
		return "relocated"
	}
	t.misplaced++
	return misplaced
}

func symbolAt(f finding.Finding, line int) string {
	source := f.Definition.Source
	return source.Enclosing(source.TrimmedLine(line)).Label()
}

func codeOf(f finding.Finding) string {
	return layout.ReplaceAllString(f.Document.Text[f.Range.Start:f.Range.End], "")
}

func (t tally) String() string {
	unchanged := t.followed + t.lost + t.disputed
	return fmt.Sprintf("unchanged %d: followed %d (%.2f%%), stale %d, disputed %d; touched %d: stale %d, moved or reformatted %d; misplaced %d",
		unchanged, t.followed, 100*float64(t.followed)/float64(max(1, unchanged)), t.lost, t.disputed, t.stale+t.relocated, t.stale, t.relocated, t.misplaced)
}
