#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

// A block is an 8-byte size class and then the payload. Nothing in tree-sitter needs a wider alignment.
enum {
  HEADER = 8,
  STEP = 16,          // Small classes are this far apart,
  SMALL_CLASSES = 32, // and the classes after these double.
  SLAB = 120 * 1024,  // Below the size at which malloc maps and unmaps pages on every call.
  BYTES_PER_WORK = 256,
};

static _Thread_local Arena *current;

static inline size_t class_size(size_t class) {
  return class <= SMALL_CLASSES ? class * STEP : (size_t)(SMALL_CLASSES * STEP) << (class - SMALL_CLASSES);
}

static inline size_t class_for(size_t size) {
  size_t class = (size + HEADER + STEP - 1) / STEP;
  if (class <= SMALL_CLASSES) return class;
  for (class = SMALL_CLASSES; class_size(class) < size + HEADER; class++) {
  }
  return class;
}

static inline size_t class_of(const void *block) { return ((const uint64_t *)block)[-1]; }

static char *new_slab(Arena *arena, size_t size) {
  char *slab = malloc(size + HEADER);
  if (!slab) {
    fputs("zeroproof: out of memory while parsing\n", stderr);
    _Exit(2);
  }
  *(void **)slab = arena->slabs;
  arena->slabs = slab;
  arena->bytes_left -= (int64_t)size;
  if (arena->bytes_left < 0) arena->exhausted = 1;
  return slab + HEADER;
}

static char *carve(Arena *arena, size_t size) {
  if (size > SLAB / 4) return new_slab(arena, size);
  if ((size_t)(arena->end - arena->next) < size) {
    arena->next = new_slab(arena, SLAB);
    arena->end = arena->next + SLAB;
  }
  arena->next += size;
  return arena->next - size;
}

void *arena_alloc(Arena *arena, size_t size) {
  arena_charge(arena, 1 + (int64_t)(size / BYTES_PER_WORK));
  size_t class = class_for(size);
  void *block = arena->free_blocks[class];
  if (block) {
    arena->free_blocks[class] = *(void **)block;
    return block;
  }
  char *fresh = carve(arena, class_size(class));
  *(uint64_t *)fresh = class;
  return fresh + HEADER;
}

static void *hook_malloc(size_t size) { return current ? arena_alloc(current, size) : malloc(size); }

static void *hook_calloc(size_t count, size_t size) {
  return current ? memset(arena_alloc(current, count * size), 0, count * size) : calloc(count, size);
}

static void hook_free(void *block) {
  Arena *arena = current;
  if (!arena) {
    free(block);
  } else if (block) {
    *(void **)block = arena->free_blocks[class_of(block)];
    arena->free_blocks[class_of(block)] = block;
  }
}

static void *hook_realloc(void *block, size_t size) {
  if (!current) return realloc(block, size);
  if (!block) return arena_alloc(current, size);
  size_t room = class_size(class_of(block)) - HEADER;
  if (size <= room) return block;
  void *larger = memcpy(arena_alloc(current, size), block, room);
  hook_free(block);
  return larger;
}

void arena_install(void) { ts_set_allocator(hook_malloc, hook_calloc, hook_realloc, hook_free); }

void arena_enter(Arena *arena) { current = arena; }

void arena_leave(void) { current = NULL; }

void arena_drop(Arena *arena) {
  for (void *slab = arena->slabs, *before; slab; slab = before) {
    before = *(void **)slab;
    free(slab);
  }
}
