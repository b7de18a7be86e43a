package syntax

import (
	"slices"
	"strings"
)

// A statement is the stretch of a file that a rule's match begins.
type statement struct {
	Span
	// body is empty if nothing opens one. inside is where other definitions may stand.
	body, inside Span
}

// statement measures the statement that begins with head, within limit.
func (o *outliner) statement(r *rule, head Span, limit int) statement {
	start := head.Start
	bare, indent := o.bare[:limit], o.indentAt(start)
	// brace is the last pair of braces, as a return type or a default may have some too.
	var brace Span
	opener, firstBreak, at, closed := 0, 0, start, false
	for ; at < limit; at = o.next(at) {
		c := bare[at]
		if c == '\n' {
			if firstBreak == 0 {
				firstBreak = at
			}
			next := skipSpace(bare, at)
			closed = closed || !o.IndentOnly && brace.End == skipSpaceBack(bare, at)
			if next == limit || next >= head.End && (r.until == nil && closed || !o.goesOn(r, next, indent)) {
				break
			}
			closed = o.indentAt(next) == indent && (bare[next] == '}' || hasWordPrefix(bare[next:], "end"))
			at = next - 1
		} else if r.until == nil && o.endsAt(at, start, firstBreak) {
			break
		} else if sign := o.openerAt(at); sign == "{" && opener == 0 && (brace.empty() || !o.IndentOnly) {
			brace = Span{at, min(o.next(at), limit)}
		} else if sign != "" && opener == 0 && brace.empty() {
			opener = at
		}
	}
	end := min(at, limit)
	if end < limit && bare[end] == ';' {
		end++
	}
	if r.through != nil {
		if found := r.through.FindStringIndex(bare[start:end]); found != nil {
			end = start + found[1]
		}
	}
	// A comma after it belongs to the list that it is in.
	end = start + max(1, len(strings.TrimRight(bare[start:end], ", \t\n")))
	s := statement{Span: Span{start, end}}
	if firstBreak > 0 && firstBreak < end {
		s.inside = Span{firstBreak, end}
	}
	switch {
	case r.until == nil && opener > 0 && (brace.empty() || bare[opener] != ':'):
		if s.body = (Span{opener, end}); bare[opener] == '[' {
			s.inside = Span{opener + 1, end}
		}
	case r.until == nil && !brace.empty():
		s.body, s.inside = Span{brace.Start, end}, Span{brace.Start + 1, end}
	case o.BareBodies:
		s.body = s.inside
	}
	if s.inside.empty() && r.until == nil && !o.IndentOnly {
		s.inside = Span{lineEnd(bare[:end], start), end} // all of it is in brackets
	}
	if r.kind == Key {
		s.body = Span{}
	}
	return s
}

func (o *outliner) next(at int) int {
	if o.IndentOnly {
		return at + 1
	}
	return o.after(at)
}

// goesOn reports whether the line that starts at an offset is part of a statement with this indentation.
func (o *outliner) goesOn(r *rule, at, indent int) bool {
	own, line := o.indentAt(at), o.code[at:min(len(o.code), at+maxHeadBytes)]
	if r.until != nil {
		return own > indent && r.kind != Key || own >= indent && !r.until.MatchString(line)
	}
	return own > indent || own == indent && r.continues != nil && r.continues.MatchString(line)
}

// endsAt reports whether a statement ends before an offset that is outside its brackets.
func (o *outliner) endsAt(at, start, firstBreak int) bool {
	c := o.bare[at]
	if o.IndentOnly {
		return o.Semicolons && c == ';' && firstBreak == 0 && !strings.Contains(o.bare[start:at], "{")
	}
	// Objective-C allows a semicolon between a method's head and its body.
	return o.Semicolons && c == ';' && (strings.IndexByte("-+", o.bare[start]) < 0 || !strings.HasPrefix(o.bare[skipSpace(o.bare, at+1):], "{")) || at > start && (c == ')' || c == ']' || c == '}')
}

func (o *outliner) openerAt(at int) string {
	found := slices.IndexFunc(o.Opens, func(sign string) bool {
		return o.bare[at] == sign[0] && strings.HasPrefix(o.bare[at:], sign) && (!isWordByte(sign[0]) || at > 0 && isSpace(o.bare[at-1]))
	})
	if found < 0 {
		return ""
	}
	return o.Opens[found]
}
