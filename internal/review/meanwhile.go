package review

import "sync"

// meanwhile starts work on another core, and returns a function that waits for its result.
// The base and head graphs share nothing that changes, so the work may use one while its caller uses the other.
func meanwhile[T any](work func() T) (await func() T) {
	await = sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }() // The caller meets the same panic in await, where a server can survive it.
		await()
	}()
	return await
}
