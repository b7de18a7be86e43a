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
	`\b(?:in|from|per|according to|do|does) (?:the|our|its) ` + documentWord + `\b(?: (?:say|says|explain|describe|mention|cover)(?: about)?\b)?|\bdocumented\b`)

const documentWord = `(?:docs|documentation|readme|manual|guide)`

// configurationFiles gives the words by which people speak of a file whose place or
// name is a tool's convention. Any word before the bar is enough to ask for it.
var configurationFiles = []struct{ patterns, topics string }{
	{".github/workflows/* .gitlab-ci.yml .circleci/* .travis.yml azure-pipelines*.yml Jenkinsfile .buildkite/* appveyor.yml bitbucket-pipelines.yml",
		"ci workflow workflows | pipeline job action"},
	{"compose.y*ml compose.*.y*ml docker-compose*.y*ml", "docker compose container containers | service"},
	{"Dockerfile Dockerfile.* *.dockerfile Containerfile", "docker dockerfile container containers | image stage"},
	{"Makefile makefile GNUmakefile *.mk justfile Taskfile.y*ml", "makefile justfile taskfile | make target task"},
	{"package.json", "npm yarn pnpm | script dependency"},
	{"Cargo.toml", "cargo | crate dependency feature"},
	{"pyproject.toml setup.cfg tox.ini requirements*.txt", "pyproject pip poetry tox | dependency"},
	{"Chart.yaml values.yaml kustomization.yaml k8s/*", "helm kubernetes k8s | chart"},
}

var topicWords = func() map[string]bool {
	all := map[string]bool{}
	for _, kind := range configurationFiles {
		naming, _, _ := strings.Cut(kind.topics, "|")
		for word := range words.Set(naming) {
			all[word] = true
		}
	}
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

func (v searcher) filesOnTopic(q *question, scope index.Scope) (files []int) {
	const enough = 12
	for file := 0; len(q.topics) > 0 && file < v.FileCount() && len(files) < enough; file++ {
		if v.IsSearchable(file) && mayBeConfiguration(v.Role(file)) && scope.Contains(v.Path(file)) && q.namesTopicOf(v.Path(file)) {
			files = append(files, file)
		}
	}
	return files
}
