package workspace

import "strings"

// A segment is the part of a glob between two slashes.
type segment struct {
	atoms    []atom
	anyDepth bool // "**": any number of folders, or none
}

// An atom is a star, or else matches one byte: any of class, or just literal.
type atom struct {
	class   *byteSet
	literal byte
	star    bool
}

type byteSet [4]uint64

func (s *byteSet) add(b byte)      { s[b/64] |= 1 << (b % 64) }
func (s *byteSet) has(b byte) bool { return s[b/64]&(1<<(b%64)) != 0 }

func (s *byteSet) addWhere(member func(byte) bool) {
	for b := range 256 {
		if member(byte(b)) {
			s.add(byte(b))
		}
	}
}

var anyByte = &byteSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

// parseGlob compiles git's wildmatch syntax, and reports false for a malformed
// glob, which in git matches nothing.
func parseGlob(glob string, foldCase bool) ([]segment, bool) {
	var segments []segment
	var atoms []atom
	for glob != "" {
		first := glob[0]
		glob = glob[1:]
		switch first {
		case '/':
			segments, atoms = append(segments, newSegment(atoms)), nil
		case '*':
			atoms = append(atoms, atom{star: true})
		case '?':
			atoms = append(atoms, atom{class: anyByte})
		case '[':
			class, rest, ok := parseClass(glob, foldCase)
			if !ok {
				return nil, false
			}
			atoms, glob = append(atoms, atom{class: class}), rest
		case '\\':
			if glob == "" {
				return nil, false
			}
			if glob[0] == '/' {
				segments, atoms = appendAtLeastOne(segments, newSegment(atoms)), nil
			} else {
				atoms = append(atoms, atom{literal: glob[0]})
			}
			glob = glob[1:]
		default:
			if foldCase {
				first = toLower(first)
			}
			atoms = append(atoms, atom{literal: first})
		}
	}
	return appendAtLeastOne(segments, newSegment(atoms)), true
}

func newSegment(atoms []atom) segment {
	for _, a := range atoms {
		if !a.star {
			return segment{atoms: atoms}
		}
	}
	return segment{atoms: atoms, anyDepth: len(atoms) > 1}
}

// appendAtLeastOne appends a segment where "**" cannot stand for nothing:
// "a/**" matches what is in a, and not a itself.
func appendAtLeastOne(segments []segment, s segment) []segment {
	if s.anyDepth {
		segments = append(segments, segment{atoms: s.atoms})
	}
	return append(segments, s)
}

var namedClasses = map[string]func(byte) bool{
	"alnum":  isAlnum,
	"alpha":  isLetter,
	"blank":  func(b byte) bool { return b == ' ' || b == '\t' },
	"cntrl":  func(b byte) bool { return b < ' ' || b == 0x7f },
	"digit":  isDigit,
	"graph":  func(b byte) bool { return ' ' < b && b < 0x7f },
	"lower":  isLower,
	"print":  func(b byte) bool { return ' ' <= b && b < 0x7f },
	"punct":  func(b byte) bool { return ' ' < b && b < 0x7f && !isAlnum(b) },
	"space":  func(b byte) bool { return b == ' ' || b == '\t' || b == '\n' || b == '\r' },
	"upper":  isUpper,
	"xdigit": func(b byte) bool { return isDigit(b) || 'a' <= toLower(b) && toLower(b) <= 'f' },
}

// parseClass reads a bracket expression from just after its "[".
func parseClass(glob string, foldCase bool) (class *byteSet, rest string, ok bool) {
	class = new(byteSet)
	negated := strings.HasPrefix(glob, "!") || strings.HasPrefix(glob, "^")
	if negated {
		glob = glob[1:]
	}
	// Git folds the case of ranges and named classes, but not of single bytes.
	addFolded := func(member func(byte) bool) {
		class.addWhere(func(b byte) bool { return member(b) || foldCase && isLower(b) && member(b-'a'+'A') })
	}
	var previous byte // zero where no range can start
	for first := true; glob != ""; first = false {
		switch name, afterName, named := cutClassName(glob); {
		case glob[0] == ']' && !first:
			if negated {
				*class = byteSet{^class[0], ^class[1], ^class[2], ^class[3]}
			}
			return class, glob[1:], true
		case named && namedClasses[name] == nil:
			return nil, "", false
		case named:
			addFolded(namedClasses[name])
			previous, glob = 0, afterName
		case glob[0] == '-' && previous != 0 && len(glob) > 1 && glob[1] != ']':
			var last byte
			last, glob = cutEscapedByte(glob[1:])
			addFolded(func(b byte) bool { return previous <= b && b <= last })
			previous = 0
		default:
			previous, glob = cutEscapedByte(glob)
			class.add(previous)
		}
	}
	return nil, "", false
}

// cutClassName cuts a leading "[:name:]".
func cutClassName(glob string) (name, rest string, ok bool) {
	if glob, ok = strings.CutPrefix(glob, "[:"); !ok {
		return "", "", false
	}
	name, rest, closed := strings.Cut(glob, "]")
	name, ok = strings.CutSuffix(name, ":")
	return name, rest, ok && closed
}

func cutEscapedByte(glob string) (byte, string) {
	if glob[0] == '\\' && len(glob) > 1 {
		return glob[1], glob[2:]
	}
	return glob[0], glob[1:]
}

// matches backs up only to the latest star, so no glob takes exponential time.
func (s *segment) matches(name string) bool {
	atoms := s.atoms
	// Most globs fail on their last byte, as "*.o" does on "main.c".
	if n := len(atoms); n > 0 && name != "" && !atoms[n-1].star && !atoms[n-1].matches(name[len(name)-1]) {
		return false
	}
	next, star, resume := 0, -1, 0
	for at := 0; at < len(name); {
		switch {
		case next < len(atoms) && atoms[next].star:
			star, resume = next, at
			next++
		case next < len(atoms) && atoms[next].matches(name[at]):
			next++
			at++
		case star >= 0:
			resume++
			next, at = star+1, resume
		default:
			return false
		}
	}
	for next < len(atoms) && atoms[next].star {
		next++
	}
	return next == len(atoms)
}

func (a atom) matches(b byte) bool {
	if a.class != nil {
		return a.class.has(b)
	}
	return a.literal == b
}

// matchPath is the same search one level up, with names for bytes and "**"
// for the star.
func matchPath(segments []segment, path string) bool {
	next, star, resume := 0, -1, ""
	for path != "" {
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case next < len(segments) && segments[next].anyDepth:
			star, resume = next, path
			next++
		case next < len(segments) && segments[next].matches(name):
			next, path = next+1, rest
		case star >= 0:
			_, resume, _ = strings.Cut(resume, "/")
			next, path = star+1, resume
		default:
			return false
		}
	}
	for next < len(segments) && segments[next].anyDepth {
		next++
	}
	return next == len(segments)
}
