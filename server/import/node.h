// Runs the real Node.js with V8's tracing on, leaving the program's input, output and working
// directory as they would be without us.
#pragma once

#include "base/text.h"

typedef struct {
  const char *node;             // a path, or a name to look for in PATH
  const char *const *arguments; // ends with NULL
  const char *graphs;           // a filter as for --trace-turbo-filter, or NULL for the log alone
  const char *folder;           // where V8's files go, for import_v8
} NodeRun;

// Returns the status that waitpid gave, or -1 with `error` set if Node could not be started.
// An interrupt ends Node, and not the caller.
int node_run(const NodeRun *run, Text *error);
