// Builds a Trace in memory from rows, which may come in any order and from any file.
#pragma once

#include "base/vector.h"
#include "trace/tables.h"

#include <pthread.h>

// Where a trace's bodies are: in a .tscope file, or still in V8's files. Threads share it.
typedef struct BodySource {
  // Gives the encoded body, or nothing for a compilation that has none.
  bool (*read)(struct BodySource *self, const Trace *trace, int32_t compilation, Text *bytes,
               Text *error);
  void (*close)(struct BodySource *self);
} BodySource;

enum { CACHED_BODIES = 4 };

typedef struct TraceStorage {
  Arena arena;
  struct {
    char *items;
    uint32_t count, capacity;
  } rows[TABLE_COUNT];
  BodySource *bodies;
  pthread_mutex_t cache_lock;
  struct {
    int32_t compilation;
    TraceBody *body;
  } cache[CACHED_BODIES]; // most recently used first
} TraceStorage;

// The trace owns `bodies`.
Trace *catalog_new(BodySource *bodies);
// Copies the row and its strings.
void catalog_add(Trace *trace, Table table, const void *row);
void catalog_add_fact(Trace *trace, const char *topic, const char *name, const char *text);
// Orders the rows and fills the lists of trace.h. Nothing may be added afterwards.
void catalog_finish(Trace *trace);

static inline void *catalog_row(const Trace *trace, Table table, uint32_t index) {
  return trace->storage->rows[table].items + index * trace_tables[table].size;
}
static inline uint32_t catalog_count(const Trace *trace, Table table) {
  return trace->storage->rows[table].count;
}
