package workspace

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Spelling returns the path of the one file whose name reads like path, or else
// path. JSON cannot carry bytes that are not UTF-8, and neither a model nor a
// keyboard keeps an accent apart from its letter, as macOS may.
func (s *Snapshot) Spelling(path string) string {
	if _, exact := s.Lookup(path); exact || !strings.ContainsFunc(path, func(r rune) bool { return r > unicode.MaxASCII }) {
		return path
	}
	var alike []string
	wanted := asRead(path)
	for _, file := range s.Files() {
		if asRead(file.Path) == wanted {
			alike = append(alike, file.Path)
		}
	}
	if len(alike) != 1 {
		return path
	}
	return alike[0]
}

func asRead(path string) string { return norm.NFC.String(Printable(path)) }
