// Command masking prints each line that is masked in some folders, as it is and
// as a model would see it, so that a reader can judge whether it holds a credential.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"isolate-ls/internal/workspace"
)

func main() {
	for _, root := range os.Args[1:] {
		if err := list(root); err != nil {
			log.Fatal(err)
		}
	}
}

func list(root string) error {
	opened, err := workspace.Open(root, workspace.Options{})
	if err != nil {
		return err
	}
	snapshot, err := opened.Snapshot(context.Background(), nil)
	if err != nil {
		return err
	}
	lines, masked := 0, 0
	for _, file := range snapshot.Files() {
		document, err := snapshot.Read(file.Path)
		if err != nil {
			continue // the gate refuses it, so no model sees it
		}
		lines += document.LineCount()
		for line := 1; line <= document.LineCount(); line++ {
			start, end := document.LineSpan(line)
			if text, shown := document.Text[start:end], document.Redacted()[start:end]; text != shown {
				masked++
				fmt.Printf("%s:%d\n  %.300q\n  %.300q\n", file.Path, line, text, shown)
			}
		}
	}
	fmt.Printf("%s: %d of %d lines are masked\n", root, masked, lines)
	return nil
}
