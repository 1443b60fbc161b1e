// A trace as a stream of frames: a four-byte length, a kind, then a row or a body. The receiver
// does not trust the sender, which may be running someone else's script.
#include "trace/files.h"
#include "trace/sink.h"

#include <errno.h>

enum { FRAME_BODY = TABLE_COUNT, FRAME_COMMIT };

typedef struct {
  TraceSink sink;
  int descriptor, failure;
  Text frames;
} StreamSink;

static size_t begin_frame(StreamSink *stream, unsigned kind) {
  text_append(&stream->frames, &(uint32_t){0}, sizeof(uint32_t));
  size_t start = stream->frames.length;
  bytes_put(&stream->frames, kind);
  return start;
}

static void end_frame(StreamSink *stream, size_t start) {
  uint32_t length = (uint32_t)(stream->frames.length - start);
  memcpy(stream->frames.chars + start - sizeof length, &length, sizeof length);
}

static void send_row(TraceSink *sink, Table table, const void *row) {
  StreamSink *stream = (StreamSink *)sink;
  size_t start = begin_frame(stream, table);
  record_encode(&trace_tables[table], row, &stream->frames);
  end_frame(stream, start);
}

static void send_body(TraceSink *sink, int32_t compilation, const char *bytes, size_t length) {
  StreamSink *stream = (StreamSink *)sink;
  size_t start = begin_frame(stream, FRAME_BODY);
  bytes_put_signed(&stream->frames, compilation);
  text_append(&stream->frames, bytes, length);
  end_frame(stream, start);
}

static void send_commit(TraceSink *sink) {
  StreamSink *stream = (StreamSink *)sink;
  end_frame(stream, begin_frame(stream, FRAME_COMMIT));
  if (!stream->failure &&
      !file_write_all(stream->descriptor, stream->frames.chars, stream->frames.length))
    stream->failure = errno;
  text_clear(&stream->frames);
}

static bool close_stream(TraceSink *sink, Text *error) {
  StreamSink *stream = (StreamSink *)sink;
  send_commit(sink);
  int failure = stream->failure;
  if (failure) text_printf(error, "cannot send the trace: %s", strerror(failure));
  text_free(&stream->frames);
  free(stream);
  return !failure;
}

TraceSink *sink_to_stream(int descriptor) {
  StreamSink *stream = xcalloc(1, sizeof *stream);
  stream->sink = (TraceSink){send_row, send_body, send_commit, close_stream, 0};
  stream->descriptor = descriptor;
  return &stream->sink;
}

static bool receive_frame(TraceSink *sink, ByteReader frame) {
  uint64_t kind = bytes_get(&frame);
  if (kind == FRAME_BODY) {
    int32_t compilation = (int32_t)bytes_get_signed(&frame);
    sink->body(sink, compilation, frame.next, bytes_left(&frame));
  } else if (kind < TABLE_COUNT) {
    AnyRow row = {0};
    record_decode(&trace_tables[kind], &row, &frame, NULL); // tables have no arrays
    if (!frame.failed) sink->row(sink, (Table)kind, &row);
  }
  return kind <= FRAME_COMMIT && !frame.failed;
}

// Takes the next frame off `rest`, if it is whole.
static bool take_frame(ByteReader *rest, ByteReader *frame) {
  uint32_t length;
  if (bytes_left(rest) < sizeof length) return false;
  memcpy(&length, rest->next, sizeof length);
  if (length > bytes_left(rest) - sizeof length) return false;
  *frame = (ByteReader){rest->next + sizeof length, rest->next + sizeof length + length, false};
  rest->next = frame->end;
  return true;
}

// All that has arrived goes into one commit, so a receiver that falls behind catches up.
bool sink_receive(TraceSink *sink, Text *received) {
  ByteReader rest = {received->chars, received->chars + received->length, false}, frame;
  ByteReader committed = {rest.next, rest.next, false};
  while (take_frame(&rest, &frame))
    if (bytes_get(&frame) == FRAME_COMMIT) committed.end = rest.next;
  size_t used = bytes_left(&committed);
  if (!used) return true;
  while (take_frame(&committed, &frame))
    if (!receive_frame(sink, frame)) return false;
  sink->commit(sink);
  memmove(received->chars, received->chars + used, (received->length -= used) + 1);
  return true;
}
