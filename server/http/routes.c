// The table of routes, and the handlers that are short.
#include "http/routes.h"

#include "http/cache.h"
#include "http/library.h"
#include "insight/run_diff.h"
#include "runner/engine_options.h"
#include "trace/files.h"
#include "trace/sink.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static Result handle_traces(Request *request) {
  Answer answer = answer_new();
  int32_t offset = 0, limit = INT32_MAX;
  if (!query_number(request_query(request), "offset", &offset) ||
      !query_number(request_query(request), "limit", &limit))
    return send_problem(request, STATUS_BAD_REQUEST, "offset and limit must be whole numbers");
  answer.total =
      library_write_list(&(Json){&answer.body, false}, (uint32_t)offset, (uint32_t)limit);
  return send_answer(request, &answer);
}

static Result handle_question(Request *request) {
  Result result;
  if (cache_send(request, library_version(request->trace_id), &result)) return result;
  Answer answer = answer_new();
  Lease lease;
  if (!library_borrow(request->trace_id, &lease, &answer)) return send_answer(request, &answer);
  answer = answer_question(lease.subject, request->rest, request_query(request));
  library_return(&lease);
  return cache_send_new(request, lease.version, &answer);
}

static Result handle_delete(Request *request) {
  if (!library_delete(request->trace_id))
    return send_problem(request, STATUS_NOT_FOUND, "there is no trace %s", request->trace_id);
  return send_response(request, STATUS_NO_CONTENT, empty_response(), (const char *[]){NULL});
}

static Result handle_diff(Request *request) {
  Answer answer = answer_new();
  Lease before, after;
  if (!library_borrow(request->trace_id, &before, &answer)) return send_answer(request, &answer);
  if (library_borrow(request->other_id, &after, &answer)) {
    run_diff_write(&(Json){&answer.body, false}, NULL, before.subject.trace, after.subject.trace,
                   HOT_FREQUENCY);
    library_return(&after);
  }
  library_return(&before);
  return send_answer(request, &answer);
}

// It is written anew, since the trace may be V8's, or still growing.
static Result handle_download(Request *request) {
  Answer answer = answer_new();
  Lease lease;
  if (!library_borrow(request->trace_id, &lease, &answer)) return send_answer(request, &answer);
  Text path = {0}, error = {0};
  text_printf(&path, "%s/download-", request->server->data->scratch);
  text_add_random(&path, 8);
  int file = trace_save(lease.subject.trace, path.chars, NULL, NULL, &error)
                 ? open(path.chars, O_RDONLY | O_CLOEXEC)
                 : -1;
  library_return(&lease);
  unlink(path.chars);
  Result result =
      file < 0
          ? send_problem(request, STATUS_FAILED, "%s", text_string(&error))
          : send_response(request, STATUS_OK,
                          mhd.create_response_from_fd64((uint64_t)lseek(file, 0, SEEK_END), file),
                          (const char *[]){"Content-Type", "application/vnd.sqlite3",
                                           "Content-Disposition", "attachment", NULL});
  text_free(&path);
  text_free(&error);
  return result;
}

static Result handle_options(Request *request) {
  Answer answer = answer_new();
  Json json = {&answer.body, false};
  json_open(&json, NULL, '[');
  for (const Option *option = engine_option_list; option->name; option++) {
    json_open(&json, NULL, '{');
    json_string(&json, "name", option->name);
    json_string(&json, "value", option->value);
    json_string(&json, "help", option->help);
    json_close(&json, '}');
  }
  json_close(&json, ']');
  return send_answer(request, &answer);
}

#define GET(path, summary, parameters, gives, handle)                                              \
  { "GET", path, summary, parameters, NULL, gives, STATUS_OK, 0, handle }

const Route api_routes[] = {
    GET("/traces", "The traces", "offset limit", "[TraceBrief]", handle_traces),
    {"POST", "/traces",
     "Add a script, a .tscope, a turbo-*.json or a tar archive of those. With `Prefer: "
     "respond-async` the answer is 202, at once.",
     "name option", "*/*", "TraceBrief", STATUS_CREATED, QUOTA_UPLOAD_BYTES, handle_upload},
    {"DELETE", "/traces/{trace}", "Delete a trace", "", NULL, NULL, STATUS_NO_CONTENT, 0,
     handle_delete},
    {"POST", "/traces/{trace}/what-if",
     "Run the trace's program again, with other options or edited sources", "", "WhatIf",
     "WhatIfResult", STATUS_CREATED, QUOTA_SCRIPT_BYTES, handle_what_if},
    GET("/traces/{trace}/diff/{other}", "What changed from one run to another", "", "RunDiff",
        handle_diff),
    GET("/traces/{trace}/export.tscope", "The trace as a file", "", "application/vnd.sqlite3",
        handle_download),
    GET("/traces/{trace}*", NULL, NULL, NULL, handle_question),
    GET("/events", "Server-sent events named `trace`, when a trace appears, grows, ends or goes",
        "", "text/event-stream", handle_events),
    GET("/samples", "Short programs that each show one thing", "", "[Sample]", handle_samples),
    GET("/options", "The engine's options", "", "[Option]", handle_options),
    GET("/openapi.json", "This description", "", "object", handle_openapi),
    {0}};

static bool path_matches(const char *pattern, const char *path, Request *request) {
  while (*pattern && *pattern != '*') {
    if (*pattern != '{') {
      if (*pattern++ != *path++) return false;
      continue;
    }
    size_t length = strcspn(path, "/");
    if (!length || length >= sizeof request->trace_id) return false;
    *(char *)mempcpy(pattern[1] == 't' ? request->trace_id : request->other_id, path, length) = 0;
    path += length;
    pattern = strchr(pattern, '}') + 1;
  }
  request->rest = path;
  return *pattern || !*path;
}

bool routes_find(Request *request, Answer *refusal) {
  const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
  const char *path =
      has_prefix(request->path, API_PREFIX) ? request->path + strlen(API_PREFIX) : "";
  char *allowed = request->allowed;
  for (const Route *route = api_routes; route->method; route++) {
    if (!path_matches(route->path, path, request)) continue;
    if (strcmp(route->method, method) == 0) return request->route = route, true;
    if (!strstr(allowed, route->method))
      sprintf(allowed + strlen(allowed), "%s%s", *allowed ? ", " : "", route->method);
  }
  if (*allowed)
    answer_fail(refusal, STATUS_WRONG_METHOD, "this address takes %s", allowed);
  else
    answer_fail(refusal, STATUS_NOT_FOUND,
                "there is nothing at this address: see " API_PREFIX "/openapi.json");
  return false;
}
