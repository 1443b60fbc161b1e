// Writing files whole or not at all, scratch folders, and the clock.
#pragma once

#include "base/text.h"

// Returns false with errno set.
MUST_USE bool file_write_all(int descriptor, const void *bytes, size_t length);

// Returns how many bytes it read: 0 if the file cannot be read.
size_t file_read_start(const char *path, char *buffer, size_t size);

// Creates an empty file beside `path`, to be filled and then given to file_publish or removed.
// Returns its malloc'ed name, or NULL with `error` set.
char *file_draft(const char *path, Text *error);
// Gives the draft the name `path`. On failure the draft is removed.
MUST_USE bool file_publish(const char *draft, const char *path, Text *error);
// Both steps. A device or a pipe is simply written to.
MUST_USE bool file_write_whole(const char *path, const void *bytes, size_t length, Text *error);

// A new private folder under TMPDIR, as a malloc'ed path, or NULL with `error` set.
char *folder_make_scratch(Text *error);
// With all that is in it. Links are not followed.
void folder_remove(const char *path);
// With its parents. Returns false with errno set.
MUST_USE bool folder_make(const char *path, unsigned mode);

const char *path_base_name(const char *path);
bool has_suffix(const char *string, const char *suffix);

static inline bool has_prefix(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

// Monotonic.
double clock_milliseconds(void);
