// Turns what is named on the command line into programs and traces.
#pragma once

#include "cli/command.h"

typedef enum { INPUT_SCRIPT, INPUT_TRACE, INPUT_V8 } InputKind;

// By the file's first bytes, or else its name. Exits if it cannot be read.
InputKind input_kind(const char *path);

// The program of these files with the command's engine options. Exits if those are wrong.
void input_program(const Arguments *arguments, const char *const *paths, uint32_t count,
                   Program *program, EngineOptions *options);

typedef struct {
  Trace *trace;
  const char *name;
  int status; // EXIT_FAILED if a program was run and failed
} Input;

// Opens one trace, or records a program: several paths are one program under --script. It tells
// of any damage on standard error, and exits if there is nothing to show.
Input input_open(const Arguments *arguments, const char *const *paths, uint32_t count);
// The same for all of the command's operands.
Input input_open_operands(const Arguments *arguments);

// Exits unless `path` is free or already a trace, so that a slip cannot destroy another file.
void require_replaceable_by_trace(const char *path);
// Writes a .tscope file, whole or not at all, or exits.
void input_save(const Trace *trace, const char *path);

// The option that all commands with an INPUT have.
#define BUILTINS_OPTION                                                                            \
  { "builtins", NULL, "In V8's traces, also list V8's own built-in code" }
