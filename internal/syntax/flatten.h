#ifndef ZEROPROOF_FLATTEN_H
#define ZEROPROOF_FLATTEN_H

#include <stdint.h>

enum { FLAG_NAMED = 1, FLAG_EXTRA = 2, FLAG_MISSING = 4, FLAG_HAS_ERROR = 8, FLAG_ERROR = 16 };

// FlatNode is one node of a tree laid out in preorder. The root has index 0.
typedef struct {
  uint32_t start, end;     // Bytes.
  uint32_t line, end_line; // From 1.
  uint32_t parent;
  uint32_t previous; // The sibling before, or 0.
  uint32_t after;    // The first node that is not a descendant.
  uint16_t symbol;
  uint8_t field; // The grammars have fewer than 256 fields; Grammar checks that.
  uint8_t flags;
} FlatNode;

enum { PARSE_OK, PARSE_TOO_DEEP, PARSE_TOO_COMPLEX, PARSE_BAD_GRAMMAR };

typedef struct {
  int64_t work, bytes;
  uint32_t depth;
} Limits;

typedef struct {
  FlatNode *nodes; // The caller frees them.
  uint32_t count;
  int status;
} Parsed;

Parsed parse_and_flatten(const void *language, const char *source, uint32_t length, Limits limits);

#endif
