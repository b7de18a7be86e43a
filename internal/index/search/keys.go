package search

import (
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// conventionalKeys gives the words for what a tool's key holds, where its name does not say.
var conventionalKeys = map[string]string{
	"envlist": "python version test", "matrix": "version platform operating system",
	"requirespython": requirement, "pythonrequires": requirement, "rustversion": requirement, "engines": requirement, "go": requirement,
	"dependencies": dependency, "installrequires": dependency, "require": dependency,
	"scripts": "run command",
}

const requirement, dependency = "minimum oldest lowest required supported version msrv", "version required depend use"

// topicsOfKey returns the words that a key stands for by its own name and those of the keys around it.
func topicsOfKey(d index.Definition) (topics string) {
	if d.Kind != syntax.Key {
		return ""
	}
	for name := range strings.SplitSeq(d.Qualified, ".") {
		topics += " " + conventionalKeys[words.Fold(name)]
	}
	return strings.TrimSpace(topics)
}

// Of being asked for, this much is left to a key that the question does not
// spell, to one beside those that are meant, and to a file below the root.
const unspeltShare, besideShare, nestedShare = 0.7, 0.5, 0.85

// noteSettings tells apart the keys of the files that are asked for. A key that
// the question spells is not held to be mere configuration.
func (m *measurer) noteSettings(c *candidate) {
	q, s, file := m.question, &c.signals, c.Source.Path
	if c.Kind == syntax.Block && q.shape == shapeQuestion {
		s[signalNameFit] = m.fitOf(c.Qualified) // a resource's type says more than its name, which is often "this"
	}
	if c.Source.Role == index.RoleDocument || s[signalAskedFor] == 0 && c.Kind != syntax.Key || q.shape != shapeQuestion {
		return
	}
	fit := m.fitOfKey(c.Qualified)
	if s[signalAskedFor] *= unspeltShare + (1-unspeltShare)*fit; s[signalNameFit] == 1 && len(words.Split(c.Qualified)) > 1 {
		s[signalConfiguration] *= 1 - fit
	}
	// What a project requires is under a key that is meant for that.
	isBeside := slices.Contains(q.topics, "manifest") && c.Kind == syntax.Key && topicsOfKey(c.Definition) == "" && len(c.literals) == 0
	if q.configures(file) {
		isBeside = !slices.ContainsFunc(q.tools, func(t tool) bool { return t.file == file && t.owns(c.Symbol) })
	}
	if isBeside {
		s[signalAskedFor] *= besideShare
	}
	if strings.Contains(file, "/") && !strings.HasPrefix(file, ".") {
		s[signalAskedFor] *= nestedShare
	}
}

// fitOfKey returns the share of a key's path that the question speaks of.
func (m *measurer) fitOfKey(qualified string) float64 {
	var spoken, counted float64
	for name := range strings.SplitSeq(qualified, ".") {
		if !plainKeys[name] {
			counted++
			spoken += max(m.fitOf(name), oneIf(len(m.sensesIn(conventionalKeys[words.Fold(name)])) > 0))
		}
	}
	return spoken / max(1, counted)
}

// plainKeys tell nothing: they hold nearly all of their file, or are in most questions about it.
var plainKeys = words.Set("tool project package jobs services compilerOptions properties version")
