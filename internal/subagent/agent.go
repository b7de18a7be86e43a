// Package subagent runs a model in a context that is thrown away. A brief goes
// in and a checked report comes out; the transcript never leaves.
package subagent

import "embed"

// Agent is a kind of subagent. Its prompt is the same for every run, so that
// providers can cache it; all that varies is in the brief.
type Agent struct {
	Name, Description string
	Prompt            string
	// Reviews says that its findings are faults, placed at their quoted lines.
	Reviews bool
	// Withheld names the read-only tools that it does not have.
	Withheld []string
	// Usual is the size of its report unless the user sets one. Zero leaves it to the settings.
	Usual Contract
	// These lower a run's limits, unless they are 0.
	MaxTurns, MaxWords, Top int
	// Ignored names what its file asks for and never gets, such as hooks.
	Ignored []string

	// refutes says that its report has verdicts, and no findings.
	refutes bool
}

//go:embed agents/*.md
var builtInFiles embed.FS

// The built-in agents. Finder looks for where something is implemented, Asker
// answers any question, Tracer follows a flow, and Reviewer looks for faults in its brief's material.
var (
	Finder   = builtIn("find")
	Asker    = sized(builtIn("ask"), Contract{Findings: 12, Words: 250})
	Tracer   = sized(builtIn("trace"), Contract{Findings: 15, Words: 400})
	Reviewer = reviewing(builtIn("review"))

	searchesPrompt = builtIn("searches").Prompt
	pickPrompt     = builtIn("pick").Prompt
)

func builtIn(name string) Agent {
	text, err := builtInFiles.ReadFile("agents/" + name + ".md")
	if err != nil {
		panic(err)
	}
	agent, err := ParseAgent(name+".md", string(text))
	if err != nil {
		panic(err)
	}
	return agent
}

func sized(agent Agent, usual Contract) Agent {
	agent.Usual = usual
	return agent
}

func reviewing(agent Agent) Agent {
	agent.Reviews = true
	return agent
}

// Instructed returns a custom agent ready to run. Its file was written for
// another program, and says nothing of our tools or of the report.
func (a Agent) Instructed() Agent {
	a.Usual = Asker.Usual
	a.Prompt = Asker.Prompt + "\nYour role follows. Keep to it as far as your tools and the report allow.\n\n" + a.Prompt
	return a
}
