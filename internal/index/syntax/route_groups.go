package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// maxGroupSteps bounds the walk from a route to its outermost router, which may be mounted on itself.
const maxGroupSteps = 200

var (
	// A grouping call returns a router with a prefix, or gives one to the routes inside it.
	groupingWords = words("group grouped mapgroup party prefix pathprefix basepath scope namespace")
	// A mounting call gives a prefix to the router that is its argument.
	mountingWords = words("use route mount nest register include_router register_blueprint")
	prefixKey     = regexp.MustCompile(`(?:\b|_)prefix["']? *(?::|=>?) *$`)
	assignment    = regexp.MustCompile(`([\w$]+)(?: *: *[\w.<>]+)? *:?= *(?:new +)?$`)
	firstArgument = regexp.MustCompile(`^\(\s*([\w$]+)\s*,`)
	lastArgument  = regexp.MustCompile(`,\s*([\w$]+)(?:\.routes\(\))?[\s,]*\)$`)
)

// A routeGroup is a call that gives a prefix to some routes.
type routeGroup struct {
	// at is where the call's name starts.
	at     int
	prefix string
	// block holds the call, and is where its variable means that router.
	block Span
}

// routeGroups holds a file's groups by each way in which a route belongs to one.
type routeGroups struct {
	*mask
	// byBracket has them by the bracket that opens their arguments or their block.
	byBracket map[int]routeGroup
	// returning marks the brackets of the calls whose result is the group.
	returning map[int]bool
	// worded are those with a block from "do" to "end".
	worded            []routeGroup
	assigned, mounted map[string][]routeGroup
}

func groupsIn(m *mask) *routeGroups {
	g := &routeGroups{m, map[int]routeGroup{}, map[int]bool{}, nil, map[string][]routeGroup{}, map[string][]routeGroup{}}
	for _, path := range m.strings {
		g.add(path)
	}
	return g
}

func (g *routeGroups) add(path Span) {
	before, prefix := skipSpaceBack(g.bare, path.Start), unquote(g.code, path).of(g.code)
	if before == 0 || strings.ContainsAny(prefix, " \n\"'*") {
		return
	}
	lead := g.code[max(0, path.Start-len(`_prefix' => `)):path.Start]
	isKeyed := strings.Contains(lead, "prefix") && prefixKey.MatchString(lead)
	arguments, nameEnd := Span{before, path.End}, before
	if isKeyed || g.bare[before-1] == '(' {
		var isCall bool
		if arguments, isCall = g.around(path.Start, '('); !isCall {
			return
		}
		nameEnd = arguments.Start
	}
	group := routeGroup{at: skipWordBack(g.bare, nameEnd), prefix: prefix}
	word := strings.ToLower(g.bare[group.at:nameEnd])
	if !isKeyed && !groupingWords[word] && (!mountingWords[word] || !strings.HasPrefix(prefix, "/")) {
		return
	}
	group.block, _ = g.around(group.at, '{')
	g.byBracket[arguments.Start] = group
	if block := trailingBlock.FindString(g.bare[arguments.End:min(len(g.bare), arguments.End+maxRouteCallBytes)]); block != "" {
		if group.block = blockAt(g.mask, group.at, arguments.End+len(block)-1); strings.HasSuffix(block, "{") {
			g.byBracket[group.block.Start] = group
		} else {
			g.worded = append(g.worded, group)
		}
		return
	}
	switch written := arguments.of(g.bare); {
	case mountingWords[word]:
		router := lastArgument
		if isKeyed {
			router = firstArgument
		}
		if found := router.FindStringSubmatch(written); found != nil {
			g.mounted[found[1]] = append(g.mounted[found[1]], group)
		}
	case !handlerSign.MatchString(written):
		g.returning[arguments.Start] = true
		_, start := g.chainBefore(group.at)
		if name := g.assignedAt(start); name != "" {
			g.assigned[name] = append(g.assigned[name], group)
		} else if word == "prefix" && strings.IndexAny(g.bare[arguments.End:min(len(g.bare), arguments.End+1)], ";\n") == 0 { // router.prefix("/a") changes the router
			name = g.bare[start:skipWord(g.bare, start)]
			g.assigned[name] = append(g.assigned[name], group)
		}
	}
}

func (g *routeGroups) assignedAt(at int) string {
	if found := assignment.FindStringSubmatch(g.bare[max(0, at-maxRouteCallBytes):at]); found != nil {
		return found[1]
	}
	return ""
}

// chainBefore walks back from the name of a call in a.b().c(). It returns the
// nearest call that makes a group, if there is one, and where the chain starts.
func (g *routeGroups) chainBefore(at int) (nearest *routeGroup, start int) {
	start = skipWordBack(g.bare, at)
	for range maxGroupSteps {
		before := g.bare[:skipSpaceBack(g.bare, start)]
		rest := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(before, "."), "->"), "::")
		if len(rest) == len(before) {
			break
		}
		end := skipSpaceBack(g.bare, len(rest))
		if end > 0 && g.bare[end-1] == ')' {
			arguments, _ := g.around(end-1, '(')
			if end = arguments.Start; nearest == nil && g.returning[end] {
				nearest = new(g.byBracket[end])
			}
		}
		start = skipWordBack(g.bare, end)
	}
	return nearest, start
}

// prefixAt returns the prefix of the router whose method is named at an offset.
func (g *routeGroups) prefixAt(at int) (prefix string) {
	var met []int
	for len(g.byBracket) > 0 && len(met) < maxGroupSteps {
		group := g.groupOf(at)
		if group == nil || slices.Contains(met, group.at) {
			break
		}
		prefix, at, met = joinPaths("/"+strings.TrimPrefix(group.prefix, "/"), prefix), group.at, append(met, group.at)
	}
	return prefix
}

func (g *routeGroups) groupOf(at int) *routeGroup {
	chained, start := g.chainBefore(at)
	if chained != nil {
		return chained
	}
	nearest := g.enclosing(at)
	name := g.bare[start:skipWord(g.bare, start)]
	for _, group := range g.assigned[name] {
		if group.at < start && group.block.End > at && (nearest == nil || group.at > nearest.at) {
			nearest = &group
		}
	}
	if nearest != nil {
		return nearest
	}
	// A router that is mounted twice has no one path.
	block, _ := g.around(at, '{')
	mounts := slices.DeleteFunc(slices.Concat(g.mounted[name], g.mounted[g.assignedAt(start)]), func(mount routeGroup) bool {
		return !mount.block.contains(block) && !block.contains(mount.block)
	})
	if len(mounts) == 1 {
		return &mounts[0]
	}
	return nil
}

// enclosing returns the innermost group that has an offset among its arguments or in its block.
func (g *routeGroups) enclosing(at int) (nearest *routeGroup) {
	consider := func(group *routeGroup) {
		if group != nil && (nearest == nil || group.at > nearest.at) {
			nearest = group
		}
	}
	for _, sign := range []byte("({") {
		for pair, ok := g.around(at, sign); ok; pair, ok = g.around(pair.Start, sign) {
			if group, isGroup := g.byBracket[pair.Start]; isGroup {
				consider(&group)
			} else if sign == '(' && strings.HasSuffix(g.bare[:pair.Start], "group") { // prefix("a")->group(…)
				chained, _ := g.chainBefore(pair.Start)
				consider(chained)
			}
		}
	}
	for number, group := range g.worded {
		if group.block.contains(Span{at, at}) {
			consider(&g.worded[number])
		}
	}
	return nearest
}

func joinPaths(prefix, path string) string {
	if prefix == "" {
		return path
	}
	if path = strings.TrimPrefix(path, "/"); path == "" {
		return prefix
	}
	return strings.TrimSuffix(prefix, "/") + "/" + path
}
