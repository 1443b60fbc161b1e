// Tells which function of one run is which of another, although lines moved, files were renamed or
// the text was edited.
#pragma once

#include "insight/functions.h"

typedef struct {
  const Trace *trace;
  FunctionStory *stories;
  int32_t *identities; // by index in the trace's functions; equal across runs for the same function
} Run;

void runs_match(Run runs[2], Arena *arena);

// NO_ID for a function that the trace lacks.
int32_t run_identity(const Run *run, int32_t function);
