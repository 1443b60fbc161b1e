// Source files and paths. Paths are collected strings.
#pragma once

#include "host/host.h"

// The file's text, without a byte order mark. Throws an Error that says why it cannot be read.
MUST_USE Value file_read_source(const char *path);
// The same for bytes already read; `path` is for messages.
MUST_USE Value file_decode_source(const char *path, const char *bytes, size_t length);
MUST_USE Value file_read_json(const char *path);

static inline bool is_file(const char *path) { return host.files->kind(path) == ENGINE_FILE; }
static inline bool is_folder(const char *path) { return host.files->kind(path) == ENGINE_FOLDER; }

// `path` as seen from the absolute `folder`, without "." and "..".
const char *path_resolve(const char *folder, const char *path);
// From the working folder, and without links if it exists.
const char *path_absolute(const char *path);
const char *path_parent(const char *path); // of "/" it is "/"
bool path_ends_with(const char *path, const char *ending);
const char *path_to_url(const char *path);
// Undoes percent-encoding.
const char *path_from_url(const char *encoded);
