// Loading and running CommonJS and ES modules, each once.
#pragma once

#include "host/host.h"

void loader_install(void);
// Runs the program's first module, whose text has been read. For an ES module, gives the promise of
// its evaluation; else undefined.
MUST_USE Value loader_run_main(const char *path, String *source);
// A `require` for a module at that absolute path.
Value loader_make_require(const char *path);
