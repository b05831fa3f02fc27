package main

import (
	"runtime"
	"syscall"
)

// A review touches each page of its heap about once, so page faults are a third of its time.
// Where the kernel gives huge pages only on request, this asks for them for the first part of the heap.
// Pages that are never used cost nothing.
func init() {
	const hugeHeap = 256 << 20
	_ = syscall.Madvise(make([]byte, hugeHeap), syscall.MADV_HUGEPAGE) // It is only advice.
	runtime.GC()
}
