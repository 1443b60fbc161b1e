// Shares a list of independent tasks among the processor's cores.
#pragma once

#include "trace/sink.h"

// `scratch` is the thread's own, and keeps its memory from one task to the next.
typedef void Task(void *context, uint32_t index, Text *scratch);

// Returns when all are done. `progress`, which may be NULL, is called on the caller's thread.
void run_in_parallel(Task *task, void *context, uint32_t count, Progress *progress);
