package redact

import (
	"encoding/csv"
	"path"
	"strings"
)

var separators = map[string]rune{".csv": ',', ".tsv": '\t'}

// maskColumns masks the columns of a table whose headings suggest a credential.
func (r *redactor) maskColumns(filePath string) {
	separator := separators[strings.ToLower(path.Ext(filePath))]
	if separator == 0 {
		return
	}
	if heading := r.restOfLine(0); strings.Count(heading, ";") > strings.Count(heading, string(separator)) {
		separator = ';' // as a spreadsheet saves it where the comma is the decimal mark
	}
	table := csv.NewReader(strings.NewReader(r.text))
	table.Comma, table.LazyQuotes, table.FieldsPerRecord, table.ReuseRecord = separator, true, -1, true
	headings, _ := table.Read() // with none, there is nothing to mask
	weights := map[int]weight{}
	for column, heading := range headings {
		if w := weighName(heading); w != none {
			weights[column] = w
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
				if w := weights[column]; w != none && w+weighValue(cell) >= enough {
					r.mask(at, end)
				}
				at = end
			}
		}
	}
}
