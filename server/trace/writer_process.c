// A sink that streams to a child process, which writes the file. The child answers on a second
// pipe: with a NUL when the file is open and again when it is closed, or else with a sentence.
#include "trace/files.h"
#include "trace/quota.h"
#include "trace/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END };

typedef struct {
  TraceSink sink, *stream;
  int frames, answers;
  pid_t writer;
} WriterSink;

// ---- The child ----

static void answer(int answers, const Text *error) {
  if (!file_write_all(answers, text_string(error), error->length + 1) || error->length) _exit(1);
}

// It ends when the parent does, by whatever signal, once it has stored what was sent.
static _Noreturn void write_trace(const char *path, int frames, int answers) {
  static const int ignored[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
  for (size_t i = 0; i < COUNT_OF(ignored); i++) signal(ignored[i], SIG_IGN);
  Text error = {0}, received = {0};
  TraceSink *file = sink_to_file(path, PACK_FAST, &error);
  answer(answers, &error);
  for (ssize_t length = 1; length > 0 && sink_receive(file, &received);) {
    text_reserve(&received, MEGABYTE);
    length = TEMP_FAILURE_RETRY(read(frames, received.chars + received.length, MEGABYTE));
    received.length += (size_t)MAX(length, 0);
  }
  file->close(file, &error);
  answer(answers, &error);
  _exit(0);
}

// ---- The parent ----

static bool await_answer(const WriterSink *sink, Text *error) {
  char sentence[512] = {0};
  ssize_t length = TEMP_FAILURE_RETRY(read(sink->answers, sentence, sizeof sentence - 1));
  text_add(error, length > 0 ? sentence : "cannot write the trace: the process that wrote it died");
  return length > 0 && !*sentence;
}

static void pass_row(TraceSink *sink, Table table, const void *row) {
  TraceSink *stream = ((WriterSink *)sink)->stream;
  stream->row(stream, table, row);
}

static void pass_body(TraceSink *sink, int32_t compilation, const char *bytes, size_t length) {
  TraceSink *stream = ((WriterSink *)sink)->stream;
  stream->body(stream, compilation, bytes, length);
}

static void pass_commit(TraceSink *sink) {
  TraceSink *stream = ((WriterSink *)sink)->stream;
  stream->commit(stream);
}

static void part_with_writer(const WriterSink *sink) {
  close(sink->answers);
  waitpid(sink->writer, NULL, 0);
}

static bool close_writer(TraceSink *self, Text *error) {
  WriterSink *sink = (WriterSink *)self;
  bool sent = sink->stream->close(sink->stream, error);
  close(sink->frames);
  bool stored = sent && await_answer(sink, error);
  part_with_writer(sink);
  free(sink);
  return stored;
}

TraceSink *sink_to_writer_process(const char *path, Text *error) {
  int frames[2], answers[2];
  pid_t writer = pipe2(frames, O_CLOEXEC) == 0 && pipe2(answers, O_CLOEXEC) == 0 ? fork() : -1;
  if (writer < 0) return text_printf(error, "cannot start a process: %s", strerror(errno)), NULL;
  close(frames[writer ? READ_END : WRITE_END]);
  close(answers[writer ? WRITE_END : READ_END]);
  if (writer == 0) write_trace(path, frames[READ_END], answers[WRITE_END]);
  fcntl(frames[WRITE_END], F_SETPIPE_SZ, (int)MEGABYTE);
  WriterSink sink = {{pass_row, pass_body, pass_commit, close_writer, 0},
                     NULL,
                     frames[WRITE_END],
                     answers[READ_END],
                     writer};
  if (!await_answer(&sink, error)) return close(sink.frames), part_with_writer(&sink), NULL;
  sink.stream = sink_to_stream(sink.frames);
  return memcpy(xmalloc(sizeof sink), &sink, sizeof sink);
}
