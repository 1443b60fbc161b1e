// The part of Node's API that computing libraries use. Its modules are JavaScript (the .js files
// here) over a few native functions, and each is compiled when a program first touches it.
#pragma once

#include "runtime/errors.h"

typedef struct {

  void (*exit)(int status); // does not return
  Value (*create_require)(String *filename);
} NodeHost;

// Adds console, process, Buffer and the other globals, timers aside. `hooks` is copied.
void node_install(const NodeHost *hooks);

// The exports of a module such as "fs" or "node:fs"; the hole if Node has no such module. One that
// this engine lacks throws: at once, or with `defer_errors` when it is used.
MUST_USE Value node_builtin_module(String *specifier, bool defer_errors);

// Runs process.nextTick's callbacks and promise jobs until neither are left.
MUST_USE Value node_run_jobs(void);
// Emits an event on `process`, such as "uncaughtException", and tells whether anything listened.
MUST_USE Value node_emit(const char *event, Value first, Value second);
MUST_USE Value node_emit_before_exit(void);
// Emits "exit" unless that has happened, and gives the exit status, an int32. That is
// process.exitCode if set, unless the program `failed`.
MUST_USE Value node_finish(bool failed);

// As util.inspect: a string.
MUST_USE Value node_inspect_uncaught(Value value);
