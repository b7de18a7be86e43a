package table

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// FuzzDamage writes any bytes over a table. It must then be refused, or be as it was.
func FuzzDamage(f *testing.F) {
	f.Add([]byte("value"), []byte{0xff}, uint(3), uint(0))
	f.Add([]byte{}, []byte{}, uint(0), uint(1))
	f.Fuzz(func(t *testing.T, value, damage []byte, at, cut uint) {
		builder := NewBuilder(1, len(value))
		builder.Add(uint64(at), value)
		data, path := builder.Table().data, filepath.Join(t.TempDir(), "table")
		copy(data[at%uint(len(data)):], damage)
		if err := os.WriteFile(path, data[:len(data)-int(cut%uint(len(data)))], 0o600); err != nil {
			t.Fatal(err)
		}
		table, err := Open(path)
		if errors.Is(err, ErrDamaged) {
			return
		}
		same := false
		if err != nil || !table.Visit(uint64(at), func(stored []byte) { same = bytes.Equal(stored, value) }) || !same {
			t.Errorf("it opens with another content, or fails with %v", err)
		}
	})
}
