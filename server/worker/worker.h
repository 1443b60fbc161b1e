// Runs jobs in single-threaded child processes with limits. Graphviz is not thread-safe, leaks and
// may call exit; uploaded scripts are not trusted. Children come from a helper process that was
// forked before any thread existed, so they inherit no locks, no traces and no token.
#pragma once

#include "base/text.h"

// Forks the helper. Call it once, early in main: before any thread starts or secret is read.
// `prepare`, unless NULL, runs once in the helper, so that each job starts with its work done.
// The helper and its jobs end when this process does.
void worker_start(void (*prepare)(void));

// Runs in the child, which has an empty standard input and no open file but `output`, standard
// output and standard error. Returns the child's exit status.
typedef int WorkerFunction(const void *input, size_t input_size, int output);

typedef struct {
  double seconds;      // by the wall clock
  size_t memory_bytes; // of writable private memory
  size_t output_bytes; // written to `output`
  size_t log_bytes;    // written to standard output and standard error together
} WorkerLimits;

typedef struct {
  WorkerFunction *function;
  const void *input;
  size_t input_size;
  WorkerLimits limits;
  // Optional: takes the output as it arrives, in place of WorkerResult.output, on the caller's
  // thread. It is also called with no bytes a few times a second. Returning false ends the job.
  bool (*on_output)(void *context, const char *bytes, size_t length);
  void *context;
} WorkerJob;

typedef enum {
  WORKER_EXITED,  // with `status`
  WORKER_CRASHED, // by signal `status`
  WORKER_TIMED_OUT,
  WORKER_TOO_MUCH_OUTPUT, // past output_bytes or log_bytes
  WORKER_CANCELLED,
  WORKER_UNAVAILABLE, // no child could be started
} WorkerOutcome;

typedef struct {
  WorkerOutcome outcome;
  int status;
  Text output, log; // what arrived is kept, whatever the outcome
} WorkerResult;

// Blocks until the job has ended. Any number of threads may call it at once.
WorkerResult worker_run(const WorkerJob *job);
void worker_result_free(WorkerResult *result);

// For a job: writes all the bytes, or returns false.
bool worker_write(int output, const void *bytes, size_t length);
