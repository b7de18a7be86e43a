package lower

import (
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/lang"
)

// An outlineBuilder serves any language that has no front end of its own. The
// outline gives the declarations and scopes, and the tokens give names, calls
// and simple assignments.
type outlineBuilder struct {
	*builder
	symbols []syntax.Symbol
	// scopes holds the scope inside each symbol, and declaredAt the offsets of the declared names.
	scopes     []*facts.Scope
	declaredAt map[int]bool
	// bare is the code without its comments and strings.
	bare string
}

func lowerOutline(b *builder) error {
	source, err := b.outline()
	if err != nil {
		return err
	}
	bare := []byte(b.code)
	for region := range b.language.Scan(b.code) {
		lang.Blank(bare[region.Start:region.End])
	}
	o := &outlineBuilder{builder: b, declaredAt: map[int]bool{}, bare: string(bare)}
	if !source.AsText {
		o.symbols = source.Symbols
	}
	for _, symbol := range o.symbols {
		o.scopes = append(o.scopes, o.symbol(symbol))
	}
	o.tokens()
	if _, returned, ok := strings.Cut(o.bare, "\nreturn "); ok && b.language.Imports == lang.LuaImports {
		if table := b.file.Top.Named(strings.TrimSpace(returned)); len(table) > 0 {
			b.file.Module.Members = b.membersOf(table[0])
		}
	}
	return nil
}

// symbol declares one, and returns the scope inside it.
func (o *outlineBuilder) symbol(s syntax.Symbol) *facts.Scope {
	if o.scope = o.file.Top; s.Parent >= 0 {
		o.scope = o.scopes[s.Parent]
	}
	if s.Kind.Prose() || s.NameAt.End <= s.NameAt.Start {
		return o.scope
	}
	o.declaredAt[s.NameAt.End] = true
	at := max(s.NameAt.Start, s.NameAt.End-len(s.Name))
	isLocal := strings.HasPrefix(o.code[s.Range.Start:], "local ")
	if o.language.Name == "terraform" && s.Parent < 0 {
		s.Owner = strings.TrimSuffix(strings.TrimSuffix(s.Qualified, s.Name), ".") // var, module or a resource's type
	}
	if s.Owner != "" && (s.Parent < 0 || o.symbols[s.Parent].Name != s.Owner) { // declared outside its owner, as Lua's M.f is
		owner := o.declared(s.Owner)
		if owner == nil {
			owner = o.declareIn(o.scope, s.Owner, max(0, strings.Index(o.bare, s.Owner)), facts.Variable, s.NameAt)
			owner.Flags = facts.Private
		}
		o.scope = o.membersOf(owner)
	}
	switch s.Kind {
	case syntax.Function, syntax.Method, syntax.Macro:
		d := o.declareIn(o.scope, s.Name, at, facts.Function, s.Range)
		d.Flags = flagIf(isLocal, facts.Private) | flagIf(s.Test, facts.Test)
		if o.isPrototype(s) {
			d.Flags |= facts.Prototype
		} else if s.Declaration && d.Owner() != nil {
			d.Flags |= facts.Abstract
		}
		d.Params = []*decl{{Kind: facts.Param, Flags: facts.Variadic, Scope: o.scope}}
		return o.open(facts.FunctionScope, d)
	case syntax.Constant, syntax.Variable:
		o.declareIn(o.scope, s.Name, at, facts.Variable, s.Range).Flags = flagIf(isLocal, facts.Private)
		return o.scope
	}
	d := o.declareIn(o.scope, s.Name, at, facts.Class, s.Range)
	if s.Kind == syntax.Interface {
		d.Kind = facts.Interface
	}
	d.Flags = facts.Partial | flagIf(s.Test, facts.Test) | flagIf(o.isPrototype(s) || s.Kind == syntax.Impl && o.language.Family == "c", facts.Prototype)
	for _, super := range s.Supers {
		d.Supers = append(d.Supers, &expr{Op: facts.Name, Role: facts.AsType, Name: super, At: at, Scope: o.scope})
	}
	return o.membersOf(d)
}

// isPrototype reports whether a header or a signature only announces what is defined elsewhere.
func (o *outlineBuilder) isPrototype(s syntax.Symbol) bool {
	inInterface := s.Parent >= 0 && o.symbols[s.Parent].Kind == syntax.Interface
	return s.Declaration && !inInterface && (o.language.Family == "c" || o.language.Name == "ocaml")
}

var (
	// keywords holds those of the languages served here, but for the words that are often names too.
	keywords = words.Set(`abstract and begin break case catch class const continue def defmodule defp do done elif else elseif elsif end ensure enum esac
		extends extension false fi final finally fn for foreach func function guard if implements import in interface let local module namespace nil not null
		or override private protected protocol public repeat rescue return static struct switch then throw trait true try unless until use val var when while yield`)
	receivers = words.Set("self this Self static")
	selectors = []string{"?->", "->", "::", "?.", "&.", ".", "\\"}
)

// tokens reads chains such as a.b(c).d from left to right.
func (o *outlineBuilder) tokens() {
	var last *expr      // the chain that ends at lastEnd
	var callers []*expr // for each open bracket, what its closing one ends
	var pending []*decl // the variable, if any, that the present chain is given to
	lastEnd, next, current := 0, 0, -1
	for word, ok := words.Next(o.bare, 0); ok; word, ok = words.Next(o.bare, word.End) {
		for ; next < len(o.symbols) && o.symbols[next].Range.Start <= word.Start; next++ {
			current = next
		}
		for current >= 0 && o.symbols[current].Range.End <= word.Start {
			current = o.symbols[current].Parent
		}
		if o.scope = o.file.Top; current >= 0 {
			o.scope = o.scopes[current]
		}
		for word.End+1 < len(o.bare) && strings.IndexByte(o.language.NameSigns, o.bare[word.End]) >= 0 && words.IsWordByte(o.bare[word.End+1]) {
			rest, _ := words.Next(o.bare, word.End)
			word.End = rest.End
		}
		gap := o.bare[lastEnd:word.Start]
		for _, sign := range gap {
			switch {
			case sign == '(':
				callers, last = append(callers, wrap(facts.Call, last)), nil
			case sign == ')' && len(callers) > 0:
				callers, last = callers[:len(callers)-1], callers[len(callers)-1]
			case sign == ']' || sign == '}':
				last = nil
			}
		}
		if end := word.End; end < len(o.bare) && strings.IndexByte(o.language.NameEndings, o.bare[end]) >= 0 && !strings.HasPrefix(o.bare[end+1:], "=") && !strings.HasPrefix(o.bare[end+1:], "->") {
			word.End++ // as in empty?
		}
		inSignature := current >= 0 && o.symbols[current].Kind.Callable() && word.Start > o.symbols[current].NameAt.End && word.End <= o.symbols[current].Signature.End
		var assigned *decl
		last, assigned = o.token(word, gap, last, inSignature)
		if lastEnd = word.End; assigned != nil {
			pending = []*decl{assigned}
		} else if len(pending) > 0 && o.code[word.Start:word.End] != "new" || len(pending) > 0 && last != nil {
			pending = o.give(pending[0], last, word.End)
		}
	}
}

// give makes a chain a variable's value, and returns the variable while the chain goes on.
func (o *outlineBuilder) give(d *decl, chain *expr, end int) []*decl {
	rest := o.bare[end:min(len(o.bare), end+len("?->"))]
	if slices.ContainsFunc(selectors, func(selector string) bool { return strings.HasPrefix(rest, selector) }) {
		return []*decl{d}
	}
	line, _, _ := strings.Cut(o.code[end:], "\n")
	line = strings.TrimRight(line, "; ")
	switch {
	case chain.LastName() == "require" && o.language.Imports == lang.LuaImports:
		if spelt := strings.Trim(line, `("') `); !strings.ContainsAny(spelt, `("')`) {
			d.Kind, d.Type = facts.Import, o.module("/"+spelt)
		}
	case strings.HasPrefix(line, "(") && !strings.Contains(line, ").") && !strings.Contains(line, ")->") && chain.Head() != nil:
		o.assign(d, wrap(facts.Call, chain), end)
	case line == "" || chain != nil && chain.Op == facts.Instance && !strings.Contains(line, ")."):
		o.assign(d, chain, end)
	}
	return nil
}

// token returns the chain that ends with a word, and the variable that the word assigns, if it does.
func (o *outlineBuilder) token(word words.Word, gap string, last *expr, inSignature bool) (*expr, *decl) {
	name, after := o.bare[word.Start:word.End], strings.TrimLeft(o.bare[word.End:min(len(o.bare), word.End+8)], " ")
	sign := strings.TrimRight(gap, " \n\t$")
	isMember := slices.ContainsFunc(selectors, func(selector string) bool { return strings.HasSuffix(sign, selector) }) && !strings.HasSuffix(sign, "..") && !strings.HasSuffix(gap, " ") ||
		o.language.Imports == lang.LuaImports && strings.HasSuffix(gap, ":")
	isAssigned := strings.HasPrefix(after, "=") && !strings.ContainsAny(after[1:min(2, len(after))], "=>~")
	var e *expr
	switch {
	case unicode.IsDigit(rune(name[0])) || o.declaredAt[word.End] && !isAssigned:
		return nil, nil
	case strings.HasSuffix(sign, `\`): // a PHP namespace, which the outline does not nest
		e = o.use(facts.Name, nil, name, word.Start)
	case o.language.Name == "objective-c" && !inSignature && strings.IndexAny(after, ":]") == 0 && strings.Trim(sign, "]") == "": // [receiver message]
		e = o.use(facts.Member, last, name, word.Start)
		e.Call = &expr{Op: facts.Call}
	case isMember && name == "new":
		if head := last.Head(); head != nil {
			head.Call = &expr{Op: facts.Call}
		}
		return instanceOf(last), nil
	case isMember:
		e = o.use(facts.Member, last, name, word.Start)
	case receivers[name] || name == "super" || name == "parent":
		self := &expr{Op: facts.Super, Decl: o.enclosingType()}
		if receivers[name] {
			self.Op = facts.Self
		}
		return self, nil
	case keywords[name] || name == "new" || strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "::") && !inSignature && o.language.Imports != lang.LuaImports:
		return nil, nil
	case inSignature && !unicode.IsUpper(rune(name[0])) && !strings.HasPrefix(after, "("):
		d := o.declareIn(o.scope, name, word.Start, facts.Param, syntax.Span{Start: word.Start, End: word.End})
		if d.Type = last; strings.HasPrefix(after, ":") {
			typ, _ := words.Next(o.bare, word.End)
			d.Type = &expr{Op: facts.Name, Role: facts.AsType, Name: o.bare[typ.Start:typ.End], At: typ.Start, Scope: o.scope}
		} else if strings.Contains(gap, ",") {
			d.Type = nil
		}
		return nil, nil
	case isAssigned:
		d := o.declared(name)
		if d == nil || d.Kind == facts.Function || d.Scope.Kind == facts.SharedScope && o.scope != d.Scope && d.Members == nil {
			d = o.declareIn(o.scope, name, word.Start, facts.Variable, syntax.Span{Start: word.Start, End: word.End})
			d.Flags = facts.Private
		}
		return nil, d
	default:
		e = o.use(facts.Name, nil, name, word.Start)
	}
	// Where brackets are optional, any name that is no variable may be a call.
	bracketless := o.language.Name == "ruby" || o.language.Name == "elixir" || o.language.Name == "bash"
	if d := o.declared(name); strings.HasPrefix(after, "(") || bracketless && !unicode.IsUpper(rune(name[0])) && (isMember || d == nil || d.Kind == facts.Function) {
		e.Call = &expr{Op: facts.Call}
	}
	return e, nil
}

func (o *outlineBuilder) enclosingType() *decl {
	for scope := o.scope; scope != nil; scope = scope.Parent {
		if scope.Kind == facts.MemberScope {
			return scope.Owner
		}
	}
	return nil
}
