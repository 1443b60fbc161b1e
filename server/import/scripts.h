// Gives V8's functions their rows in the trace. A file has only each function's own text, so the
// script is looked for on disk, and used if it still has that text at that place.
#pragma once

#include "base/map.h"
#include "import/summary.h"

typedef struct {
  Trace *trace;
  Arena arena;
  bool may_read;              // whether to look on disk at all
  const char *folder;         // of the trace, for relative names
  VECTOR(const char *) hints; // scripts to try for a function that names none
  StringMap scripts, by_text, by_name;
  VECTOR(TraceFunction) functions;
  int32_t source_count;
} Scripts;

void scripts_init(Scripts *scripts, Trace *trace, const char *folder, bool may_read);
// Adds the functions to the trace.
void scripts_finish(Scripts *scripts);

// The id of a function whose text is known.
int32_t scripts_function(Scripts *scripts, const SummaryFunction *function);
// The id of the only such function with this name, or NO_ID.
int32_t scripts_function_named(const Scripts *scripts, const char *name);
// The id of a function that is known only by its name, and by `identity` if that is not empty.
int32_t scripts_bare_function(Scripts *scripts, const char *name, Span identity);

// Finds a line and column of a script. Returns its source's id, or NO_ID.
int32_t scripts_locate(Scripts *scripts, const char *name, int32_t line, int32_t column,
                       int32_t *offset);
