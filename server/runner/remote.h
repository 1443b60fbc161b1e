// Records a program in a worker process, which sends the trace back as it goes.
#pragma once

#include "runner/program.h"

typedef struct {
  const Program *program;
  bool sandboxed; // with the limits of trace/quota.h; it must have files of its own
  TraceSink *sink;
  // Called a few times a second, and when the sink has more. Returning false ends the program.
  bool (*on_progress)(void *context, bool grew);
  void *context;
} RemoteRun;

// Blocks until the program has ended. The sink, which stays open, gets its output and the cause of
// any failure. Returns false, with `error` set, if the program could not be run at all.
MUST_USE bool remote_run(const RemoteRun *run, Text *error);
