package subagent

import (
	"testing"

	"isolate-ls/internal/model"
)

func TestRequestsInFlightCannotOverdrawAMeterTogether(t *testing.T) {
	meter := Meter{Limit: 100}
	if !meter.reserve(60) || meter.reserve(60) {
		t.Fatal("two requests of 60 fit in 100, or one does not")
	}
	meter.record(model.Usage{}, 30)
	meter.release(60)
	if meter.reserve(71) || !meter.reserve(70) {
		t.Error("what was spent does not replace what was reserved")
	}
}
