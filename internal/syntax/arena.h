// An arena holds everything that tree-sitter allocates for one file. It is dropped whole, which spares
// walking the tree to free it, and it meters the parse, which gives a limit that does not depend on load.
#ifndef ZEROPROOF_ARENA_H
#define ZEROPROOF_ARENA_H

#include <stddef.h>
#include <stdint.h>

enum { ARENA_CLASSES = 64 };

typedef struct {
  void *slabs;                      // Each slab starts with a pointer to the one before.
  char *next, *end;                 // The unused part of the newest slab.
  void *free_blocks[ARENA_CLASSES]; // Freed blocks, by size class.
  int64_t work_left, bytes_left;
  size_t exhausted; // The parser's cancellation flag.
} Arena;

// arena_install routes tree-sitter's allocations here. Threads outside an arena keep using malloc.
void arena_install(void);
void arena_enter(Arena *);
void arena_leave(void);
void *arena_alloc(Arena *, size_t size);
void arena_drop(Arena *);

static inline void arena_charge(Arena *arena, int64_t work) {
  arena->work_left -= work;
  if (arena->work_left < 0) arena->exhausted = 1;
}

#endif
