//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
	"slices"
	"time"
)

// A table holds the figures of one tree.
type table struct{ rows []row }

type row struct {
	name, unit string
	value      float64
	beside     *peer // nil if it is no ratio
}

// A peer is another program's times, taken in turns with ours, as the speed of
// a shared machine drifts from minute to minute.
type peer struct {
	name  string
	times samples
}

// samples are the values of one figure.
type samples []float64

// percentile goes by the nearest rank.
func (s samples) percentile(percent float64) float64 {
	return slices.Sorted(slices.Values(s))[int(math.Ceil(percent/100*float64(len(s))))-1]
}

func (s samples) median() float64 { return s.percentile(50) }

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

func (t *table) add(name string, value float64, unit string, beside *peer) {
	log.Printf("%s: %.4g %s", name, value, unit)
	t.rows = append(t.rows, row{name, unit, value, beside})
}

func (t *table) value(name string) float64 {
	return t.rows[slices.IndexFunc(t.rows, func(r row) bool { return r.name == name })].value
}

// markdown gives each figure's growth too, unless this is the first table.
func (t *table) markdown(first *table) string {
	text := "| Figure | Measured | Ratio | Growth |\n| --- | --- | --- | --- |\n"
	for _, r := range t.rows {
		var ratio, growth string
		if p := r.beside; p != nil {
			ratio = fmt.Sprintf("%.2g × %s (%.0f ms)", r.value/p.times.median(), p.name, p.times.median())
		}
		if t != first && first.value(r.name) > 0 {
			growth = fmt.Sprintf("%.1f", r.value/first.value(r.name))
		}
		text += fmt.Sprintf("| %s | %.*f %s | %s | %s |\n", r.name, max(0, 1-int(math.Log10(max(r.value, 1)))), r.value, r.unit, ratio, growth)
	}
	return text
}
