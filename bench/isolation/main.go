// Command isolation plays the same lookups through the chat twice, delegated and
// inline, with a scripted reader in place of a model. docs/benchmarks.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/result"
)

const (
	lookupCount   = 20
	leastGain     = 10
	mostForResult = 300
)

func main() {
	cases := flag.String("cases", "bench/questions.jsonl", "the labelled questions")
	repo := flag.String("repo", "caddyserver/caddy", "whose questions to play")
	root := flag.String("root", "", "a checkout of that repository, at the questions' rev")
	reads := flag.Int("reads", 5, "how many of the searches' hits a lookup reads")
	flag.Parse()
	if err := run(*cases, *repo, *root, *reads); err != nil {
		log.SetFlags(0)
		log.Fatal(err)
	}
}

func run(cases, repo, root string, reads int) error {
	if root == "" {
		return errors.New("--root must name a checkout of " + repo)
	}
	lookups, err := loadLookups(cases, repo)
	if err != nil {
		return err
	}
	delegated, inline := &reader{reads: reads}, &reader{reads: reads}
	if err := errors.Join(play(delegated, root, lookups, false), play(inline, root, lookups, true)); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tdelegated\tinline\tratio\t")
	row := func(name string, of func(*reader) int) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%.1f\t\n", name, of(delegated), of(inline), float64(of(inline))/float64(of(delegated)))
	}
	row("main context at the start", func(r *reader) int { return r.firstContext })
	row("main context at the end", func(r *reader) int { return r.context })
	row("input tokens", func(r *reader) int { return r.input })
	row("cached", func(r *reader) int { return r.cached })
	row("not cached", func(r *reader) int { return r.input - r.cached })
	row("requests", func(r *reader) int { return r.requests })
	row("tokens that the tools read", func(r *reader) int { return r.read })
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Printf("Subagents took %d of the input tokens. The largest result had %d.\n", delegated.subagentInput, delegated.largestResult)
	if inline.context < leastGain*delegated.context || delegated.largestResult > mostForResult {
		return fmt.Errorf("the main context is not %d times smaller, or a result has over %d tokens", leastGain, mostForResult)
	}
	return nil
}

// play holds one conversation, with no cache or state from any other.
func play(r *reader, root string, lookups []lookup, inline bool) (err error) {
	scratch, err := os.MkdirTemp("", "isolation")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	// At depth deep the index never answers alone, so both ways read the same.
	env := map[string]string{"XDG_CACHE_HOME": scratch, "XDG_STATE_HOME": scratch, "ISOLATE_DEPTH": "deep"}
	e, err := engine.New(engine.Options{Root: root, Model: r, Getenv: func(name string) string { return env[name] }})
	if err != nil {
		return err
	}
	session, err := chat.Open(e, chat.Options{Inline: inline})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	for _, r.lookup = range lookups {
		var wrong error
		err := session.Send(context.Background(), e, chat.Input{Text: r.Query}, func(event chat.Event) {
			if event.Kind == chat.Finished && (event.Result.Status == result.Found) != (len(r.Symbols) > 0) {
				wrong = fmt.Errorf("its result is %s: is the checkout at %s?", event.Result.Status, r.Rev)
			} else if event.Kind == chat.Notice {
				log.Print(event.Text)
			}
		})
		if err = errors.Join(err, wrong); err != nil {
			return fmt.Errorf("%q: %w", r.Query, err)
		}
	}
	return nil
}
