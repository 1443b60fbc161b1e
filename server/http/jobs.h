// Work that fills a new trace: running a script, or converting an uploaded file.
#pragma once

#include "http/data_folder.h"
#include "http/library.h"
#include "runner/program.h"

typedef enum {
  JOB_OWN_SCRIPT, // named on the command line: trusted, and its trace is not stored
  JOB_SCRIPT,     // runs in the sandbox
  JOB_TRACE,
  JOB_V8_FILE,
  JOB_V8_ARCHIVE,
} JobKind;

typedef struct {
  JobKind kind;
  Program program; // for a script
  char *upload;    // otherwise the malloc'ed path of a file, which the job removes
  char id[TRACE_ID_SIZE];
  Entry *entry;
  // The rest is the job's own.
  const char *name, *path;
  TraceSink *sink;
  double last_update;
  bool grew;
} Job;

Job *job_new(JobKind kind);
void job_free(Job *job);

// Puts the trace on the list, as running. On failure it fails the answer.
MUST_USE bool job_begin(Job *job, const DataFolder *data, const char *name, Answer *answer);
// Does the work. If nothing came of it, it fails the answer and takes the trace off the list.
void job_run(Job *job, Answer *answer);
// Does the work on a new thread, and then frees the job. A failure stays on the list.
void job_run_in_background(Job *job);

// Returns when no job is left.
void jobs_wait(void);
