// Answers a question about a trace, put as a path and a query. The HTTP server, the command line
// and the exported page all ask here, so each answer is written once.
#pragma once

#include "export/json.h"
#include "turboscope/trace.h"

// HTTP's numbers.
typedef enum {
  STATUS_OK = 200,
  STATUS_CREATED = 201,
  STATUS_ACCEPTED = 202,
  STATUS_NO_CONTENT = 204,
  STATUS_BAD_REQUEST = 400,
  STATUS_UNAUTHORIZED = 401,
  STATUS_FORBIDDEN = 403,
  STATUS_NOT_FOUND = 404,
  STATUS_WRONG_METHOD = 405,
  STATUS_CONFLICT = 409,
  STATUS_TOO_LARGE = 413,
  STATUS_UNPROCESSABLE = 422,
  STATUS_FAILED = 500,
  STATUS_UNAVAILABLE = 503,
  STATUS_NO_SPACE = 507,
} Status;

#define JSON_MEDIA_TYPE "application/json"

typedef struct {
  Status status;
  const char *media_type;
  Text body;     // for a status of 400 or more, a sentence
  int64_t total; // the length of a list before paging, or NO_ID
} Answer;

static inline Answer answer_new(void) { return (Answer){STATUS_OK, JSON_MEDIA_TYPE, {0}, NO_ID}; }
void answer_fail(Answer *answer, Status status, const char *format, ...) PRINTF_LIKE(3);
static inline bool answer_failed(const Answer *answer) {
  return answer->status >= STATUS_BAD_REQUEST;
}

// `Query query = {0}` has no parameters.
typedef struct {
  const char *(*get)(void *context, const char *name);
  void *context;
} Query;

static inline const char *query_get(Query query, const char *name) {
  return query.get ? query.get(query.context, name) : NULL;
}

// Leaves `number` alone if the parameter is absent. Returns false if it is no whole number.
MUST_USE bool query_number(Query query, const char *name, int32_t *number);

// `pairs` holds a name, a value, and so on, and ends with a NULL name.
Query query_of_pairs(const char *const *pairs);

// What whoever holds a trace calls it, and knows of how it ended.
typedef struct {
  const Trace *trace;
  const char *id, *name;
  bool running;
} Subject;

// `path` is what follows /traces/T, such as "" or "/compilations/0/passes/3.svg".
Answer answer_question(Subject subject, const char *path, Query query);

// Writes the members that a trace has in the list of traces. Only its facts are read.
void subject_write_brief(Json *json, Subject subject);
// "running", "done" or "failed".
const char *subject_state(Subject subject);

void run_diff_write(Json *json, const char *key, const Trace *before, const Trace *after,
                    double hot_frequency);

typedef struct Question Question;

typedef struct {
  const char *path; // {compilation}, {pass}, {node} and {source} are numbers; {format} is a word
  const char *summary;
  const char *parameters; // their names, parted by spaces
  const char *schema;     // of the JSON, as http/openapi.c reads it, or else a media type
  void (*answer)(Question *question);
} TraceRoute;

// Ends with an empty entry.
extern const TraceRoute trace_routes[];
