// Call sites: where each is, how often it runs, why it was or was not inlined, and what would
// change that.
#pragma once

#include "base/text.h"
#include "base/vector.h"
#include "trace/quota.h"
#include "turboscope/trace.h"

typedef struct {
  const Trace *trace;
  const TraceCompilation *compilation;
  const TraceCall *call;
} Site;

typedef VECTOR(Site) Sites;

// Hottest first, those of unknown frequency last.
void sites_sort(Sites *sites);

static inline TraceLocation site_location(Site site) {
  return trace_locate_position(site.trace, site.compilation, site.call->position);
}

// From the compiled function down to an inlined body.
typedef struct {
  uint32_t length;
  bool complete; // false if the trace does not tell what lies between the first two
  struct {
    int32_t function;
    const TraceCall *call; // that this body replaced; NULL for the compiled function
  } bodies[QUOTA_INLINING_DEPTH];
} InliningPath;

void inlining_path(InliningPath *path, const TraceCompilation *compilation, int32_t inlining);

// The real number of calls for each invocation, or NAN.
double site_measured_frequency(const TraceCall *call);
// Whether the estimate is off by a factor of two or more, and by enough calls to matter.
bool site_estimate_misleads(const TraceCall *call);
int32_t site_budget_left(const TraceCall *call);

// Each of these appends nothing where it has nothing to say.
void site_add_callees(Text *out, Site site);    // "area or size"
void site_add_arithmetic(Text *out, Site site); // "12/3 × 18/36 = 2"
void site_add_explanation(Text *out, Site site);
void site_add_remedy(Text *out, Site site);
