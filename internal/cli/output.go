package cli

import (
	"errors"
	"fmt"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/note"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// checkOutputs refuses a note or a trace that cannot be written, before a job is paid for.
func (t Terminal) checkOutputs(e *engine.Engine, options Options) error {
	if options.TraceFile != "" {
		if err := job.RefuseLinks(e.Workspace(), t.absolute(options.TraceFile)); err != nil {
			return err
		}
	}
	switch {
	case options.Save == "" && options.Overwrite:
		return errors.New("--overwrite needs --save")
	case options.Save == "":
		return nil
	case options.Format != render.Text && options.Format != render.JSON:
		return fmt.Errorf("--save prints only a path and one line, which cannot be written as %s: use text or json", options.Format)
	}
	return note.Check(e.Workspace(), t.absolute(options.Save), options.Overwrite)
}

func (t Terminal) render(e *engine.Engine, res *result.Result, format render.Format) string {
	w := e.Workspace()
	return render.Options{Terminal: t.screenOf(t.Out), Root: w.Root(), Prefix: w.Prefix(), Version: t.Version}.Result(res, format)
}

// deliver prints a result, or under --save writes the note and prints its path
// and one line. It reports whether that worked.
func (t Terminal) deliver(e *engine.Engine, options Options, subject string, res *result.Result) bool {
	output, saved := t.render(e, res, options.Format), true
	if options.Format == render.GitHub {
		return t.printAsIs(output, 0) == 0 // its commands are ours
	}
	if options.Save != "" {
		switch short, err := note.Save(e.Workspace(), res, subject, t.absolute(options.Save), options.Overwrite); {
		case err != nil: // the work is done, and must not be lost with the note
			t.Warn(err.Error())
			saved = false
		case options.Format == render.JSON:
			output = render.AsJSON(short)
		default:
			output = render.Inert(options.Save) + "\n" + render.Inert(short.Answer) + "\n"
		}
	}
	return t.print(output, 0) == 0 && saved
}
