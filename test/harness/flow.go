package harness

import "isolate-ls/internal/model/modeltest"

// FlowQuestion asks for the trace of Flow.
const FlowQuestion = "from the start to the audit"

// A class, one that overrides its method, and a test of it from a folder below.
const (
	Queue       = "export class Queue {\n  drain() {\n    this.jobs = [];\n  }\n}\n"
	UrgentQueue = "import { Queue } from './queue.js';\n\nexport class UrgentQueue extends Queue {\n  drain() {\n    this.jobs.length = 0;\n  }\n}\n"
	QueueTest   = "import { Queue } from '../queue.js';\n\nnew Queue().drain();\n"
)

// Flow has start call work, which calls Queue.drain. So may poke, by its name alone.
const Flow = `import { Queue } from '../queue.js';

export function work() {
  new Queue().drain();
}

export function start() {
  work();
}

export function poke(thing) {
  thing.drain();
}

export function audit() {
  return 'audited';
}
`

// FlowReport is a trace of Flow in this file, whose last step no call leads to.
func FlowReport(path string) modeltest.Reply {
	var steps []map[string]any
	for _, step := range [][2]string{{"  work();", "Starts the work."}, {"new Queue().drain();", "Empties the queue."}, {"return 'audited';", "Is said to follow."}} {
		steps = append(steps, map[string]any{"path": path, "quote": step[0], "why": step[1], "confidence": "high"})
	}
	return modeltest.Calls(modeltest.Call("report", map[string]any{"answer": "It drains, and then audits.", "findings": steps}))
}
