// Runs a program on the engine, in this process, which can do so only once.
#pragma once

#include "runner/program.h"

typedef struct {
  TraceSink *sink; // NULL not to record; it is closed when the program ends, in whatever way
  bool output_to_stderr;
} Execution;

// Returns the exit status, unless the program itself exits.
int program_execute(Program *program, const EngineOptions *options, Execution execution);
