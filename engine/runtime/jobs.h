// The queue of promise jobs.
#pragma once

#include "object/value.h"

typedef Value JobFunction(Value a, Value b, Value c);

void job_enqueue(JobFunction *function, Value a, Value b, Value c);
// Runs until the queue is empty or a job throws.
MUST_USE Value jobs_run(void);
// Keeps a WeakRef's target alive until the queue next empties. `place` is the WeakRef's note of
// where it was last kept, so that asking again costs nothing.
void jobs_keep_alive(Value target, uint32_t *place);
