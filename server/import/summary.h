// What the catalog needs to know of one of V8's compilations, gathered from its file and its log.
// Functions and sites are named by their indices here.
#pragma once

#include "import/snapshot.h"
#include "turboscope/trace.h"

typedef struct {
  int32_t source_id;                // V8's; NO_ID for the compiled function
  const char *name, *script, *text; // the last two are NULL if only the name is known
  int32_t start, bytecode_size;
  int64_t invocations;
  int32_t id; // in the trace
} SummaryFunction;

typedef struct {
  const char *name;
  int32_t size;
} SummaryTarget;

typedef enum {
  SITE_UNDECIDED, // the file ends before inlining
  SITE_GONE,      // no node is left after inlining
  SITE_DEAD,      // its node is left, with no use: it was inlined
  SITE_LIVE,
} SiteState;

typedef struct {
  TraceCall call;
  SiteState state;
  bool dynamic; // the callee is not a constant, a phi or a new closure
  VECTOR(SummaryTarget) targets;
  int32_t frame_state;
} SummarySite;

typedef struct {
  int32_t id, function, site;
} SummaryInlining;

typedef struct {
  Arena arena;
  char *path; // NULL if only the log tells of it
  size_t size;
  int32_t number; // V8's "opt id", from the file's name
  bool readable, builtin, old, lists_inlinings;
  TraceCompilation compilation;
  VECTOR(TracePass) passes;
  VECTOR(SummaryFunction) functions; // the compiled function first
  VECTOR(SummarySite) sites;
  VECTOR(SummaryInlining) inlinings; // in the order in which V8 inlined them
} Summary;

// V8 does not say at which loop it entered.
enum { OSR_OFFSET_UNKNOWN = -2 };

Summary *summary_new(void);
void summary_free(Summary *summary);

// Reads `summary->path` through `buffer`. If that is of no use, `readable` stays false and the
// compilation's `damage` says why.
void summary_read(Summary *summary, Text *buffer);

// These return the new index.
int32_t summary_add_function(Summary *summary, const char *name);
int32_t summary_add_site(Summary *summary);
// Unless the site has it already.
void summary_add_target(SummarySite *site, const char *name, int32_t size);
void summary_add_inlining(Summary *summary, int32_t id, int32_t function, int32_t site);

// sites.c: finds the call sites and the inlining tree in the graphs before and after inlining.
void summary_find_sites(Summary *summary, const TurboFile *file, const Snapshot *built,
                        const Snapshot *inlined);
