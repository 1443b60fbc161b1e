// A deoptimization from start to finish, and the sites whose feedback leads to them.
#pragma once

#include "base/text.h"
#include "turboscope/trace.h"

// This many compilations thrown away at one place for one reason are a loop.
enum { DEOPT_LOOP_REPEATS = 3 };

typedef struct {
  const Trace *trace;
  const TraceDeopt *deopt;
  const TraceCompilation *compilation; // NULL if the trace lacks it
  TraceLocation location;
  int32_t repeats;
  int32_t next_compilation;
  int32_t isolate; // which of V8's threads and processes
} DeoptStory;

// One for each of the trace's deoptimizations, in a malloc'ed array.
DeoptStory *deopt_stories(const Trace *trace);

void deopt_add_explanation(Text *out, const DeoptStory *story);
void deopt_add_advice(Text *out, const DeoptStory *story);

typedef struct {
  Text label;   // as it was made
  int32_t pass; // that made it a guard
  Text rule;
} DeoptGuard;

// Returns false if the trace does not tell. Otherwise the caller frees the texts.
bool deopt_find_guard(DeoptGuard *guard, const DeoptStory *story);

void polymorphism_add_explanation(Text *out, const TracePolymorphism *site);
