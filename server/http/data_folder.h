// The server's folder: `token`, the stored traces in `traces/`, and in `servers/` scratch space for
// each running server. Only its owner can read any of it.
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct {
  Arena arena;
  const char *traces, *scratch, *token;
} DataFolder;

// With NULL as `path`, the user's usual one. It makes what is missing.
MUST_USE bool data_folder_open(DataFolder *folder, const char *path, Text *error);
// Removes this server's scratch folder.
void data_folder_close(DataFolder *folder);

// Appends 2 * `bytes` hexadecimal digits that nobody can guess.
void text_add_random(Text *out, size_t bytes);
