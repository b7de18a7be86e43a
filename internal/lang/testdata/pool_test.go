package pool

import "testing"

func TestRedial(t *testing.T) {}

func newFixture() {}
