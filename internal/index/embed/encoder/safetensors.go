package encoder

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

type tensor struct {
	Dtype   string
	Shape   []int
	Offsets [2]int64 `json:"data_offsets"`
}

// tensors reads a safetensors file. It keeps its first error.
type tensors struct {
	data   *io.SectionReader
	byName map[string]tensor
	err    error
}

func readTensors(file io.ReaderAt, size int64) (*tensors, error) {
	whole := io.NewSectionReader(file, 0, size)
	var length int64
	var header map[string]tensor
	if binary.Read(whole, binary.LittleEndian, &length) != nil || length <= 0 || length > size-8 ||
		json.NewDecoder(io.LimitReader(whole, length)).Decode(&header) != nil {
		return nil, errors.New("it is not a safetensors file")
	}
	t := &tensors{data: io.NewSectionReader(file, 8+length, size-8-length), byName: map[string]tensor{}}
	for name, each := range header {
		// A checkpoint with a task's head has the encoder under a prefix.
		for _, prefix := range []string{"model.", "bert.", "roberta."} {
			name = strings.TrimPrefix(name, prefix)
		}
		t.byName[name] = each
	}
	return t, nil
}

// floats returns a tensor that must have this shape, or nil after an error.
func (t *tensors) floats(name string, shape ...int) []float32 {
	found, exists := t.byName[name]
	width := map[string]int{"F32": 4, "F16": 2, "BF16": 2}[found.Dtype]
	count := 1
	for _, side := range shape {
		count *= side
	}
	switch start, end := found.Offsets[0], found.Offsets[1]; {
	case t.err != nil:
	case !exists:
		t.err = fmt.Errorf("it lacks the tensor %s", name)
	case !slices.Equal(found.Shape, shape):
		t.err = fmt.Errorf("its tensor %s has the shape %v, and config.json says %v", name, found.Shape, shape)
	case width == 0:
		t.err = fmt.Errorf("its tensor %s is %s, not F32, F16 or BF16", name, found.Dtype)
	case start < 0 || end > t.data.Size() || end-start != int64(count*width):
		t.err = fmt.Errorf("it is cut short, in the tensor %s", name)
	}
	if t.err != nil {
		return nil
	}
	raw, values := make([]byte, count*width), make([]float32, count)
	if _, t.err = t.data.ReadAt(raw, found.Offsets[0]); t.err != nil {
		return nil
	}
	for at := range values {
		switch found.Dtype {
		case "F32":
			values[at] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*at:]))
		case "BF16":
			values[at] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*at:])) << 16)
		default:
			half := uint32(binary.LittleEndian.Uint16(raw[2*at:]))
			values[at] = math.Float32frombits(half&0x8000<<16|half&0x7fff<<13) * 0x1p112
		}
	}
	return values
}

// optional is floats for a tensor that a model may do without.
func (t *tensors) optional(name string, shape ...int) []float32 {
	if _, exists := t.byName[name]; !exists {
		return nil
	}
	return t.floats(name, shape...)
}
