package search

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
)

// askingDocuments matches the words by which a query is put to the documents:
// "docs" at either end, "in the manual", "what does the README say about".
var askingDocuments = regexp.MustCompile(`(?i)^(?:the )?` + documentWord + `(?::| (?:on|for|about|of)\b)|^(?:docs|readme) |[ ,(](?:docs|readme)[)?.]*$|` +
	`\b(?:in|from|per|according to|do|does) (?:the|our|its) ` + documentWord + `\b(?: (?:say|says|explain|describe|mention|cover)(?: about)?\b)?|\bdocumented\b| (?:explained|described)\??$`)

const documentWord = `(?:docs|documentation|readme|manual|guide)`

// configurationFiles gives the words by which people speak of a file whose place or
// name is a tool's convention. Any word before the bar is enough to ask for it.
var configurationFiles = []struct{ patterns, topics string }{
	{".github/workflows/* .gitlab-ci.yml .circleci/* .travis.yml azure-pipelines*.yml Jenkinsfile .buildkite/* appveyor.yml bitbucket-pipelines.yml",
		"ci workflow workflows | pipeline job action"},
	{"compose.y*ml compose.*.y*ml docker-compose*.y*ml", "docker compose container containers | service"},
	{"Dockerfile Dockerfile.* *.dockerfile Containerfile", "docker dockerfile container containers | image stage"},
	{"Makefile makefile GNUmakefile *.mk justfile Taskfile.y*ml", "makefile justfile taskfile | make target task"},
	{"package.json", "npm yarn pnpm manifest | package"},
	{"Cargo.toml", "cargo manifest | crate"},
	{"pyproject.toml setup.cfg requirements*.txt Pipfile", "pyproject pip manifest | package"},
	{"pom.xml", "maven pom manifest |"},
	{"*.gradle *.gradle.kts *.versions.toml", "gradle manifest |"},
	{"*.csproj *.fsproj Directory.*.props", "nuget msbuild csproj manifest |"},
	{"go.mod Gemfile *.gemspec composer.json pubspec.yaml mix.exs .tool-versions .nvmrc .python-version rust-toolchain*", "manifest |"},
	{"tsconfig*.json", "tsconfig tsc | typescript compile"},
	{".golangci.* .eslintrc* eslint.config.* ruff.toml .flake8 .pylintrc .rubocop.yml clippy.toml biome.json*", "linter linters | lint"},
	{"Chart.yaml values.yaml kustomization.yaml k8s*/*", "helm kubernetes k8s | chart"},
}

// topicPhrases ask for a sort of file in words that alone would not.
var topicPhrases = []struct {
	topic  string
	phrase *regexp.Regexp
}{
	{"manifest", askingRequirement},
	{"makefile", regexp.MustCompile(`(?i)\bmake (?:targets?|rules?)\b|\b(?:with|using|via) make\b|\bdoes make [\w-]+ (?:do|run)\b`)},
	{"dockerfile", regexp.MustCompile(`(?i)\bbase image\b`)},
}

// askingRequirement matches a question about what the project needs, and not about what one of its releases did.
var askingRequirement = regexp.MustCompile(`(?i)^(?:which|what) (?:\S+ ){0,2}versions? (?:of \S+ )?(?:(?:is|are) (?:required|supported|needed|used|pinned)|do (?:we|you|i)|does (?:it|this|the project))\b|` +
	`^(?:which|what) versions? of \S+$|^(?:what is the |what's the )?(?:minimum|oldest|lowest|required|supported) (?:\S+ ){1,2}versions?\b|\bmsrv\b`)

var topicWords = func() map[string]bool {
	all := map[string]bool{}
	for _, kind := range configurationFiles {
		naming, _, _ := strings.Cut(kind.topics, "|")
		for word := range words.Set(naming) {
			all[word] = true
		}
	}
	delete(all, "manifest") // in a question, that is mostly the code's own
	return all
}()

func isTopic(word string) bool { return topicWords[word] }

// topicsOf returns the words that a file stands for without having them.
func topicsOf(file string) string {
	for _, kind := range configurationFiles {
		for pattern := range strings.FieldsSeq(kind.patterns) {
			tail := len(file)
			for range strings.Count(pattern, "/") + 1 {
				tail = strings.LastIndexByte(file[:max(0, tail)], '/')
			}
			if matches, _ := path.Match(pattern, file[tail+1:]); matches {
				return kind.topics
			}
		}
	}
	return ""
}

func (q *question) namesTopicOf(file string) bool {
	if q.configures(file) {
		return true
	}
	if len(q.topics) == 0 {
		return false
	}
	naming, _, _ := strings.Cut(topicsOf(file), "|")
	return slices.ContainsFunc(strings.Fields(naming), func(word string) bool { return slices.Contains(q.topics, word) })
}

// asksForFile reports whether the query is put to this sort of file, and not to code.
func (q *question) asksForFile(file string, role index.Role) bool {
	if role == index.RoleDocument && q.wantsDocuments {
		return true
	}
	return mayBeConfiguration(role) && q.namesTopicOf(file)
}

// mayBeConfiguration allows for a workflow that is named tests.yml.
func mayBeConfiguration(role index.Role) bool {
	return role == index.RoleData || role == index.RoleSource || role == index.RoleTest
}

// filesOnTopic takes those nearest the root, if there are many.
func (v searcher) filesOnTopic(q *question, scope index.Scope) (files []int) {
	const enough = 12
	for file := 0; len(q.topics)+len(q.tools) > 0 && file < v.FileCount(); file++ {
		if v.IsSearchable(file) && mayBeConfiguration(v.Role(file)) && scope.Contains(v.Path(file)) && q.namesTopicOf(v.Path(file)) {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b int) int { return strings.Count(v.Path(a), "/") - strings.Count(v.Path(b), "/") })
	return files[:min(len(files), enough)]
}
