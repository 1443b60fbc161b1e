#include "host/host.h"

#include "host/final_feedback.h"
#include "jit/jit.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

Host host;

int host_descriptor(Stream stream) {
  return stream == STREAM_ERROR || host.program->output_to_stderr ? STDERR_FILENO : STDOUT_FILENO;
}

int host_write_fully(int descriptor, const void *bytes, size_t length) {
  for (const char *next = bytes; length;) {
    ssize_t written = write(descriptor, next, length);
    if (written >= 0) {
      next += written;
      length -= (size_t)written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

// Unbuffered, as in Node: what a program printed is there even if it is killed.
void host_write(Stream stream, const void *bytes, size_t length) {
  host_write_fully(host_descriptor(stream), bytes, length);
}

void host_write_string(Stream stream, String *string, const char *ending) {
  Text text = {0};
  text_add_chars(&text, string_chars(string));
  text_add(&text, ending);
  host_write(stream, text.chars, text.length);
  text_free(&text);
}

void host_end(int status, const char *failure) {
  record_final_feedback();
  jit_finish();
  host.is_running = false;
  if (host.program->on_end) host.program->on_end(status, failure);
}

const char *host_adopt(char *string) {
  if (!string) return NULL;
  size_t length = strlen(string);
  const char *copy = memcpy(scratch_new(length), string, length);
  free(string);
  return copy;
}

const char *host_format(const char *format, ...) {
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&text, format, arguments);
  va_end(arguments);
  return host_adopt(text_take(&text));
}

Value with_code(const char *code, Value exception) {
  set_field(as_object(vm.exception), "code", text_value(code));
  return exception;
}
