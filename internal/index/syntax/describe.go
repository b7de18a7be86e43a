package syntax

import (
	"slices"
	"strings"

	"isolate-ls/internal/lang"
)

const maxSignatureBytes = 1000

// describe fills in a symbol's signature, doc and flags. Its parent must have
// been described before it.
func (a *assembler) describe(i int) {
	s, body := &a.symbols[i], a.sources[i].body
	body.End = min(body.End, s.Range.End) // which leaves out trailing comments
	if body.empty() {
		body = Span{}
	}
	s.Signature = a.signature(s, body, a.sources[i].bodiless)
	s.Doc = a.doc(s, body)
	if s.Doc.empty() && a.isAlias(s.Parent, a.sources[i]) {
		s.Doc = a.symbols[s.Parent].Doc
	}
	if s.Kind.Callable() && (body.empty() && !a.sources[i].bodiless || !body.empty() && a.isStub(body)) {
		s.Declaration = true
	}
	s.Deprecated = saysDeprecated(s.Doc.of(a.text))
	s.Test = s.Test || isTest(&a.lang.Tests, a.path, s)
	s.Condition = a.found.conditionAt(s.NameAt.Start)
	for _, attribute := range a.attributes.within(Span{s.Range.Start, s.NameAt.Start}) {
		a.applyAttribute(s, attribute)
	}
	if s.Parent >= 0 {
		parent := &a.symbols[s.Parent]
		s.Test = s.Test || parent.Test
		s.Deprecated = s.Deprecated || parent.Deprecated
		if s.Condition == "" {
			s.Condition = parent.Condition
		}
	}
}

// signature runs from after the leading attributes to the body. A definition
// without one shows all of itself if it is a prototype, and else its first line.
func (a *assembler) signature(s *Symbol, body Span, bodiless bool) Span {
	head := Span{a.skipOver(s.Range.Start, a.attributes, a.comments), s.Range.End}
	if head.Start > s.NameAt.Start {
		head.Start = s.Range.Start
	}
	head.End = runeStart(a.text, max(s.NameAt.End, min(head.End, head.Start+maxSignatureBytes)))
	if body.Start >= s.NameAt.End {
		head.End = min(head.End, body.Start)
	} else if !s.Kind.Callable() || bodiless {
		head.End = lineEnd(a.text[:head.End], s.NameAt.End)
	}
	for {
		tail := strings.TrimRight(a.text[s.NameAt.End:head.End], " \t\n{[(=:;,\\")
		head.End = s.NameAt.End + len(strings.TrimSuffix(tail, " =>"))
		comment, ok := a.comments.endingAt(head.End)
		if !ok || comment.Start < s.NameAt.End {
			return head
		}
		head.End = comment.Start
	}
}

// skipOver returns the first offset from at that is neither white space nor in
// one of the sets.
func (a *assembler) skipOver(at int, sets ...spanSet) int {
	for before := -1; at != before; {
		at = skipSpace(a.text, at)
		before = at
		for _, set := range sets {
			if span, ok := set.startingAt(at); ok {
				at = span.End
			}
		}
	}
	return at
}

func (a *assembler) doc(s *Symbol, body Span) Span {
	if !body.empty() {
		at := body.Start
		if hasWordPrefix(body.of(a.text), "do") {
			at += len("do")
		}
		if docstring, ok := a.docstrings.startingAt(a.skipOver(at, a.comments)); ok && s.Range.contains(docstring) {
			return docstring
		}
	}
	if above := a.commentAbove(s.Range.Start); !above.empty() {
		return above
	}
	return a.commentAbove(s.Signature.Start)
}

// commentAbove returns the run of comments that ends on the line before at.
// Only a comment marked as documentation may stand a blank line away.
func (a *assembler) commentAbove(at int) Span {
	var doc Span
	for {
		end := skipSpaceBack(a.text, at)
		comment, ok := a.comments.endingAt(end)
		if !ok || !startsLine(a.text, comment.Start) || strings.HasPrefix(comment.of(a.text), "#!") {
			return doc
		}
		gap := strings.Count(a.text[end:at], "\n")
		if gap > 2 || gap == 2 && (!doc.empty() || comment.Start == 0 || !strings.HasPrefix(comment.of(a.text), "/**")) {
			return doc
		}
		doc, at = Span{comment.Start, max(doc.End, comment.End)}, comment.Start
	}
}

// isStub reports whether a body is only a docstring or starts with a placeholder.
func (a *assembler) isStub(body Span) bool {
	if len(a.lang.Stubs) == 0 {
		return false
	}
	at := body.Start
	if a.text[at] == '{' {
		at++
	} else if strings.HasPrefix(a.text[at:], "=>") && a.lang.Grammar == nil {
		at += len("=>")
	}
	at = a.skipOver(at, a.docstrings, a.comments)
	return at >= body.End ||
		slices.ContainsFunc(a.lang.Stubs, func(stub string) bool { return hasWordPrefix(a.text[at:body.End], stub) })
}

func saysDeprecated(doc string) bool {
	if !strings.Contains(doc, "eprecated") && !strings.Contains(doc, "EPRECATED") {
		return false
	}
	margin := len(doc)
	for line := range strings.Lines(doc[lineEnd(doc, 0):]) {
		if indent := skipSpace(line, 0); indent < len(line) {
			margin = min(margin, indent)
		}
	}
	for line := range strings.Lines(doc) {
		if indent := skipSpace(line, 0); indent > margin && strings.HasPrefix(line[indent:], ".. ") {
			continue // an indented directive is about one parameter
		}
		line = strings.TrimLeft(line, " \t/*#-\"'.")
		for _, mark := range [...]string{"Deprecated:", "Deprecated.", "DEPRECATED", "deprecated::", `\deprecated`} {
			if strings.HasPrefix(line, mark) {
				return true
			}
		}
	}
	return strings.Contains(doc, "@deprecated")
}

func (a *assembler) applyAttribute(s *Symbol, attribute Span) {
	written := attribute.of(a.text)
	bare := strings.TrimLeft(written, "#@[")
	head := bare[:strings.IndexAny(bare+" ", " ,=\n")]
	name := typeName(head, Span{0, len(head)}).of(head)
	// C# and PHP list several attributes in one pair of brackets.
	listed := func(name string) bool { return strings.HasSuffix(written, ", "+name+"]") }
	switch lower := strings.ToLower(name); {
	case strings.Contains(lower, "deprecated"), lower == "obsolete":
		s.Deprecated = true
	case name == "available" || name == "__attribute__" || name == "__declspec":
		s.Deprecated = s.Deprecated || strings.Contains(written, "deprecated")
	case name == "cfg":
		s.Condition = oneLine(written)
		s.Test = s.Test || strings.HasPrefix(bare, "cfg(test)") || strings.HasPrefix(bare, "cfg(all(test,")
	case slices.Contains(a.lang.Tests.Attributes, name), slices.ContainsFunc(a.lang.Tests.Attributes, listed):
		s.Test = true
	}
}

func isTest(c *lang.Tests, path string, s *Symbol) bool {
	if slices.ContainsFunc(s.Supers, func(super string) bool { return slices.Contains(c.Supers, super) }) {
		return true
	}
	return (s.Kind.Callable() || s.Kind == Class) &&
		slices.ContainsFunc(c.Prefixes, func(prefix string) bool { return strings.HasPrefix(s.Name, prefix) }) &&
		slices.ContainsFunc(c.Files, func(part string) bool { return strings.Contains(baseName(path), part) })
}
