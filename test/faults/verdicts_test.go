//go:build linux

package faults_test

// A ledger is the state that each of some findings must have.
type ledger struct {
	*world
	ids, states []string
}

// newLedger has size hypotheses, each for a question of its own.
func (w *world) newLedger(size int) *ledger {
	l := &ledger{world: w}
	for n := range size {
		found := w.resultOf(w.run("--query", nameOf(n), "--depth", "index", "--format", "json")).Findings[0]
		l.ids, l.states = append(l.ids, found["id"].(string)), append(l.states, "hypothesis")
	}
	return l
}

// overturn returns the command that changes the nth finding's state, and that new state.
func (l *ledger) overturn(n int) (arguments []string, state string) {
	if l.states[n] == "confirmed" {
		return []string{"reject", l.ids[n]}, "rejected"
	}
	return []string{"confirm", l.ids[n]}, "confirmed"
}

func (l *ledger) stored() map[any]any {
	l.t.Helper()
	states := map[any]any{}
	for _, found := range l.resultOf(l.run(append([]string{"check", "--format", "json"}, l.ids...)...)).Findings {
		states[found["id"]] = found["state"]
	}
	return states
}

func (l *ledger) expectStates(stored map[any]any) {
	l.t.Helper()
	for n, id := range l.ids {
		if stored[id] != l.states[n] {
			l.t.Fatalf("%s is %v, want %s", id, stored[id], l.states[n])
		}
	}
}
