#include "dense.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { KNOWN_ABI = 14 };

// Language has the layout of TSLanguage in that version of the ABI. Only the parse table's fields are named.
typedef struct {
  uint32_t version, symbol_count, other_symbol_counts[3];
  uint32_t state_count, large_state_count, other_counts[2];
  uint16_t max_alias_sequence_length;
  const uint16_t *parse_table, *small_parse_table;
  const uint32_t *small_parse_table_map;
  const void *other_tables_and_lexers[12];
  uint16_t keyword_capture_token;
  const void *external_scanner[7];
  const void *primary_state_ids;
} Language;

const void *dense_language(const void *language) {
  const Language *packed = language;
  if (packed->version != KNOWN_ABI) return language;
  size_t width = packed->symbol_count;
  Language *dense = calloc(1, sizeof *dense + packed->state_count * width * sizeof(uint16_t));
  if (!dense) return language;
  uint16_t *table = (uint16_t *)(dense + 1);
  memcpy(table, packed->parse_table, packed->large_state_count * width * sizeof *table);
  for (uint32_t state = packed->large_state_count; state < packed->state_count; state++) {
    // A packed state is a count of groups, each a value, a count of symbols, and the symbols.
    const uint16_t *next = packed->small_parse_table + packed->small_parse_table_map[state - packed->large_state_count];
    for (uint16_t groups = *next++; groups > 0; groups--) {
      uint16_t value = *next++;
      for (uint16_t symbols = *next++; symbols > 0; symbols--) table[state * width + *next++] = value;
    }
  }
  *dense = *packed;
  dense->parse_table = table;
  dense->large_state_count = packed->state_count;
  return dense;
}
