// Opens what V8 wrote under --trace-turbo as a trace. docs/v8-traces.md tells what each version
// gives.
#pragma once

#include "trace/sink.h"

typedef struct {
  bool builtins;                   // also list V8's own code
  bool read_scripts;               // look on disk for the scripts that the files name
  const char *mode;                // how V8 was compiling, if the caller knows
  const char *const *script_hints; // for V8 6, which names no scripts; ends with NULL
  Progress *progress;              // may be NULL
} ImportOptions;

// `path` is one file, or a folder of turbo*.json files, perhaps with a turbo*.log, or a folder of
// such folders. Graphs are converted when they are asked for, so the files must stay in place.
// Returns NULL if nothing there is V8's.
Trace *import_v8(const char *path, const ImportOptions *options, Text *error);

// Whether the first bytes of a file are those of V8's.
bool import_recognizes(const char *bytes, size_t length);

// Copies V8's files from a tar archive to a folder.
MUST_USE bool import_unpack_archive(const char *archive, const char *folder, Text *error);
bool import_recognizes_archive(const char *bytes, size_t length);
bool import_recognizes_compression(const char *bytes, size_t length);
