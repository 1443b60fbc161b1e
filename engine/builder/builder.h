// Translates bytecode into nodes: for the function being compiled, and for each inlined body.
#pragma once

#include "ir/compilation.h"
#include "ir/cursor.h"

// Opens the compilation's graph and builds its function, from its entry or from the OSR loop.
void build_graph(Compilation *compilation);

// A call whose callee's body is to be built in its place.
typedef struct {
  SharedFunction *shared;
  CallSite *site; // its frequency is the body's invocation frequency
  Node *closure, *receiver, *new_target;
  Node *const *arguments;
  uint32_t argument_count;
  Node *outer_state; // what remains to be done after the call
} InlinedCall;

// Builds the body at `at`, moves `at` to where it returns, and gives the result.
Node *build_inlined_call(Cursor *at, const InlinedCall *call);

// A JSCall that the bytecode does not spell out, such as a getter's, with a site of its own.
Node *emit_implicit_call(Cursor *at, float frequency, uint32_t count, Node *const *inputs);

// With --measure, when the program ends: reports how often each call really ran.
void measurements_report(void);
