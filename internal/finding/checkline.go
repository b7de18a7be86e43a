package finding

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
)

const maxClipRunes = 64

var (
	decorator     = regexp.MustCompile(`(?m)^\s*(@[\w.]+)`)
	plainWrappers = []string{"@staticmethod", "@classmethod", "@property", "@overload", "@abstractmethod", "@override", "@final", "@dataclass"}
)

// checkLine returns the likeliest way for this finding to be wrong, or "" if it knows of none in particular.
func (x *examination) checkLine() string {
	switch f := x.finding; {
	case f.State == Stale:
		return x.aboutStale()
	case f.Severity != "":
		// A review is about lines, so what guards them comes before who overrides them.
		return cmp.Or(x.aboutConditions(), x.aboutRival(buildTwin), x.aboutUse())
	case x.subject.Kind.Prose():
		return x.aboutVersion()
	case f.Basis == xref.ByName:
		return cmp.Or(x.aboutRival(namesake), x.aboutRole())
	}
	return cmp.Or(x.aboutRival(overload), x.aboutRole(), x.aboutRival(deprecatedCopy), x.aboutDecorator(), x.aboutConditions(), x.aboutUse())
}

func (x *examination) aboutStale() string {
	f := x.finding
	switch {
	case f.Document == nil:
		return fmt.Sprintf("See whether %s was deleted or is on another branch; else ask again.", f.Path)
	case x.subject.Kind == syntax.Window:
		return fmt.Sprintf("Ask again: `%s` was at this place, but cannot be vouched for.", clip(f.Quote))
	}
	return fmt.Sprintf("Read %s again (lines %d-%d), then confirm or reject it.", f.Symbol, f.StartLine, f.EndLine)
}

// aboutRival speaks of the first rival, if that is no weaker than weakest.
func (x *examination) aboutRival(weakest string) string {
	if len(x.contenders) == 0 {
		return ""
	}
	rival := x.contenders[0]
	for _, relation := range relations {
		if relation == rival.relation {
			return x.describe(rival)
		}
		if relation == weakest {
			break
		}
	}
	return ""
}

func (x *examination) describe(rival contender) string {
	subject, name := x.subject, x.nameOf(rival.Definition)
	line, _ := rival.Lines()
	others := ""
	if more := x.count(rival.relation) - 1; more > 0 && x.crowded {
		others = fmt.Sprintf(" (and at least %d more)", more)
	} else if more > 0 {
		others = fmt.Sprintf(" (and %d more)", more)
	}
	switch rival.relation {
	case redefinition:
		return fmt.Sprintf("Line %d defines %s again, and the last one to run wins.", line, subject.Name)
	case declaration, overridden, generatedCopy: // none of these runs in its place
		return ""
	case implementation:
		if others != "" {
			return fmt.Sprintf("This only declares it: see which body you reach, such as %s%s.", name, others)
		}
		return fmt.Sprintf("This only declares it: the body is %s%s.", name, others)
	case delegate:
		return fmt.Sprintf("This only forwards: the work is done in %s.", name)
	case original:
		return fmt.Sprintf("This is a %s: the maintained one is %s.", strings.ReplaceAll(copyRelation(subject), "_", " "), name)
	case override:
		return fmt.Sprintf("%s%s overrides it: see which type your caller has.", name, others)
	case buildTwin:
		if subject.Condition == "" {
			return fmt.Sprintf("Another build uses %s%s: see which is yours.", name, others)
		}
		return fmt.Sprintf("Built only under `%s`; another build uses %s%s.", clip(subject.Condition), name, others)
	case overload:
		return fmt.Sprintf("Line %d%s overloads it as `%s`: match your arguments.", line, others, clip(fromName(rival.Definition)))
	case implementer:
		return fmt.Sprintf("%s%s implements the same method: see which type your caller has.", name, others)
	case namesake:
		return fmt.Sprintf("%s%s has the same name: see which one your caller uses.", name, others)
	}
	return fmt.Sprintf("%s is a %s: see which one your caller imports.", name, strings.ReplaceAll(rival.relation, "_", " "))
}

// nameOf says no more than tells a rival from the subject.
func (x *examination) nameOf(d index.Definition) string {
	line, _ := d.Lines()
	switch {
	case d.Qualified != x.subject.Qualified:
		return d.Label()
	case d.Source == x.subject.Source:
		return fmt.Sprintf("%s at line %d", d.Name, line)
	case path.Dir(d.Source.Path) == path.Dir(x.subject.Source.Path):
		return d.Name + " in " + path.Base(d.Source.Path)
	}
	return d.Name + " in " + d.Source.Path
}

// aboutRole is for code that may not be what runs at all.
func (x *examination) aboutRole() string {
	d := x.subject
	for _, at := range d.Source.ErrorAt {
		if d.Range.Start <= at && at < d.Signature.End {
			return fmt.Sprintf("The parser met a syntax error at line %d, so the signature may be misread.", d.Source.Line(at))
		}
	}
	switch {
	case d.Declaration && d.Kind.Callable():
		return fmt.Sprintf("%s has no body of its own here, and none was found nearby: look for what provides it.", d.Label())
	case d.Deprecated:
		return fmt.Sprintf("%s is marked deprecated: see what replaces it.", d.Label())
	case d.IsTest():
		return fmt.Sprintf("%s is test code: the implementation is more likely in what it calls.", d.Label())
	case d.Source.Role == index.RoleGenerated:
		return fmt.Sprintf("%s is generated: a change belongs in its source.", path.Base(d.Source.Path))
	case d.Source.Role == index.RoleVendored:
		return fmt.Sprintf("%s is vendored: see that your build uses this copy.", path.Dir(d.Source.Path))
	case d.Source.Role == index.RoleExample:
		return fmt.Sprintf("%s is among the examples, so the product may not use it.", d.Label())
	case d.Condition != "":
		return fmt.Sprintf("Built only under `%s`: see that this holds for your build.", clip(d.Condition))
	}
	return ""
}

// aboutUse speaks only when every use was read.
func (x *examination) aboutUse() string {
	switch x.calls {
	case 0:
		return fmt.Sprintf("Nothing else here uses %s: it is called from outside, indirectly, or never.", x.subject.Name)
	case 1:
		caller := x.finding.Callers[0]
		if caller.Basis == xref.ByName {
			return fmt.Sprintf("No use of it is certain: see whether %s:%d means this %s.", caller.Path, caller.StartLine, x.subject.Name)
		}
		return fmt.Sprintf("Its only use is at %s:%d: see that your case gets there.", caller.Path, caller.StartLine)
	}
	return ""
}

// aboutDecorator leaves out the languages whose annotations only describe.
func (x *examination) aboutDecorator() string {
	if !x.subject.Source.Lang().Decorators {
		return ""
	}
	for _, match := range decorator.FindAllStringSubmatch(beforeName(x.subject), -1) {
		if !slices.Contains(plainWrappers, match[1]) && !isAccessor(x.subject) {
			return fmt.Sprintf("`%s` wraps it, so callers may get another signature or behaviour.", clip(match[1]))
		}
	}
	return ""
}

// clip returns code on one line, short enough for a sentence.
func clip(code string) string {
	code = strings.Trim(strings.Join(strings.Fields(code), " "), "{}:; ")
	if runes := []rune(code); len(runes) > maxClipRunes {
		return string(runes[:maxClipRunes]) + "…"
	}
	return code
}

// fromName returns a signature without what stands before the name.
func fromName(d index.Definition) string {
	head := d.Head()
	return head[max(0, strings.Index(head, d.Name+"(")):]
}
