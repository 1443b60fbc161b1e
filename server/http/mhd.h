// libmicrohttpd, loaded only when a server starts. It brings GnuTLS and seven more libraries with
// it, which would add half to the start-up time of every other command.
#pragma once

#include "base/text.h"

#include <microhttpd.h>

#define MICROHTTPD_FUNCTIONS(X)                                                                    \
  X(add_response_header)                                                                           \
  X(create_response_from_buffer)                                                                   \
  X(create_response_from_callback)                                                                 \
  X(create_response_from_fd64)                                                                     \
  X(destroy_response)                                                                              \
  X(get_connection_values)                                                                         \
  X(get_reason_phrase_for)                                                                         \
  X(get_response_header)                                                                           \
  X(lookup_connection_value)                                                                       \
  X(queue_response)                                                                                \
  X(start_daemon)                                                                                  \
  X(stop_daemon)

// mhd.NAME is MHD_NAME.
extern struct Microhttpd {
#define MICROHTTPD_MEMBER(name) __typeof__(MHD_##name) *name;
  MICROHTTPD_FUNCTIONS(MICROHTTPD_MEMBER)
} mhd;

MUST_USE bool microhttpd_load(Text *error);
