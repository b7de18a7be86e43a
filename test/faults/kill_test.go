//go:build linux

package faults_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

var (
	kills = flag.Int("kills", 12, "how many times to kill the program, shared among the four stores")
	seed  = flag.Uint64("seed", 1, "chooses where to kill and which bits to flip")
)

// A round sets the scene, and returns the command to kill and what must hold afterwards.
type round func(*rand.Rand) (arguments []string, check func())

// killRounds kills in one world, so that each round meets what the others left.
func (w *world) killRounds(next round) {
	random := rand.New(rand.NewPCG(*seed, 0))
	stops := map[string]int{}
	// The first run is whole, to learn how many calls there are.
	at, calls := point{call: math.MaxInt}, 0
	for killed, tries := 0, 0; killed < *kills/4; tries++ {
		if tries > 20+5**kills {
			w.t.Fatal("the program hardly writes")
		}
		arguments, check := next(random)
		passed, stoppedAt := w.killAt(w.command(arguments...), at)
		if stoppedAt != "" {
			killed++
			stops[stoppedAt]++
		}
		check()
		calls = max(calls, passed, 1)
		at = point{call: random.IntN(calls), torn: max(0, random.Float64()*1.5-0.5)}
	}
	w.t.Logf("seed %d, up to %d calls a run, killed at %v", *seed, calls, stops)
}

func TestKilledWhileIndexing(t *testing.T) {
	w := newWorld(t)
	w.killRounds(func(random *rand.Rand) ([]string, func()) {
		if random.IntN(3) == 0 {
			w.must(os.RemoveAll(w.cache))
		}
		for range 1 + random.IntN(modules) {
			w.writeModule(random.IntN(modules), random.IntN(50))
		}
		// Coming first, this also lets the new files grow old enough to be indexed.
		want := w.truth(askIndex)
		return askIndex, func() { w.expect(w.run(askIndex...), want) }
	})
}

func TestKilledWhileKeepingAnAnswer(t *testing.T) {
	w := newWorld(t)
	want := w.truth(askModel)
	w.run(askModel...)
	w.killRounds(func(*rand.Rand) ([]string, func()) {
		return append([]string{"--no-cache"}, askModel...), func() {
			asked := len(w.model.Requests())
			w.expect(w.run(askModel...), want)
			if len(w.model.Requests()) != asked {
				t.Fatal("the answer that was being replaced is lost")
			}
		}
	})
}

func TestKilledWhileJudging(t *testing.T) {
	l := newWorld(t).newLedger(3)
	l.killRounds(func(random *rand.Rand) ([]string, func()) {
		n := random.IntN(len(l.ids))
		arguments, state := l.overturn(n)
		return arguments, func() {
			stored := l.stored()
			if stored[l.ids[n]] == state {
				l.states[n] = state
			}
			l.expectStates(stored)
		}
	})
}
