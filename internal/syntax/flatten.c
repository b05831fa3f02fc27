#include "flatten.h"

#include <stdlib.h>

#include "arena.h"
#include "runtime.h"

// The lexer gets its text in chunks, each charged as work, so that scanning the same text over and over
// (an unclosed comment on every line) is metered although it allocates nothing.
enum { CHUNK = 512, WORK_PER_CHUNK = 32, ERROR_SYMBOL = 0xFFFF };

typedef struct {
  const char *text;
  uint32_t length;
  Arena *arena;
} Source;

static const char *read_chunk(void *payload, uint32_t offset, TSPoint position, uint32_t *length) {
  (void)position;
  Source *source = payload;
  arena_charge(source->arena, WORK_PER_CHUNK);
  if (offset >= source->length) {
    *length = 0;
    return "";
  }
  uint32_t left = source->length - offset;
  *length = left < CHUNK ? left : CHUNK;
  return source->text + offset;
}

static FlatNode describe(const TSTreeCursor *cursor, bool tree_has_error) {
  TSNode node = ts_tree_cursor_current_node(cursor);
  TSPoint last = ts_node_end_point(node);
  FlatNode flat = {
      .start = ts_node_start_byte(node),
      .end = ts_node_end_byte(node),
      .line = ts_node_start_point(node).row + 1,
      .symbol = ts_node_symbol(node),
      .field = (uint8_t)ts_tree_cursor_current_field_id(cursor),
  };
  bool ends_with_newline = last.column == 0 && last.row >= flat.line;
  flat.end_line = ends_with_newline ? last.row : last.row + 1;
  if (ts_node_is_named(node)) flat.flags |= FLAG_NAMED;
  if (flat.symbol == ERROR_SYMBOL) {
    // Recovery marks what it skips as extra too, but callers must not pass over that as a comment.
    flat.flags |= FLAG_ERROR | FLAG_HAS_ERROR;
    return flat;
  }
  if (ts_node_is_extra(node)) flat.flags |= FLAG_EXTRA;
  if (tree_has_error && ts_node_has_error(node)) flat.flags |= FLAG_HAS_ERROR;
  if (tree_has_error && ts_node_is_missing(node)) flat.flags |= FLAG_MISSING;
  return flat;
}

static Parsed flatten(TSNode root, uint32_t max_depth) {
  uint32_t capacity = ts_node_descendant_count(root);
  FlatNode *nodes = malloc((size_t)capacity * sizeof *nodes);
  if (!nodes) return (Parsed){.status = PARSE_TOO_COMPLEX};
  bool has_error = ts_node_has_error(root);
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t count = 0, depth = 0, parent = 0, previous = 0;
  while (depth <= max_depth && count < capacity) {
    uint32_t at = count++;
    nodes[at] = describe(&cursor, has_error);
    nodes[at].parent = parent;
    nodes[at].previous = previous;
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      parent = at, previous = 0, depth++;
      continue;
    }
    for (;;) {
      nodes[at].after = count;
      if (at == 0) return (Parsed){.nodes = nodes, .count = count};
      if (ts_tree_cursor_goto_next_sibling(&cursor)) break;
      ts_tree_cursor_goto_parent(&cursor);
      at = nodes[at].parent, depth--;
    }
    parent = nodes[at].parent, previous = at;
  }
  free(nodes);
  return (Parsed){.status = depth > max_depth ? PARSE_TOO_DEEP : PARSE_TOO_COMPLEX};
}

Parsed parse_and_flatten(const void *language, const char *text, uint32_t length, Limits limits) {
  Arena arena = {.work_left = limits.work, .bytes_left = limits.bytes};
  Source source = {text, length, &arena};
  Parsed parsed = {.status = PARSE_BAD_GRAMMAR};
  arena_enter(&arena);
  TSParser *parser = ts_parser_new();
  if (ts_parser_set_language(parser, language)) {
    ts_parser_set_cancellation_flag(parser, &arena.exhausted);
    TSTree *tree = ts_parser_parse(parser, NULL, (TSInput){.payload = &source, .read = read_chunk});
    parsed = tree ? flatten(ts_tree_root_node(tree), limits.depth) : (Parsed){.status = PARSE_TOO_COMPLEX};
  }
  ts_parser_delete(parser); // A grammar's scanner takes its state from plain malloc.
  arena_leave();
  arena_drop(&arena);
  return parsed;
}
