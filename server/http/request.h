// One HTTP request, and the ways to answer it.
#pragma once

#include "export/answer.h"
#include "http/data_folder.h"
#include "http/mhd.h"

typedef struct {
  const DataFolder *data;
  const char *host; // as given with --host
  uint16_t port;
} ServerSettings;

typedef struct {
  const ServerSettings *server;
  struct MHD_Connection *connection;
  const char *method, *path; // the path is decoded, and has no query
  const struct Route *route;
  char trace_id[64], other_id[64];
  const char *rest;               // of the path, after the trace's id
  char allowed[32], location[64]; // for the headers of those names
  // The body, in a scratch file.
  char *upload;
  int upload_file, upload_error;
  size_t upload_size;
  char uri[]; // as it was sent
} Request;

typedef enum MHD_Result Result;

const char *request_header(const Request *request, const char *name);
Query request_query(Request *request);

// A response that can be sent any number of times.
typedef struct {
  struct MHD_Response *response;
  size_t size;
  char etag[24];
} Reply;

bool request_accepts_gzip(const Request *request);
// Takes the answer's body.
Reply reply_new(Answer *answer, bool gzip);
// Sends it, or "not modified".
Result reply_send(const Request *request, const Reply *reply, Status status);

// These make a response, send it and free it. A failed answer becomes a problem document.
Result send_answer(const Request *request, Answer *answer);
Result send_problem(const Request *request, Status status, const char *format, ...) PRINTF_LIKE(3);
// `headers` holds a name, a value, and so on, and ends with NULL.
Result send_response(const Request *request, unsigned status, struct MHD_Response *response,
                     const char *const *headers);
struct MHD_Response *empty_response(void);
