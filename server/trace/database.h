// How both the reader and the writer open a .tscope file.
#pragma once

#include "base/text.h"

#include <sqlite3.h>

// It opens for writing where that is allowed, because undoing the unfinished commit of a recorder
// that died takes a write.
static inline int trace_open_database(const char *path, int flags, sqlite3 **database) {
  Text name = {0}; // SQLite would read ":memory:" and "file:..." as something other than paths
  text_printf(&name, "%s%s", *path == '/' ? "" : "./", path);
  int status = sqlite3_open_v2(name.chars, database,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | flags, NULL);
  text_free(&name);
  sqlite3_busy_timeout(*database, 30000);
  return status;
}
