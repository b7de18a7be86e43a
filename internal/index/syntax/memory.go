package syntax

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void release_memory(void) { malloc_trim(0); }
#else
static void release_memory(void) {}
#endif
*/
import "C"

// ReleaseMemory hands the memory of closed trees back to the system. Without
// it, glibc keeps as much as the largest ones took.
func ReleaseMemory() { C.release_memory() }
