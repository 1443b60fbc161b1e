// Embedding the engine. A process runs one program, once; to record it, set `recorder` (see
// recorder.h) first.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char **names;
  uint32_t count;
} NameList;

typedef struct {
#define FLAG(field, name, initial, help) bool field;
#define INTEGER(field, name, initial, help) int64_t field;
#define NUMBER(field, name, initial, help) double field;
#define TEXT(field, name, initial, help) const char *field;
#define NAMES(field, name, initial, help) NameList field;
#include "turboscope/options.def"
#undef FLAG
#undef INTEGER
#undef NUMBER
#undef TEXT
#undef NAMES
} EngineOptions;

EngineOptions engine_default_options(void);
// NULL if the options can be used, else a sentence that says what is wrong.
const char *engine_check_options(const EngineOptions *options);

typedef struct {
  const char *path;
  const char *text; // UTF-8; NULL to read the file at `path`
  size_t length;
} EngineSource;

typedef enum { ENGINE_NO_FILE, ENGINE_FILE, ENGINE_FOLDER } EngineFileKind;

// All that loading code needs from the file system. Results come from malloc; NULL sets errno.
typedef struct {
  char *(*read)(const char *path, size_t *length);
  EngineFileKind (*kind)(const char *path);
  char *(*real_path)(const char *path); // absolute, without links
} EngineFiles;

extern const EngineFiles engine_disk_files;

typedef struct {
  // One CommonJS or ES module, by Node's rules; with options.script, any number of classic scripts.
  const EngineSource *sources;
  uint32_t source_count;
  const char *const *arguments; // process.argv from index 2 on
  uint32_t argument_count;
  const EngineFiles *files; // NULL for engine_disk_files
  bool output_to_stderr;    // what the program writes to standard output goes to standard error
  // May be NULL. Called once with the exit status, when the program has ended in any way: it
  // finished, threw, called process.exit or ran out of memory. `failure` is the message that was
  // printed, or NULL. All events have been reported by then.
  void (*on_end)(int status, const char *failure);
} EngineProgram;

// Runs the program with its jobs and timers, and returns its exit status: 1 after an uncaught
// exception or a syntax error, 2 if a source cannot be read. Errors are printed on standard error.
// After process.exit, or when memory runs out, it calls on_end and exits instead of returning.
int engine_run(const EngineOptions *options, const EngineProgram *program);
