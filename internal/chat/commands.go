package chat

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/job"
)

// A Command is a slash command, for help and completion.
type Command struct {
	Name      string `json:"name"` // without the slash
	Arguments string `json:"arguments"`
	Summary   string `json:"summary"`
}

type command struct {
	Command
	run func(x *exchange, ctx context.Context, arguments string) error
}

// commands is a function because /help is among them.
func commands() []command {
	return append(jobCommands(), []command{
		{Command{"save", "FILE [--overwrite]", "Write the last result as a note, and send only its path."}, (*exchange).save},
		{Command{"aside", "QUESTION", "Ask in a branch that is thrown away."}, (*exchange).aside},
		{Command{"cache", "", "Show what each turn reused, added and kept out."}, (*exchange).showCache},
		{Command{"compact", "[WHAT TO KEEP]", "Go on in a fresh conversation, from a short note."}, (*exchange).compact},
		{Command{"new", "[NAME]", "Start an empty conversation."}, (*exchange).startNew},
		{Command{"list", "", "List this workspace's conversations."}, (*exchange).list},
		{Command{"resume", "[NAME]", "Go on with a conversation; by default, the latest."}, (*exchange).resume},
		{Command{"delete", "NAME", "Delete a conversation."}, (*exchange).remove},
		{Command{"help", "", "List these commands."}, (*exchange).help},
	}...)
}

// Commands lists the slash commands.
func Commands() (all []Command) {
	for _, c := range commands() {
		all = append(all, c.Command)
	}
	return all
}

func (c command) call(ctx context.Context, x *exchange, arguments string) error {
	switch {
	case c.Arguments == "" && arguments != "":
		return job.BadInput("/%s takes nothing after it", c.Name)
	case c.Arguments != "" && c.Arguments[0] != '[' && arguments == "":
		return job.BadInput("write it as /%s %s", c.Name, c.Arguments)
	}
	return c.run(x, ctx, arguments)
}

func (x *exchange) help(context.Context, string) error {
	const row = "%-29s %s\n"
	text := fmt.Sprintf(row, "@AGENT QUESTION", "Have that agent answer, such as @ask.")
	for _, c := range commands() {
		text += fmt.Sprintf(row, "/"+c.Name+" "+c.Arguments, c.Summary)
	}
	x.emit(Event{Kind: Listing, Text: text + "A job's result joins your next message.\n"})
	return nil
}

func (x *exchange) showCache(context.Context, string) error {
	exploration := x.c.explore()
	x.emit(Event{Kind: Explored, Cache: exploration, Text: exploration.String()})
	return nil
}

func (x *exchange) list(context.Context, string) error {
	all, err := List(x.engine)
	if err == nil {
		x.emit(Event{Kind: Listing, Text: Table(all)})
	}
	return err
}

func (x *exchange) startNew(_ context.Context, name string) error {
	if stem, err := stemOf(x.engine, name); err == nil && (isStored(stem) || name == x.c.name) {
		return job.BadInput("the conversation %s exists: /resume it, or use another name", name)
	}
	return x.switchTo(Options{Name: name, Inline: x.c.inline}, "Started")
}

func (x *exchange) resume(_ context.Context, name string) error {
	all, err := stored(x.engine)
	at := slices.IndexFunc(all, func(s Summary) bool { return s.Name != x.c.name && (name == "" || s.Name == name) })
	switch {
	case err != nil:
		return err
	case name == x.c.name:
		return job.BadInput("you are in %s already", name)
	case at < 0 && name == "":
		return job.BadInput("this workspace has no other conversation")
	case at < 0:
		return noSuchConversation(titleOf(name))
	}
	return x.switchTo(Options{Name: all[at].Name}, "Resumed")
}

func (x *exchange) switchTo(options Options, verb string) error {
	if err := x.session.moveTo(x.engine, options, nil); err != nil {
		return err
	}
	name := x.session.Name()
	x.emit(Event{Kind: Switched, Name: name, Text: verb + " " + name + "."})
	x.passOnNotices()
	return nil
}

func (x *exchange) remove(_ context.Context, name string) error {
	if name == x.c.name {
		if err := x.switchTo(Options{Inline: x.c.inline}, "Started"); err != nil {
			return err
		}
	}
	if err := Delete(x.engine, name); err != nil {
		return err
	}
	x.notify("Deleted %s.", name)
	return nil
}
