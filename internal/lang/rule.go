package lang

// Layout lets a language be outlined without a grammar. A statement that a rule
// matches is a definition. It runs over its brackets and over the lines that
// are indented more than its first.
type Layout struct {
	Rules []Rule
	// Opens lists the signs that open a body. A function with none is only
	// declared, unless BareBodies is set.
	Opens      []string
	BareBodies bool
	// Semicolons says that one ends a statement.
	Semicolons bool
	// IndentOnly says that brackets mean nothing, and AtMargin that a top-level
	// definition starts in the first column.
	IndentOnly, AtMargin bool
	// Continues matches a line that goes on with a statement although it is not
	// indented, such as "end".
	Continues string
	// Attribute matches a decorator, up to any brackets that follow it.
	Attribute string
}

// Rule is one form of definition. The first that matches counts.
type Rule struct {
	// Kind is named as in a query, or is Skip or Enter.
	Kind string
	// Pattern is a regular expression for the start of a statement, without its
	// comments. Its groups are those of a query (name, title, owner, super), and
	// word for a name whose dots qualify nothing.
	Pattern string
	// In says where it counts. Without it, that is anywhere outside functions.
	In Scope
	// Continues replaces the layout's.
	Continues string
	// Until matches the next line that is no part of the definition, which then
	// does not end by its indentation. Through matches its end, if that comes sooner.
	Until, Through string
	// Leaf says that nothing is defined inside it.
	Leaf              bool
	Test, Declaration bool
}

// The kinds of rule that define nothing.
const (
	Skip  = "skip"  // the whole statement is passed over
	Enter = "enter" // its first line is
)

// Scope is a set of places where a statement can stand.
type Scope uint8

// The scopes.
const (
	InFile Scope = 1 << iota // or in a module
	InType
	InFunction
	Anywhere = InFile | InType | InFunction
)

// The pieces that several patterns share.
const (
	name = `(?<name>[\pL_$][\pL\pN_$]*)`
	// title is a test's name in quotes.
	title = `(?<title>"[^"\n]+"|'[^'\n]+')`
	// generics goes three levels deep.
	generics = `(?:<(?:[^<>;{}]|<(?:[^<>;{}]|<[^<>;{}]*>)*>)*>)?`
	// typeName is a type as it stands before a name in C's descendants.
	typeName = `[\w$.]+` + generics + `[?*\[\],]*`
	// modifiers is whatever words stand before a keyword.
	modifiers = `(?:[a-z]+(?:\(\w+\))? +)*?`
	// statementWord starts what looks like a declaration, but is none.
	statementWord = `(?:if|else|for|foreach|while|do|switch|case|try|catch|return|throw|new|await|assert|yield|import|export|using)\b`
)

// skipRest keeps the inside of any other statement from being read as definitions.
var skipRest = Rule{Kind: Skip, Pattern: `.`}

// braced is the layout of a language whose bodies are in braces.
func braced(attribute string, rules ...Rule) Layout {
	return Layout{Rules: rules, Opens: list("{"), Semicolons: true, Continues: `\{|where\b`, Attribute: attribute}
}

func (l Layout) opening(signs string) Layout {
	l.Opens = list(signs)
	return l
}

// keyword is the rule for a name that follows one of some words.
func keyword(kind, words string) Rule {
	return Rule{Kind: kind, Pattern: modifiers + `(?:` + words + `) +` + name}
}
