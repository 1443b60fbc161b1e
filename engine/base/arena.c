#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>

enum { SMALLEST_CHUNK = 2048, LARGEST_CHUNK = 1 << 20 };

typedef struct ArenaChunk {
  struct ArenaChunk *previous;
  char data[];
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size) {
  ArenaChunk *chunk = xcalloc(1, sizeof *chunk + size);
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  arena->size += size;
  return chunk->data;
}

void *arena_grow(Arena *arena, size_t size) {
  size_t chunk_size = MIN(MAX(arena->size / 2, (size_t)SMALLEST_CHUNK), (size_t)LARGEST_CHUNK);
  // A large request gets a chunk of its own, so that the current one stays in use.
  if (size > chunk_size / 2) return add_chunk(arena, size);
  char *memory = add_chunk(arena, chunk_size);
  arena->next = memory + size;
  arena->end = memory + chunk_size;
  return memory;
}

void arena_free(Arena *arena) {
  for (ArenaChunk *chunk = arena->chunks, *previous; chunk; chunk = previous) {
    previous = chunk->previous;
    free(chunk);
  }
  *arena = (Arena){0};
}

void arena_rewind(Arena *arena, const Arena *mark) {
  while (arena->chunks != mark->chunks) {
    ArenaChunk *chunk = arena->chunks;
    arena->chunks = chunk->previous;
    free(chunk);
  }
  char *used_end = arena->end == mark->end ? arena->next : mark->end;
  if (mark->next) memset(mark->next, 0, (size_t)(used_end - mark->next));
  *arena = *mark;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *arena_strndup(Arena *arena, const char *chars, size_t length) {
  char *copy = arena_alloc(arena, length + 1);
  return length ? memcpy(copy, chars, length) : copy;
}

char *arena_strdup(Arena *arena, const char *string) {
  return arena_strndup(arena, string, strlen(string));
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *string = arena_alloc(arena, size);
  va_start(arguments, format);
  vsnprintf(string, size, format, arguments);
  va_end(arguments);
  return string;
}
