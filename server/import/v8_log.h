// What V8 prints under --trace-opt, --trace-deopt and --trace-turbo-inlining. Lines may begin with
// "@THREAD MILLISECONDS ", as those that `turboscope node` collects do.
#pragma once

#include "base/vector.h"
#include "import/scanner.h"
#include "turboscope/recorder.h"

typedef struct {
  Span name, address; // the address of its SharedFunctionInfo tells functions of one name apart
  Span trigger, failure;
  bool maglev, osr, concurrent, open;
  double start, milliseconds;
  VECTOR(Span) inlining_lines;
} LoggedCompilation;

typedef struct {
  RecordedDeoptKind kind;
  Span reason;
  int32_t compilation; // the function's latest in that tier, or NO_ID
  int32_t number;      // V8's "opt id"
  int32_t exit, bytecode_offset;
  Span script;
  int32_t line, column;
  double time;
} LoggedDeopt;

typedef struct {
  Arena arena;
  Span version, arguments;      // of the process, if the log tells them
  bool old;                     // V8 6
  bool synchronous, concurrent; // which ways of compiling it shows
  VECTOR(LoggedCompilation) compilations;
  VECTOR(LoggedDeopt) deopts;
} V8Log;

// The log points into `text`.
void v8_log_read(V8Log *log, Span text);

// The name in the first "<JSFunction name (sfi = ...)>" or "<SharedFunctionInfo name>". Its `start`
// is NULL if there is neither.
Span v8_function_name(Span text);
