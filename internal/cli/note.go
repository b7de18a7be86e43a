package cli

import (
	"errors"
	"fmt"

	"isolate-ls/internal/engine"
)

// checkSave refuses a note or a trace that cannot be written, before a job is paid for.
func (t Terminal) checkSave(e *engine.Engine, options Options) error {
	if options.TraceFile != "" {
		if err := e.RefuseLinks(t.absolute(options.TraceFile)); err != nil {
			return err
		}
	}
	switch {
	case options.Save == "" && options.Overwrite:
		return errors.New("--overwrite needs --save")
	case options.Save == "":
		return nil
	case options.Format != Text && options.Format != JSON:
		return fmt.Errorf("--save prints only a path and one line, which cannot be written as %s: use text or json", options.Format)
	}
	return e.CheckSave(t.absolute(options.Save), options.Overwrite)
}

// deliver prints a result as rendered, or under --save writes the note and
// prints its path and one line. It returns status if that worked.
func (t Terminal) deliver(e *engine.Engine, options Options, question string, result *engine.Result, rendered string, status int) int {
	if options.Format == GitHub {
		return t.printAsIs(rendered, status) // its commands are ours
	}
	if options.Save == "" {
		return t.print(rendered, status)
	}
	short, err := e.Save(result, question, t.absolute(options.Save), options.Overwrite)
	switch {
	case err != nil:
		// The work is done, and must not be lost with the note.
		return t.print(rendered, t.Fail(err))
	case options.Format == JSON:
		return t.print(renderJSON(short), status)
	}
	return t.print(plain(options.Save)+"\n"+plain(short.Answer)+"\n", status)
}
