// Command models downloads embedding models for the tests, which themselves reach no server but their own.
//
//	go run ./test/models DIR [NAME...]
package main

import (
	"context"
	"log"
	"os"

	"isolate-ls/internal/index/embed"
	"isolate-ls/internal/index/embed/embedtest"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: models DIR [NAME...]")
	}
	for _, name := range append(os.Args[2:], embedtest.Required...) {
		source, err := embed.Locate(embed.Options{Name: name, Dir: os.Args[1], Getenv: os.Getenv})
		if err == nil {
			if !source.IsFetched() {
				log.Printf("Downloading %s into %s", name, os.Args[1])
			}
			_, err = source.Fetch(context.Background(), func(int64, int64) {})
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
