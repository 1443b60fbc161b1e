// Zeroed memory that is freed all at once. `Arena arena = {0}` is ready to use.
#pragma once

#include "base/common.h"

typedef struct Arena {
  char *next, *end;
  struct ArenaChunk *chunks;
  size_t size; // bytes taken from the system
} Arena;

void *arena_grow(Arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);
// Frees everything allocated since `mark` was copied from the arena.
void arena_rewind(Arena *arena, const Arena *mark);

// Aligned to 8 bytes.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size = ALIGN_UP(size, 8);
  if (UNLIKELY(size >= (size_t)(arena->end - arena->next))) return arena_grow(arena, size);
  arena->next += size;
  return arena->next - size;
}

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_strndup(Arena *arena, const char *chars, size_t length);
char *arena_strdup(Arena *arena, const char *string);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
