package index

import (
	"context"
	"path/filepath"
)

// vectorsFolder outlasts a change of formatVersion, as vectors are costly to make.
const vectorsFolder = "vectors"

// Vectors compares a text with definitions by meaning. Package semantic implements it.
type Vectors interface {
	// Compare uses the vectors that exist, and returns nil if there are none or they cannot be used.
	Compare(ctx context.Context, view *View, texts []string) []Similarities
}

// Similarities says how near each embedded definition is to one text.
type Similarities struct {
	// Cosines has an entry for each file. Starts, which has the same shape, says
	// at which offset each of those definitions starts, in ascending order.
	Cosines [][]float32
	Starts  [][]int32
	// Mean and Deviation are over all the cosines.
	Mean, Deviation float64
	// Coverage is the share of the source files that have vectors.
	Coverage float64
	// Calibrated says that the model is the one for which thresholds of a cosine were fitted.
	Calibrated bool
}

// VectorsDir returns where the vectors are kept, of the workspace whose index is in dir.
func VectorsDir(dir string) string { return filepath.Join(dir, vectorsFolder) }
