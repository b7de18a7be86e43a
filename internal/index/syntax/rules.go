package syntax

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/lang"
)

// maxHeadBytes is how much of a statement a rule sees.
const maxHeadBytes = 500

// A key's own keys are listed if it is at the top, or has more than longKeyLines.
// Deep down, those of one line are listed only in a key that has more than hugeKeyLines.
const longKeyLines, hugeKeyLines = 30, 100

// A layout is a language's Layout with its patterns compiled.
type layout struct {
	*lang.Layout
	rules     []rule
	attribute *regexp.Regexp
}

type rule struct {
	lang.Rule
	kind                               Kind
	pattern, continues, until, through *regexp.Regexp
}

// compileLayout panics at a faulty record, which every fixture's test would show.
func compileLayout(l *lang.Layout) *layout {
	atStart := func(pattern string) *regexp.Regexp {
		if pattern == "" {
			return nil
		}
		return regexp.MustCompile(`^(?:` + pattern + `)`)
	}
	compiled, continues := &layout{Layout: l, attribute: atStart(l.Attribute)}, atStart(l.Continues)
	for _, written := range l.Rules {
		r := rule{Rule: written, pattern: atStart(written.Pattern), continues: cmp.Or(atStart(written.Continues), continues), until: atStart(written.Until)}
		if r.In = cmp.Or(r.In, lang.InFile|lang.InType); r.Through != "" {
			r.through = regexp.MustCompile(r.Through)
		}
		kind, known := kindNamed(r.Kind)
		if r.kind = kind; !known && r.Kind != lang.Skip && r.Kind != lang.Enter {
			panic("a rule has the unknown kind " + r.Kind)
		}
		compiled.rules = append(compiled.rules, r)
	}
	return compiled
}

// An outliner finds definitions by a language's rules, one statement after another.
type outliner struct {
	*layout
	*mask
	found *facts
}

// outlineByRules adds to found what the rules find. If ctx ends, that is incomplete.
func outlineByRules(ctx context.Context, l *lang.Language, text string, found *facts) {
	o := &outliner{layouts[l](), maskOf(&l.Syntax, text), found}
	found.comments = append(found.comments, o.comments...)
	o.block(ctx, Span{0, len(text)}, lang.InFile, 0)
}

func (o *outliner) block(ctx context.Context, block Span, in lang.Scope, depth int) {
	if depth == maxSymbolDepth || !slices.ContainsFunc(o.rules, func(r rule) bool { return r.In&in != 0 }) {
		return
	}
	bare := o.bare[:block.End]
	omitsShortKeys := depth > 1 && strings.Count(block.of(bare), "\n") <= hugeKeyLines
	for at := skipSpace(bare, block.Start); at < block.End && ctx.Err() == nil; at = skipSpace(bare, at) {
		head := o.code[at:min(block.End, at+maxHeadBytes)]
		if end := o.attributeEnd(at, head); end > at && in != lang.InFunction {
			o.found.attributes, at = append(o.found.attributes, Span{at, end}), min(end, block.End)
			continue
		}
		r, groups := o.match(head, in)
		if r == nil || r.Kind == lang.Enter || o.AtMargin && at > 0 && bare[at-1] != '\n' {
			at = lineEnd(bare, at)
			continue
		}
		s := o.statement(r, Span{at, at + slices.Max(append(groups[2:], 0))}, block.End) // up to its name
		at = s.End
		lines := strings.Count(s.of(o.code), "\n") + 1
		if r.Kind == lang.Skip || r.kind == Key && lines == 1 && omitsShortKeys {
			continue
		}
		o.define(r, s, groups)
		if !r.Leaf && (r.kind != Key || depth == 0 || lines > longKeyLines) {
			o.block(ctx, s.inside, scopeInside(r.kind), depth+1)
		}
	}
}

func (o *outliner) attributeEnd(at int, head string) int {
	if o.attribute == nil {
		return at
	}
	written := o.attribute.FindString(head)
	if written == "" {
		return at
	}
	end := o.after(at + len(written) - 1)
	if strings.HasPrefix(o.bare[end:], "(") {
		end = o.after(end)
	}
	return end
}

func (o *outliner) match(head string, in lang.Scope) (*rule, []int) {
	for number := range o.rules {
		if r := &o.rules[number]; r.In&in != 0 {
			if groups := r.pattern.FindStringSubmatchIndex(head); groups != nil {
				return r, groups
			}
		}
	}
	return nil, nil
}

func scopeInside(kind Kind) lang.Scope {
	switch {
	case kind == Module:
		return lang.InFile
	case kind.Callable() || kind.isValue() || kind == Macro:
		return lang.InFunction
	}
	return lang.InType
}

// superName is one of a list of types, with its arguments if they are simple.
var superName = regexp.MustCompile(`([\w.]+)(?:<[^ ]*(?:, [^ ]*)*>|\([^)]*\))?`)

func (o *outliner) define(r *rule, s statement, groups []int) {
	d := definition{kind: r.kind, span: s.Span, body: s.body, test: r.Test, declaration: r.Declaration, bodiless: o.BareBodies || r.Test}
	for number, group := range r.pattern.SubexpNames() {
		if group == "" || groups[2*number] < 0 {
			continue
		}
		span := trim(o.code, Span{s.Start + groups[2*number], runeStart(o.code, s.Start+groups[2*number+1])})
		if written := span.of(o.code); r.kind != Key && strings.HasPrefix(written, "[") && strings.HasSuffix(written, "]") {
			span = Span{span.Start + 1, span.End - 1} // SQL Server's quotes
		}
		switch group {
		case "owner":
			d.owner = span
		case "super":
			for _, found := range superName.FindAllStringSubmatchIndex(span.of(o.code), -1) {
				if super := (Span{span.Start + found[2], span.Start + found[3]}); !superLinks[super.of(o.code)] {
					o.found.supers = append(o.found.supers, super)
				}
			}
		default:
			d.name, d.titled, d.whole = span, group == "title", group == "word"
		}
	}
	if d.span.contains(d.name) {
		o.found.definitions = append(o.found.definitions, d)
	}
}

var superLinks = words("extends implements with")

// recoverDefinitions mends by the rules what a grammar made of a file with
// errors. It adds the definitions that were lost, and gives their true ends to
// those that hold an error.
func recoverDefinitions(ctx context.Context, l *lang.Language, text string, found *facts) {
	var byRules facts
	outlineByRules(ctx, l, text, &byRules)
	parsed := map[int][]int{} // by the end of the name
	for at, d := range found.definitions {
		parsed[d.name.End] = append(parsed[d.name.End], at)
	}
	for _, d := range byRules.definitions {
		same := parsed[d.name.End]
		if same == nil {
			found.definitions = append(found.definitions, d)
		}
		for _, at := range same {
			known := &found.definitions[at]
			both := Span{d.span.Start, max(d.span.End, known.span.End)}
			if slices.ContainsFunc(found.errors, func(offset int) bool { return both.contains(Span{offset, offset}) }) && !known.kind.isValue() {
				known.span, known.body = d.span, cmp.Or(d.body, known.body)
			}
		}
	}
	found.comments, found.attributes = append(found.comments, byRules.comments...), append(found.attributes, byRules.attributes...)
}
