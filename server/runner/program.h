// A JavaScript program with its options. A trace stores it, so that it can be run again.
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "trace/sink.h"
#include "turboscope/engine.h"

typedef VECTOR(const char *) Words;

typedef struct {
  const char *path, *text;
  size_t length;
} ProgramFile;

typedef struct {
  Arena arena;
  Words options; // such as "--never-inline=f"
  Words entries; // the paths to run
  Words arguments;
  // A program with files of its own sees nothing of the disk.
  VECTOR(ProgramFile) files;
  Words links; // pairs: a path, and the real path that it stood for
} Program;

void program_init(Program *program);
void program_release(Program *program);

// These copy their strings. A file replaces an earlier one with its path.
void program_add_word(Program *program, Words *words, const char *word);
void program_add_file(Program *program, const char *path, const char *text, size_t length);

MUST_USE bool program_engine_options(Program *program, EngineOptions *options, Text *error);

// As bytes, for a child process. Decoding copies them.
void program_encode(const Program *program, Text *out);
void program_decode(Program *program, const void *bytes, size_t length);

// Stores the words. The texts of the files reach the trace as its sources.
void program_store(const Program *program, TraceSink *sink);
// Returns false if the trace holds no program.
MUST_USE bool program_from_trace(Program *program, const Trace *trace);
// The lines of one of a trace's "program" facts.
Words program_fact_lines(const Trace *trace, const char *name, Arena *arena);

// Whether a source is one of the program's entries.
bool program_has_entry(const Trace *trace, const Words *entries, const TraceSource *source);
