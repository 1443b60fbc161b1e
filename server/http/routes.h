// The API's routes. Those that only ask something of one trace are in export/routes.c.
#pragma once

#include "http/request.h"

#define API_PREFIX "/api/v1"

typedef struct Route {
  const char *method;
  const char *path; // {trace} and {other} are ids; a last '*' takes the rest
  const char *summary, *parameters;
  const char *takes, *gives; // schemas, as in TraceRoute; NULL for no body
  Status status;
  size_t largest_body;
  Result (*handle)(Request *request);
} Route;

// Ends with an empty entry.
extern const Route api_routes[];

// Sets the request's route and ids. Otherwise it fails the answer.
MUST_USE bool routes_find(Request *request, Answer *refusal);

// uploads.c
Result handle_upload(Request *request);
Result handle_what_if(Request *request);
// events.c
Result handle_events(Request *request);
// samples.c
Result handle_samples(Request *request);
// openapi.c
Result handle_openapi(Request *request);
