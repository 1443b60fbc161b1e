// A page from elsewhere can make a browser send requests to loopback, and by DNS rebinding can even
// read the answers. Its Origin or its Host gives it away.
#include "http/access.h"

#include "trace/files.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

void text_add_percent_encoded(Text *out, const char *text) {
  for (; *text; text++)
    (*text > 0 && isalnum(*text)) || strchr("-._~", *text)
        ? text_add_char(out, *text)
        : text_printf(out, "%%%02X", (uint8_t)*text);
}

// Its time does not tell how much of the token was right.
static bool is_secret(const char *given, const char *secret) {
  if (!given) return false;
  size_t length = strlen(given), secret_length = strlen(secret);
  volatile size_t difference = length ^ secret_length;
  for (size_t i = 0; i < length; i++)
    difference |= (uint8_t)given[i] ^ (uint8_t)secret[i % secret_length];
  return difference == 0;
}

// Cookies do not tell ports apart, so the name does.
static void name_cookie(const Request *request, char name[static 32]) {
  snprintf(name, 32, "turboscope-%u", request->server->port);
}

static bool has_token(const Request *request) {
  const char *token = request->server->data->token,
             *header = request_header(request, "Authorization");
  if (header && strncasecmp(header, "Bearer ", strlen("Bearer ")) == 0)
    return is_secret(header + strlen("Bearer "), token);
  // The cookie also comes with what a page on another port of this host asks for.
  const char *site = request_header(request, "Sec-Fetch-Site");
  if (site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0) return false;
  char name[32];
  name_cookie(request, name);
  Text expected = {0};
  text_add_percent_encoded(&expected, token);
  bool has = is_secret(mhd.lookup_connection_value(request->connection, MHD_COOKIE_KIND, name),
                       expected.chars);
  text_free(&expected);
  return has;
}

static bool is_address(const char *name, bool *loopback) {
  struct in6_addr six;
  struct in_addr four;
  if (inet_pton(AF_INET, name, &four) == 1)
    return *loopback = ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET, true;
  if (inet_pton(AF_INET6, name, &six) == 1) return *loopback = IN6_IS_ADDR_LOOPBACK(&six), true;
  return false;
}

// The port is not checked, so that a forwarded one works.
static bool is_our_host(const Request *request, const char *host) {
  char name[256], machine[HOST_NAME_MAX + 1];
  size_t bracket = *host == '[', length = strcspn(host + bracket, bracket ? "]" : ":");
  if (length >= sizeof name || (bracket && !host[1 + length])) return false;
  const char *port = host + length + 2 * bracket;
  if (*port && (*port != ':' || port[1 + strspn(port + 1, "0123456789")])) return false;
  snprintf(name, sizeof name, "%.*s", (int)length, host + bracket);
  bool loopback = false, address = is_address(name, &loopback), bound_to_loopback = false;
  if (loopback || strcasecmp(name, "localhost") == 0 ||
      strcasecmp(name, request->server->host) == 0)
    return true;
  if (!is_address(request->server->host, &bound_to_loopback) || bound_to_loopback) return false;
  return address || (gethostname(machine, sizeof machine) == 0 && strcasecmp(name, machine) == 0);
}

static bool is_our_origin(const char *origin, const char *host) {
  const char *rest = has_prefix(origin, "http://") || has_prefix(origin, "https://")
                         ? strstr(origin, "//") + 2
                         : NULL;
  return rest && strcasecmp(rest, host) == 0;
}

bool access_allows(const Request *request, bool needs_token, Answer *refusal) {
  const char *host = request_header(request, "Host"), *origin = request_header(request, "Origin");
  if (!host || !is_our_host(request, host))
    answer_fail(refusal, STATUS_FORBIDDEN,
                "the Host header does not name this server: use the address that it printed");
  else if (origin && !is_our_origin(origin, host))
    answer_fail(refusal, STATUS_FORBIDDEN, "requests from other origins are refused");
  else if (needs_token && !has_token(request))
    answer_fail(refusal, STATUS_UNAUTHORIZED,
                "the token is missing or wrong: open the address that the server printed, or "
                "send `Authorization: Bearer TOKEN`");
  return !answer_failed(refusal);
}

Result access_sign_in(const Request *request, const char *token) {
  if (!is_secret(token, request->server->data->token))
    return send_problem(request, STATUS_UNAUTHORIZED,
                        "the token is wrong: open the address that the server printed");
  char name[32];
  name_cookie(request, name);
  Text cookie = {0};
  text_printf(&cookie, "%s=", name);
  text_add_percent_encoded(&cookie, token);
  text_add(&cookie, "; Path=/api; HttpOnly; SameSite=Strict");
  Result result =
      send_response(request, MHD_HTTP_SEE_OTHER, empty_response(),
                    (const char *[]){"Set-Cookie", cookie.chars, "Location", "/", NULL});
  text_free(&cookie);
  return result;
}
