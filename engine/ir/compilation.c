// The life of a Compilation, and the cells that it keeps from the collector.
#include "ir/compilation.h"

static Compilation *current;

static void mark_cells(void) {
  if (!current) return;
  MAP_EACH (entry, &current->seen) heap_mark((const void *)entry->key);
}

void compilation_init(Compilation *compilation, Function *closure, int32_t osr_offset) {
  static const HeapClient client = {.mark_roots = mark_cells};
  static bool is_client;
  if (!is_client) heap_add_client(&client);
  is_client = true;

  *compilation = (Compilation){.closure = closure, .osr_offset = osr_offset};
  Arena *arena = &compilation->arena;
  compilation->inlined.arena = compilation->call_sites.arena = compilation->liveness.arena = arena;
  compilation->dependencies.arena = compilation->retained.arena = compilation->seen.arena = arena;
  compilation->graph = graph_new(arena);
  compilation->graph->compilation = compilation;
  compilation->graph->recording = RECORDING;
  current = compilation;
  VECTOR_PUSH(&compilation->inlined, (InlinedFunction){closure->shared, NULL, 1, closure});
}

void compilation_free(Compilation *compilation) {
  current = NULL;
  arena_free(&compilation->arena);
}

static bool is_new(Compilation *compilation, const void *cell) {
  return map_insert(&compilation->seen, (uintptr_t)cell)->number++ == 0;
}

void compilation_depend_on(Compilation *compilation, Watch *watch) {
  if (watch != &watch_always_valid && is_new(compilation, watch))
    VECTOR_PUSH(&compilation->dependencies, watch);
}

void compilation_retain(Compilation *compilation, const void *cell) {
  if (is_new(compilation, cell)) VECTOR_PUSH(&compilation->retained, (void *)cell);
}
