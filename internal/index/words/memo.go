package words

// A Memo maps well-mixed hashes other than 0 to values. It is looked up once
// for each word of a workspace, at a third of the cost of a built-in map. The
// zero value is empty.
type Memo[V any] struct {
	slots []slot[V]
	used  int
}

type slot[V any] struct {
	hash  uint64
	value V
}

// At returns the place of hash's value, which holds until the next call, and
// whether there was one. If not, it has been added as zero.
func (m *Memo[V]) At(hash uint64) (value *V, known bool) {
	if 2*m.used >= len(m.slots) {
		m.grow()
	}
	for at := hash >> 32; ; at++ {
		s := &m.slots[at&uint64(len(m.slots)-1)]
		if s.hash == hash {
			return &s.value, true
		}
		if s.hash == 0 {
			s.hash = hash
			m.used++
			return &s.value, false
		}
	}
}

func (m *Memo[V]) grow() {
	old := m.slots
	m.slots, m.used = make([]slot[V], max(256, 2*len(old))), 0
	clear(m.slots) // a fresh page that is read before it is written faults twice
	for _, s := range old {
		if s.hash != 0 {
			value, _ := m.At(s.hash)
			*value = s.value
		}
	}
}

// Clear empties the memo, and keeps its room.
func (m *Memo[V]) Clear() {
	clear(m.slots)
	m.used = 0
}
