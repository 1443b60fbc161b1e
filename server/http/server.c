// Listens, admits requests, receives their bodies and hands them to their routes.
#include "http/server.h"

#include "assets/assets.h"
#include "http/access.h"
#include "http/cache.h"
#include "http/jobs.h"
#include "http/routes.h"
#include "trace/files.h"
#include "trace/quota.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <netdb.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { THREAD_STACK_BYTES = 4 << 20, CONNECTION_BUFFER_BYTES = 24 << 10, MALLOC_ARENAS = 4 };

struct Server {
  ServerSettings settings;
  int socket;
  char address[NI_MAXHOST]; // numeric
  struct MHD_Daemon *daemon;
};

// ---- Requests ----

static void *begin_request(void *server, const char *uri, struct MHD_Connection *connection) {
  size_t size = strlen(uri) + 1;
  Request *request = xmalloc(sizeof *request + size);
  *request = (Request){
      .server = &((Server *)server)->settings, .connection = connection, .upload_file = -1};
  memcpy(request->uri, uri, size);
  return request;
}

static void end_request(UNUSED void *server, UNUSED struct MHD_Connection *connection,
                        void **context, UNUSED enum MHD_RequestTerminationCode why) {
  Request *request = *context;
  if (!request) return;
  if (request->upload_file >= 0) close(request->upload_file);
  if (request->upload) unlink(request->upload);
  free(request->upload);
  free(request);
}

// The viewer's files hold no secret, and need no token.
static Result handle_page(Request *request) {
  const char *token = query_get(request_query(request), "token");
  if (token && strcmp(request->path, "/") == 0) return access_sign_in(request, token);
  const Asset *asset = asset_find(request->path);
  if (!asset) return send_problem(request, STATUS_NOT_FOUND, "there is nothing at this address");
  Result result;
  if (cache_send(request, 0, &result)) return result;
  Answer answer = {STATUS_OK, asset->media_type, {0}, NO_ID};
  text_append(&answer.body, asset->start, (size_t)(asset->end - asset->start));
  // Without a token, nobody may fill the cache with addresses that differ only in their query.
  return strchr(request->uri, '?') ? send_answer(request, &answer)
                                   : cache_send_new(request, 0, &answer);
}

static void refuse_size(const Request *request, Answer *refusal) {
  answer_fail(refusal, STATUS_TOO_LARGE, "the body of this request may have %zu MB",
              request->route->largest_body / MEGABYTE);
}

static void open_upload(Request *request, Answer *refusal) {
  Text path = {0};
  text_printf(&path, "%s/upload-", request->server->data->scratch);
  text_add_random(&path, 8);
  request->upload = text_take(&path);
  request->upload_file = open(request->upload, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (request->upload_file < 0)
    answer_fail(refusal, STATUS_NO_SPACE, "cannot store the upload: %s", strerror(errno));
}

// Before any of the body is read.
static bool admit(Request *request, Answer *refusal) {
  static const Route page = {.handle = handle_page};
  bool reads = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
  bool is_page = reads && !has_prefix(request->path, "/api/");
  request->route = &page;
  if (!access_allows(request, !is_page, refusal) || (!is_page && !routes_find(request, refusal)))
    return false;
  const char *length = request_header(request, "Content-Length");
  if (length && strtoull(length, NULL, 10) > request->route->largest_body)
    refuse_size(request, refusal);
  else if (request->route->largest_body)
    open_upload(request, refusal);
  return !answer_failed(refusal);
}

// No response can be sent in the middle of a body, so one that is too large is read and dropped, up
// to a point.
static Result receive(Request *request, const char *bytes, size_t length) {
  size_t limit = request->route->largest_body;
  request->upload_size += length;
  if (request->upload_size <= limit && !request->upload_error &&
      !file_write_all(request->upload_file, bytes, length))
    request->upload_error = errno;
  return request->upload_size <= limit + 64 * MEGABYTE ? MHD_YES : MHD_NO;
}

// Called for the headers, for each piece of the body, and at the end. Only a refusal is sent in the
// first call, because that closes the connection.
static Result on_request(UNUSED void *server, UNUSED struct MHD_Connection *connection,
                         const char *path, const char *method, UNUSED const char *version,
                         const char *bytes, size_t *length, void **context) {
  Request *request = *context;
  Answer refusal = answer_new();
  if (!request->route) {
    request->path = path;
    request->method = method;
    return admit(request, &refusal) ? MHD_YES : send_answer(request, &refusal);
  }
  size_t received = *length;
  *length = 0;
  if (received) return receive(request, bytes, received);
  if (request->upload_size > request->route->largest_body)
    refuse_size(request, &refusal);
  else if (request->upload_error)
    answer_fail(&refusal, STATUS_NO_SPACE, "cannot store the upload: %s",
                strerror(request->upload_error));
  return answer_failed(&refusal) ? send_answer(request, &refusal) : request->route->handle(request);
}

// ---- The server ----

static int listen_at(const struct addrinfo *address) {
  int listener = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listener < 0) return -1;
  setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
      listen(listener, SOMAXCONN) == 0)
    return listener;
  int cause = errno;
  close(listener);
  return errno = cause, -1;
}

Server *server_listen(const char *host, uint16_t port, Text *error) {
  if (!microhttpd_load(error)) return NULL;
  char service[NI_MAXSERV];
  snprintf(service, sizeof service, "%u", port);
  struct addrinfo *found = NULL;
  int failure = getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
  if (failure)
    return text_printf(error, "cannot listen on %s: %s", host, gai_strerror(failure)), NULL;
  int listener = listen_at(found), cause = errno;
  freeaddrinfo(found);
  if (listener < 0) {
    text_printf(error, "cannot listen on %s port %u: %s", host, port, strerror(cause));
    if (cause == EADDRINUSE)
      text_add(error, ". Choose another with --port, or let --port 0 pick one");
    return NULL;
  }
  Server *server = xcalloc(1, sizeof *server);
  struct sockaddr_storage bound;
  socklen_t size = sizeof bound;
  getsockname(listener, (struct sockaddr *)&bound, &size);
  getnameinfo((struct sockaddr *)&bound, size, server->address, sizeof server->address, service,
              sizeof service, NI_NUMERICHOST | NI_NUMERICSERV);
  server->socket = listener;
  server->settings = (ServerSettings){.host = host, .port = (uint16_t)strtol(service, NULL, 10)};
  return server;
}

bool server_is_on_loopback(const Server *server) {
  return has_prefix(server->address, "127.") || strcmp(server->address, "::1") == 0;
}

void server_add_address(const Server *server, const char *token, Text *out) {
  const char *host = server->settings.host;
  if (strcmp(server->address, "0.0.0.0") == 0 || strcmp(server->address, "::") == 0)
    host = "localhost";
  text_printf(out, strchr(host, ':') ? "http://[%s]:%u/?token=" : "http://%s:%u/?token=", host,
              server->settings.port);
  text_add_percent_encoded(out, token);
}

// Each connection may need a few files besides its socket.
static void allow_more_files(void) {
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, QUOTA_CONNECTIONS * 10));
  setrlimit(RLIMIT_NOFILE, &files);
}

bool server_start(Server *server, const DataFolder *data, Text *error) {
  server->settings.data = data;
  mallopt(M_ARENA_MAX, MALLOC_ARENAS); // otherwise freed memory piles up with the number of threads
  allow_more_files();
  server->daemon = mhd.start_daemon(
      MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL | MHD_USE_ITC,
      0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, server->socket,
      MHD_OPTION_URI_LOG_CALLBACK, begin_request, server, MHD_OPTION_NOTIFY_COMPLETED, end_request,
      server, MHD_OPTION_CONNECTION_LIMIT, (unsigned)QUOTA_CONNECTIONS,
      MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)QUOTA_IDLE_SECONDS, MHD_OPTION_THREAD_STACK_SIZE,
      (size_t)THREAD_STACK_BYTES, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
      (size_t)CONNECTION_BUFFER_BYTES, MHD_OPTION_END);
  if (!server->daemon) text_printf(error, "cannot start the server: %s", strerror(errno));
  return server->daemon != NULL;
}

void server_stop(Server *server) {
  library_stop();
  if (server->daemon) mhd.stop_daemon(server->daemon);
  jobs_wait();
  cache_clear();
  library_clear();
  free(server);
}
