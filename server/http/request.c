// Builds responses: headers, ETags, gzip and problem documents.
#include "http/request.h"

#include "assets/assets.h"
#include "base/map.h"
#include "export/encoding.h"
#include "trace/files.h"

#include <stdio.h>

enum { SMALLEST_GZIPPED = 512, LARGEST_GZIPPED = 1 << 30, GZIP_LEVEL = 1 };

const char *request_header(const Request *request, const char *name) {
  return mhd.lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

static const char *get_parameter(void *connection, const char *name) {
  return mhd.lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

Query request_query(Request *request) { return (Query){get_parameter, request->connection}; }

bool request_accepts_gzip(const Request *request) {
  const char *accepted = request_header(request, "Accept-Encoding");
  const char *rest = accepted ? strcasestr(accepted, "gzip") : NULL;
  if (!rest) return false;
  rest += strlen("gzip") + strspn(rest + strlen("gzip"), "; ");
  return strncasecmp(rest, "q=", 2) != 0 || strtod(rest + 2, NULL) > 0;
}

static void add_headers(struct MHD_Response *response, const char *const *headers) {
  for (; *headers; headers += 2)
    if (headers[1]) mhd.add_response_header(response, headers[0], headers[1]);
}

// Only the viewer's own page may run scripts. A drawing or an exported page that is opened by its
// address must not run as this origin.
static void add_safety_headers(struct MHD_Response *response, bool is_viewer) {
  const char *policy =
      is_viewer ? VIEWER_CONTENT_SECURITY_POLICY
                : "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
  add_headers(response, (const char *[]){
                            "Content-Security-Policy", policy, "X-Content-Type-Options", "nosniff",
                            "Referrer-Policy", "same-origin", "Cross-Origin-Resource-Policy",
                            "same-origin", "Cache-Control", "private, no-cache", NULL});
}

static bool compresses_well(const char *type) {
  return !has_prefix(type, "image/png") && !has_prefix(type, "application/pdf");
}

Reply reply_new(Answer *answer, bool gzip) {
  Text *body = &answer->body;
  gzip &= body->length >= SMALLEST_GZIPPED && body->length <= LARGEST_GZIPPED &&
          compresses_well(answer->media_type);
  Reply reply;
  snprintf(reply.etag, sizeof reply.etag, "\"%016lx%s\"",
           hash_bytes(text_string(body), body->length) + (uint64_t)answer->total, gzip ? "z" : "");
  if (gzip) {
    Text packed = {0};
    text_add_gzip(&packed, body->chars, body->length, GZIP_LEVEL);
    text_free(body);
    *body = packed;
  }
  reply.size = body->length;
  reply.response = mhd.create_response_from_buffer(
      reply.size, xrealloc(text_take(body), reply.size + 1), MHD_RESPMEM_MUST_FREE);
  if (!reply.response) out_of_memory();
  char total[24];
  snprintf(total, sizeof total, "%ld", answer->total);
  bool is_viewer = answer->media_type == asset_find("/")->media_type;
  bool is_export = !is_viewer && has_prefix(answer->media_type, "text/html");
  add_safety_headers(reply.response, is_viewer);
  add_headers(reply.response,
              (const char *[]){"Content-Type", answer->media_type, "ETag", reply.etag, "Vary",
                               "Accept-Encoding", "Content-Encoding", gzip ? "gzip" : NULL,
                               "Content-Disposition", is_export ? "attachment" : NULL,
                               "X-Total-Count", answer->total < 0 ? NULL : total, NULL});
  return reply;
}

struct MHD_Response *empty_response(void) {
  return mhd.create_response_from_buffer(0, "", MHD_RESPMEM_PERSISTENT);
}

Result send_response(const Request *request, unsigned status, struct MHD_Response *response,
                     const char *const *headers) {
  if (!response) return MHD_NO;
  if (!mhd.get_response_header(response, "Content-Security-Policy"))
    add_safety_headers(response, false);
  add_headers(response, headers);
  Result result = mhd.queue_response(request->connection, status, response);
  mhd.destroy_response(response);
  return result;
}

Result reply_send(const Request *request, const Reply *reply, Status status) {
  const char *known = status == STATUS_OK ? request_header(request, "If-None-Match") : NULL;
  if (!known || (!strstr(known, reply->etag) && strcmp(known, "*") != 0))
    return mhd.queue_response(request->connection, status, reply->response);
  // The browser takes these headers for its stored copy, so the policy must be that copy's.
  struct MHD_Response *response = empty_response();
  const char *policy = mhd.get_response_header(reply->response, "Content-Security-Policy");
  if (response) add_safety_headers(response, strcmp(policy, VIEWER_CONTENT_SECURITY_POLICY) == 0);
  return send_response(request, MHD_HTTP_NOT_MODIFIED, response,
                       (const char *[]){"ETag", reply->etag, "Vary", "Accept-Encoding", NULL});
}

static void turn_into_problem(Answer *answer) {
  Text document = {0};
  Json json = {&document, false};
  json_open(&json, NULL, '{');
  json_string(&json, "type", "about:blank");
  json_string(&json, "title", mhd.get_reason_phrase_for(answer->status));
  json_int(&json, "status", answer->status);
  json_string(&json, "detail", text_string(&answer->body));
  json_close(&json, '}');
  text_free(&answer->body);
  *answer = (Answer){answer->status, "application/problem+json", document, NO_ID};
}

Result send_answer(const Request *request, Answer *answer) {
  if (answer_failed(answer)) turn_into_problem(answer);
  Status status = answer->status;
  Reply reply = reply_new(answer, request_accepts_gzip(request));
  add_headers(reply.response,
              (const char *[]){"WWW-Authenticate", status == STATUS_UNAUTHORIZED ? "Bearer" : NULL,
                               "Retry-After", status == STATUS_UNAVAILABLE ? "1" : NULL, "Allow",
                               status == STATUS_WRONG_METHOD ? request->allowed : NULL, "Location",
                               *request->location ? request->location : NULL, NULL});
  Result result = reply_send(request, &reply, status);
  mhd.destroy_response(reply.response);
  return result;
}

Result send_problem(const Request *request, Status status, const char *format, ...) {
  Answer answer = {.status = status};
  va_list values;
  va_start(values, format);
  text_vprintf(&answer.body, format, values);
  va_end(values);
  return send_answer(request, &answer);
}
