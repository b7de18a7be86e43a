package redact

import (
	"encoding/csv"
	"path"
	"slices"
	"strings"
)

// headingRows is how far down the headings may stand, below a title or notes.
const headingRows = 8

// maskColumns masks the columns of a table whose headings suggest a credential.
func (r *redactor) maskColumns(filePath string) {
	if extension := strings.ToLower(path.Ext(filePath)); extension != ".csv" && extension != ".tsv" {
		return
	}
	head := r.text[:min(len(r.text), recordReach)]
	separator := slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int {
		return strings.Count(head, string(a)) - strings.Count(head, string(b))
	})
	table := csv.NewReader(strings.NewReader(r.text))
	table.Comma, table.LazyQuotes, table.FieldsPerRecord, table.ReuseRecord = separator, true, -1, true
	weights := map[int]weight{}
	for row := 0; row < headingRows && len(weights) == 0; row++ {
		headings, _ := table.Read() // with none, there is nothing to mask
		for column, heading := range headings {
			// A title stands alone in its row.
			if w := weighName(heading); w != none && len(headings) > 1 && headings[1] != "" || w == strong && len(words(heading)) == 1 {
				weights[column] = w
			}
		}
	}
	for len(weights) > 0 {
		at := int(table.InputOffset())
		row, err := table.Read()
		if err != nil {
			return
		}
		for column, cell := range row {
			// A cell's own quotes are doubled in the text.
			for piece := range strings.SplitSeq(cell, `"`) {
				at += max(0, strings.Index(r.text[at:table.InputOffset()], piece))
				end := min(at+len(piece), int(table.InputOffset()))
				if w := weights[column]; w != none && w+weighValue(strings.TrimSpace(cell)) >= enough {
					r.mask(at, end)
				}
				at = end
			}
		}
	}
}
