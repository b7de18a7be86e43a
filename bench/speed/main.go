//go:build linux

// Command speed times isolate-ls beside ripgrep, universal-ctags and Zoekt on
// one tree, and on a tree ten times its size. docs/benchmarks.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	source := flag.String("tree", "", "the Go code to copy and search (default: Go's own source)")
	work := flag.String("work", "", "a folder to keep the copies in between runs (default: a temporary one)")
	scales := flag.String("scales", "1,10", "how many times the tree's size to measure at")
	parts := flag.String("parts", "first,index,query,deep,changes,meaning,server,navigation,navigation-server,zoekt,gopls", "what to measure; query, deep, changes and meaning need index before them")
	flag.Usage = func() {
		log.Print("usage: speed [flags] BINARY\n\nrg, ctags, gopls, zoekt-index and zoekt must be on PATH.")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if *source == "" {
		*source = filepath.Join(strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output()))), "src")
	}
	if *work == "" {
		*work = must(os.MkdirTemp("", "speed"))
		defer func() { check(os.RemoveAll(*work)) }()
	}
	binary := must(filepath.Abs(must(exec.LookPath(flag.Arg(0)))))
	var tables []*table
	for scale := range strings.SplitSeq(*scales, ",") {
		root := filepath.Join(must(filepath.Abs(*work)), "tree-"+scale)
		if _, err := os.Stat(root); errors.Is(err, os.ErrNotExist) {
			multiply(*source, root, must(strconv.Atoi(scale)))
		}
		b := &bench{binary: binary, root: root, scratch: root + "-scratch", subjects: subjectsOf(root), table: &table{}}
		b.measure(strings.Split(*parts, ","))
		fmt.Printf("\n%s\n\n%s", describe(root), b.table.markdown(append(tables, b.table)[0]))
		tables = append(tables, b.table)
	}
}

// A bench is the measuring of one tree.
type bench struct {
	binary, root, scratch string
	subjects              *subjects
	table                 *table
}

func (b *bench) measure(parts []string) {
	check(os.RemoveAll(b.scratch))
	check(os.MkdirAll(b.scratch, 0o700))
	known := map[string]func(){
		"first": b.firstAnswer, "index": b.indexAhead, "query": b.queries, "deep": b.deepRuns,
		"changes": b.changes, "meaning": b.meaning, "server": b.server, "zoekt": b.zoekt,
		"navigation": b.navigation, "navigation-server": b.navigationInServer, "gopls": b.gopls,
	}
	for _, part := range parts {
		if known[part] == nil {
			log.Fatalf("there is no part %q", part)
		}
		known[part]()
	}
	check(os.RemoveAll(b.scratch))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
