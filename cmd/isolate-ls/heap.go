package main

// ballast is never touched, so it takes no memory. The collector counts it as
// live, and so does not run several times in each query, as it would on a heap
// of a few megabytes. GOGC would do that too, but would multiply large heaps.
var ballast []byte

func spaceOutCollections() { ballast = make([]byte, 24<<20) }
