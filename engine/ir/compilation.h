// Everything that belongs to one run of the optimizer on one function.
#pragma once

#include "ir/graph.h"
#include "object/feedback.h"

// A call or `new` in the source, on one inlining path. Calls of accessors and of built-ins'
// callbacks are sites too, but have no slot.
typedef struct CallSite {
  uint32_t id; // index in Compilation.call_sites
  SourcePosition position;
  bool is_construct;
  CallSlot *feedback; // NULL if the call has no slot
  uint32_t call_count;
  uint64_t invocation_count;
  float frequency;         // estimated calls for each invocation of the function being compiled
  int32_t node_id;         // or NO_ID if it got no node
  Function *global_callee; // of a call that never ran, if it names a global function
  struct SiteDecision *decision; // the inliner's
} CallSite;

// The function being compiled has inlining id 0; each inlined body has the next.
typedef struct {
  SharedFunction *shared;
  CallSite *site;    // the call that it replaces; NULL for id 0
  float frequency;   // of its invocations
  Function *closure; // NULL if it is not known
} InlinedFunction;

enum { NO_OSR = -1 };

typedef struct Compilation {
  Arena arena;
  Graph *graph;
  int32_t id; // as reported to the recorder
  Function *closure;
  int32_t osr_offset; // of the JumpLoop bytecode that asked for it, or NO_OSR
  // The code will run for this closure alone, so it and its context are constants.
  bool specialized_to_closure;
  // Code that never ran gets generic nodes, not a soft deoptimization.
  bool compile_cold_code;
  // Set by whoever finds that the function cannot be optimized.
  const char *bailout;

  VECTOR(InlinedFunction) inlined;
  VECTOR(CallSite *) call_sites;
  Map liveness; // of each function that was built
  // The code is valid only while these hold, and it must keep those cells alive.
  VECTOR(Watch *) dependencies;
  VECTOR(void *) retained;
  Map seen; // the members of both
} Compilation;

// In between, every cell that the graph mentions is a root.
void compilation_init(Compilation *compilation, Function *closure, int32_t osr_offset);
void compilation_free(Compilation *compilation);

void compilation_depend_on(Compilation *compilation, Watch *watch);
void compilation_retain(Compilation *compilation, const void *cell);
