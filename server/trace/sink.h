// Where a trace goes while it is made: into a .tscope file, or down a pipe to another process.
#pragma once

#include "trace/tables.h"

typedef struct TraceSink {
  // A row replaces an earlier one with the same key.
  void (*row)(struct TraceSink *self, Table table, const void *row);
  void (*body)(struct TraceSink *self, int32_t compilation, const char *bytes, size_t length);
  // What was given so far now survives the death of the process.
  void (*commit)(struct TraceSink *self);
  // Commits and frees the sink. After the first failure a sink stores nothing more, and this
  // returns false with the cause.
  bool (*close)(struct TraceSink *self, Text *error);
  uint32_t body_count; // how many a file has been given
} TraceSink;

static inline void sink_fact(TraceSink *sink, const char *topic, const char *name,
                             const char *text) {
  if (text) sink->row(sink, TABLE_FACTS, &(TraceFact){topic, name, text});
}

enum { PACK_FAST = 1, PACK_SMALL = 6 }; // zstd levels

// `path` must be absent or empty. Returns NULL on failure.
TraceSink *sink_to_file(const char *path, int pack_level, Text *error);

// The same, but a child process compresses and writes: that takes no time from a running program,
// and what was committed gets stored even if the program then crashes. Call it before any thread
// has started.
TraceSink *sink_to_writer_process(const char *path, Text *error);

typedef void Progress(uint32_t done, uint32_t total);

// Writes an open trace to a file, whole or not at all. `name`, unless NULL, becomes the trace's
// name. `progress` may be NULL.
MUST_USE bool trace_save(const Trace *trace, const char *path, const char *name, Progress *progress,
                         Text *error);

// Whether the first bytes of a file are those of a .tscope file.
bool trace_recognizes(const char *bytes, size_t length);

// Writes frames to a file descriptor, which it does not close.
TraceSink *sink_to_stream(int descriptor);

// Passes the frames in `received`, up to the last commit, to a sink, and removes them. Returns
// false if they are malformed.
MUST_USE bool sink_receive(TraceSink *sink, Text *received);
