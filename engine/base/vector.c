#include "base/vector.h"

void *vector_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size, Arena *arena) {
  if (needed > UINT32_MAX) out_of_memory();
  size_t old = *capacity;
  size_t grown = MIN(MAX(MAX(old * 2, needed), 4), UINT32_MAX);
  *capacity = (uint32_t)grown;
  if (!arena) return xrealloc(items, grown * item_size);
  void *moved = arena_alloc(arena, grown * item_size);
  return old ? memcpy(moved, items, old * item_size) : moved;
}
