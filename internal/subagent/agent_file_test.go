package subagent

import (
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestAgentFilesAsPeopleWriteThem(t *testing.T) {
	for header, want := range map[string]Agent{
		"":                 {Name: "a"},
		"# only a comment": {Name: "a"},
		"name: API Docs\ncolor: red\nmodel: inherit\ntools:":         {Name: "api-docs"},
		"description: Use it when: it's late. Example: x\ntools: *":  {Name: "a", Description: "Use it when: it's late. Example: x"},
		"description: >-\n  Two\n  lines\nmaxTurns: 3\nmax-words: 9": {Name: "a", Description: "Two lines", MaxTurns: 3, MaxWords: 9},
		"tools: []": {Name: "a", Withheld: []string{"search", "grep", "list", "outline", "read", "refs", "history"}},
		"tools: ['search/usages', 'read/readFile', 'edit']":     {Name: "a", Withheld: []string{"search", "grep", "list", "history"}, Ignored: []string{"tool edit"}},
		"disallowedTools: Grep, Write\ntools:\n  - search":      {Name: "a", Withheld: []string{"grep", "history"}},
		"disallowedTools: search":                               {Name: "a", Withheld: []string{"search", "grep", "list", "refs"}},
		"mcp-servers: &a {x: {command: y}}\nmetadata: [*a, *a]": {Name: "a", Ignored: []string{"mcp-servers"}},
	} {
		want.Prompt = "Prompt.\n---\nMore.\n"
		if got, err := ParseAgent("x/a.agent.md", "---\n"+header+"\n---\n\n"+want.Prompt); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", header, got, err)
		}
	}
}

func TestABrokenAgentFileNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"Just prose.":                                        "a.md:1: an agent file starts",
		"---\nname: a\nPrompt.":                              "a.md:1: the front matter is never closed",
		"---\nname: a\n---\n":                                "a.md:4: there is no prompt",
		"---\nname: a\nname: b\n---\nP":                      "a.md:3: the front matter is not YAML",
		"---\n\nname: a\ntop: \"1\n---\nP":                   "a.md:4: the front matter is not YAML",
		"---\nname: a\ntools: {Read: 1}\n---\nP":             "a.md:3: tools must be a list",
		"---\nmaxTurns: 0\n---\nP":                           "a.md:2: maxTurns must be a whole number",
		"---\n- a\n---\nP":                                   "a.md:2: the front matter must be",
		"---\nname: '!!'\n---\nP":                            "a.md:1: the name must",
		"---\n---\n" + strings.Repeat("x", maxPromptRunes+1): "a.md:3: the prompt is over",
	} {
		if _, err := ParseAgent("a.md", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBuiltInPromptsHoldNoFrontMatter(t *testing.T) {
	for _, prompt := range []string{Finder.Prompt, Asker.Prompt, Reviewer.Prompt, Refuter.Prompt, searchesPrompt, pickPrompt} {
		if !strings.HasPrefix(prompt, "You ") || !strings.HasSuffix(prompt, "\n") {
			t.Errorf("a prompt is %q", prompt)
		}
	}
}

// A repository's file must never bring the server down.
func FuzzParseAgent(f *testing.F) {
	f.Add("name: a\ndescription: |\n  b: c\ntools: [Read, 'x']\nhooks: &h {a: !!str b}\n? k\n: *h\n<<: *h")
	placed := regexp.MustCompile(`^a\.md:\d+: `)
	f.Fuzz(func(t *testing.T, header string) {
		if _, err := ParseAgent("a.md", "---\n"+header+"\n---\nPrompt."); err != nil && !placed.MatchString(err.Error()) {
			t.Error(err)
		}
	})
}
