package render

import (
	"fmt"
	"strings"

	"isolate-ls/internal/history"
	"isolate-ls/internal/result"
)

const maxSubjectWidth = 120

// commitLines has a line for each commit of a history.
func commitLines(res *result.Result) (lines []string) {
	for _, commit := range res.Commits {
		lines = append(lines, OneLine(fmt.Sprintf("%s %s %s%s", commit.ShortID(), commit.Day(), Shorten(commit.Subject, maxSubjectWidth), changeNote(commit))))
	}
	return lines
}

// changeNote is empty for the usual change, an edit.
func changeNote(commit history.Commit) string {
	switch commit.Change {
	case history.Edited:
		return ""
	case history.Oldest:
		return " (the oldest in this clone)"
	case history.Added:
		return " (added)"
	}
	return fmt.Sprintf(" (%s from %s)", commit.Change, commit.From)
}

func (s *sheet) history(res *result.Result) {
	s.line(s.Paint(Bold, StatusLabel(res.Status)), Inert(res.Answer), "\n")
	for _, commit := range res.Commits {
		s.line(s.Paint(Yellow, commit.ShortID()), " ", s.Paint(Dim, commit.Day()), " ",
			Shorten(Inert(commit.Subject), maxSubjectWidth), s.Paint(Dim, Inert(changeNote(commit))))
	}
	for line := range strings.Lines(res.Text) {
		text := Inert(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
		if style, isChange := map[byte]Style{'+': Green, '-': Red}[line[0]]; isChange {
			text = s.Paint(style, text)
		}
		s.line(indent, text)
	}
	if len(res.Commits) > 0 {
		s.line()
	}
	s.receipt(res)
}
