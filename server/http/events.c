// Server-sent events. A stream begins with the state of every trace, so a client misses nothing by
// connecting late. It has its connection's thread to itself, and may block.
#include "http/library.h"
#include "http/routes.h"

// A write is also what shows that a client has gone.
enum { KEEP_ALIVE_SECONDS = 5, BLOCK_BYTES = 4096 };

typedef struct {
  uint64_t seen;
  Text waiting;
  size_t sent;
} Stream;

static ssize_t read_events(void *context, UNUSED uint64_t position, char *buffer, size_t room) {
  Stream *stream = context;
  if (stream->sent == stream->waiting.length) {
    text_clear(&stream->waiting);
    stream->sent = 0;
    if (!library_await_events(&stream->seen, KEEP_ALIVE_SECONDS, &stream->waiting))
      return MHD_CONTENT_READER_END_OF_STREAM;
    if (!stream->waiting.length) text_add(&stream->waiting, ":\n\n");
  }
  size_t length = MIN(room, stream->waiting.length - stream->sent);
  memcpy(buffer, stream->waiting.chars + stream->sent, length);
  stream->sent += length;
  return (ssize_t)length;
}

static void free_stream(void *context) {
  text_free(&((Stream *)context)->waiting);
  free(context);
}

Result handle_events(Request *request) {
  Stream *stream = xcalloc(1, sizeof *stream);
  text_add(&stream->waiting, "retry: 1000\n\n");
  return send_response(request, STATUS_OK,
                       mhd.create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_events,
                                                         stream, free_stream),
                       (const char *[]){"Content-Type", "text/event-stream", NULL});
}
