// What the parts of the host share: the running program, its output and its end.
#pragma once

#include "runtime/builtin.h"
#include "turboscope/engine.h"

typedef struct {
  const EngineProgram *program;
  const EngineFiles *files;
  bool is_running; // until host_end
} Host;

extern Host host;

typedef enum { STREAM_OUTPUT = 1, STREAM_ERROR = 2 } Stream;

// The file descriptor that the stream goes to.
int host_descriptor(Stream stream);
// Blocks until all is written. Returns 0 or an errno.
int host_write_fully(int descriptor, const void *bytes, size_t length);
void host_write(Stream stream, const void *bytes, size_t length);
void host_write_string(Stream stream, String *string, const char *ending);

// Reports the last events and calls the program's on_end.
void host_end(int status, const char *failure);

// Formats into collected memory.
const char *host_format(const char *format, ...) PRINTF_LIKE(1);
// The same from malloc'ed memory, which it frees; NULL stays NULL.
const char *host_adopt(char *string);
// Gives the error that was just thrown one of Node's codes: with_code("EPERM", throw_...(...)).
MUST_USE Value with_code(const char *code, Value exception);
// A string argument as UTF-8.
#define TRY_UTF8(value) string_to_utf8(TRY_STRING(value), NULL)

static inline void set_field(Object *object, const char *name, Value value) {
  object_put(object, key_from_c(name), value, PROPERTY_DEFAULT);
}
static inline Value text_value(const char *utf8) { return value_of(string_from_c(utf8)); }
