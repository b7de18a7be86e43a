package chat

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

func wantsNote(request modeltest.Request) bool {
	return strings.Contains(last(request).Text, "## Decided")
}

func writesNote(note string) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if wantsNote(request) {
			return modeltest.Say(note)
		}
		return saysOK(request)
	}
}

func TestAFreshConversationStartsFromTheEditedNoteAlone(t *testing.T) {
	r := newRig(t, writesNote("Sure! First we talked.\n"+goodNote+"Then we parted."))
	r.send("An old question.", "/find Pool.redial", "/compact the jitter")
	r.expectAppended(r.requests()[0].Body, r.lastRequest().Body)
	r.expect(last(r.lastRequest()).Text, "Above all, keep: the jitter", "Pool.redial")
	path := r.events[slices.IndexFunc(r.events, func(e Event) bool { return e.Kind == Wrote })].Path
	if note, err := os.ReadFile(path); string(note) != goodNote || r.session.Name() != "work.2" {
		t.Fatalf("%s starts from %q (%v)", r.session.Name(), note, err)
	}

	r.must(os.WriteFile(path, []byte("\ufeff## Next\r\n- Remove jitter.\r\n"), 0o600))
	r.open(Options{Name: "work.2"})
	r.expect(r.tell(Input{Text: "Go on."}), "## Next\n- Remove jitter.\n", "!Add jitter", "!\ufeff", "!Pool.redial")
	fresh := r.lastRequest()
	r.expect(string(fresh.Body), "!An old question")
	r.open(Options{From: path})
	if _, sent, found := strings.Cut(r.tell(Input{Text: "Go on."}), noteLead); !found || len(fresh.Messages) != 1 || !strings.HasSuffix(last(fresh).Text, sent) {
		t.Errorf("--from sends %q, and /compact %+v", sent, fresh.Messages)
	}

	r.open(Options{Name: "work"})
	r.send("Back again.")
	r.expect(r.shown(Notice), "compacted into work.2")
	r.expect(string(r.lastRequest().Body), "An old question", "!Write the note")
	r.send("/compact")
	r.must(os.Remove(strings.Replace(path, "work.2", "work.3", 1)))
	r.expect(r.tell(Input{Text: "Go on."}), "Add jitter")
	r.expect(r.shown(Notice), "as it was first written")
}

func TestNoNoteChangesNothing(t *testing.T) {
	r := newRig(t, writesNote("We had a lovely talk."))
	r.send("One.")
	before := r.stored("work")
	r.refuse("/compact", "nothing was compacted")
	if r.session.Name() != "work" || r.stored("work") != before {
		t.Error("the conversation changed")
	}
}

func TestAConversationPastTheWindowIsCompactedWithNothingUnread(t *testing.T) {
	var read strings.Builder
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		if len(request.Body) > 12_000 {
			return modeltest.Fail(http.StatusBadRequest, "prompt is too long")
		}
		read.WriteString(last(request).Text)
		return writesNote(goodNote)(request)
	})
	var words []string
	for number := range 2000 {
		words = append(words, fmt.Sprintf("word%dend", number))
	}
	r.refuse(strings.Join(words, " "), "/compact")
	r.send("/compact", "Go on.")
	r.expect(read.String(), append(words, "The note so far")...)
}

func TestAFillingWindowIsAnnouncedAndNeverOverrun(t *testing.T) {
	r := newRig(t, writesNote(goodNote))
	r.env["ISOLATE_CONTEXT_TOKENS"] = "4000"
	r.send("Short.")
	r.expect(r.shown(Notice), "!/compact")
	r.send(strings.Repeat("long ", 1150))
	r.expect(r.shown(Notice), "of the model's window: /compact")
	before := r.stored("work")
	r.refuse(strings.Repeat("long ", 1000), "nothing was sent")
	if len(r.requests()) != 2 || r.stored("work") != before {
		t.Error("the message that does not fit was sent or stored")
	}
	r.send("/compact", strings.Repeat("long ", 1000))
}

func TestShapeNote(t *testing.T) {
	for reply, want := range map[string]string{
		"Prose alone.\n- A stray bullet.":                                   "",
		"```md\n**Next steps:**\n1. b\n# DECIDED\r\n* a\x1b\r\nStory.\n```": "## Decided\n- a\ufffd\n\n## Touched\n\n## Next\n- b\n",
		"Decided: a\nNext we ate.\nTouched:\n  - b":                         "## Decided\n- a\n\n## Touched\n- b\n\n## Next\n",
	} {
		if got, _ := shapeNote(reply); got != want {
			t.Errorf("%q gives %q, want %q", reply, got, want)
		}
	}
	if note, left := shapeNote("## Next\n" + strings.Repeat("- a\n", 15)); left != 3 || strings.Count(note, "- a") != maxBullets {
		t.Errorf("%d are left out of %q", left, note)
	}
}
