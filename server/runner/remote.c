// Both ends of a recording in a worker process.
#include "runner/remote.h"

#include "runner/execute.h"
#include "runner/sandbox.h"
#include "trace/quota.h"
#include "trace/utf8.h"
#include "worker/worker.h"

#include <math.h>

// What the engine needs besides its heap: its stack, generated code, and the compiler's memory.
#define MEMORY_BESIDES_HEAP (1024 * MEGABYTE)

// ---- In the worker ----

static int record(const void *input, size_t size, int output, bool sandboxed) {
  static Program program; // the engine uses it until the process ends
  program_decode(&program, input, size);
  EngineOptions options;
  Text error = {0};
  if (!program_engine_options(&program, &options, &error) || (sandboxed && !sandbox_enter()))
    return 1;
  if (sandboxed)
    options.max_heap_size = MIN(options.max_heap_size, (int64_t)(QUOTA_SCRIPT_HEAP / MEGABYTE));
  return program_execute(&program, &options, (Execution){.sink = sink_to_stream(output)});
}

static int record_trusted(const void *input, size_t size, int output) {
  return record(input, size, output, false);
}
static int record_sandboxed(const void *input, size_t size, int output) {
  return record(input, size, output, true);
}

// ---- In the server ----

typedef struct {
  const RemoteRun *run;
  Text frames;
  bool started, malformed;
} Receiver;

static bool receive(void *context, const char *bytes, size_t length) {
  Receiver *receiver = context;
  text_append(&receiver->frames, bytes, length);
  size_t waiting = receiver->frames.length;
  receiver->started |= length > 0;
  receiver->malformed = !sink_receive(receiver->run->sink, &receiver->frames);
  return !receiver->malformed &&
         receiver->run->on_progress(receiver->run->context, receiver->frames.length < waiting);
}

static void describe_failure(Text *out, const WorkerResult *result, bool malformed) {
  switch (result->outcome) {
  case WORKER_EXITED: break; // the trace says how
  case WORKER_TIMED_OUT:
    text_printf(out, "The script was stopped at its time limit of %d seconds.",
                QUOTA_SCRIPT_SECONDS);
    break;
  case WORKER_TOO_MUCH_OUTPUT:
    text_printf(
        out, "The script was stopped at its limit of output: %zu MB printed, or %zu MB of trace.",
        QUOTA_SCRIPT_OUTPUT / MEGABYTE, QUOTA_SCRIPT_TRACE / MEGABYTE);
    break;
  case WORKER_CRASHED:
    text_printf(out, "The engine crashed: %s.", sigdescr_np(result->status));
    break;
  default:
    text_add(out, malformed ? "The engine sent a malformed trace."
                            : "The script was stopped before it ended.");
  }
}

static void store_outcome(TraceSink *sink, WorkerResult *result, bool malformed) {
  Text *log = &result->log, failure = {0};
  if (log->length) {
    log->chars[log->length = utf8_prefix(log->chars, log->length, QUOTA_SCRIPT_OUTPUT)] = 0;
    utf8_repair(log->chars, log->length);
  }
  sink_fact(sink, "trace", "output", text_string(log));
  describe_failure(&failure, result, malformed);
  if (failure.length) sink_fact(sink, "trace", "state", "failed");
  sink_fact(sink, "trace", "error", failure.chars);
  text_free(&failure);
}

bool remote_run(const RemoteRun *run, Text *error) {
  static const WorkerLimits strict = {QUOTA_SCRIPT_SECONDS, QUOTA_SCRIPT_HEAP + MEMORY_BESIDES_HEAP,
                                      QUOTA_SCRIPT_TRACE, QUOTA_SCRIPT_OUTPUT};
  static const WorkerLimits lax = {INFINITY, SIZE_MAX, SIZE_MAX, 1024 * MEGABYTE};
  Text input = {0};
  program_encode(run->program, &input);
  Receiver receiver = {.run = run};
  WorkerResult result =
      worker_run(&(WorkerJob){run->sandboxed ? record_sandboxed : record_trusted, input.chars,
                              input.length, run->sandboxed ? strict : lax, receive, &receiver});
  bool ran = receiver.started || result.outcome == WORKER_CANCELLED;
  if (ran)
    store_outcome(run->sink, &result, receiver.malformed);
  else
    text_add(error,
             result.outcome == WORKER_EXITED && run->sandboxed
                 ? "the script was not run, because this system does not allow the seccomp sandbox"
                 : "no process could be started for the script");
  worker_result_free(&result);
  text_free(&receiver.frames);
  text_free(&input);
  return ran;
}
