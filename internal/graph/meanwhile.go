package graph

import "sync"

// Meanwhile starts work on another core, and returns a function that waits for it.
// The base and head graphs share nothing that changes, so the work may ask one while its caller asks only the other.
func Meanwhile(work func()) (await func()) {
	await = sync.OnceFunc(work)
	go func() {
		defer func() { _ = recover() }() // The caller meets the same panic in await, where a server can survive it.
		await()
	}()
	return await
}
