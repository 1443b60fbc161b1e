// The facts of a call site. explanations.c puts its verdict into words.
#include "insight/calls.h"

#include "insight/wording.h"

#include <math.h>

static int by_heat(const void *a, const void *b) {
  const TraceCall *x = ((const Site *)a)->call, *y = ((const Site *)b)->call;
  double first = isnan(x->frequency) ? -1 : x->frequency;
  double second = isnan(y->frequency) ? -1 : y->frequency;
  if (first != second) return first > second ? -1 : 1;
  return (x > y) - (x < y); // the catalog's order
}

void sites_sort(Sites *sites) {
  if (sites->count) qsort(sites->items, sites->count, sizeof(Site), by_heat);
}

void inlining_path(InliningPath *path, const TraceCompilation *compilation, int32_t inlining) {
  path->length = 0;
  while (inlining > 0 && path->length < QUOTA_INLINING_DEPTH - 1) {
    const TraceInlining *body = trace_inlining(compilation, inlining);
    if (!body) break;
    const TraceCall *call = trace_call(compilation, body->site);
    path->bodies[path->length].function = body->function;
    path->bodies[path->length++].call = call;
    inlining = call ? call->position.inlining : NO_ID;
  }
  path->complete = inlining == 0;
  path->bodies[path->length].function = compilation->function;
  path->bodies[path->length++].call = NULL;
  for (uint32_t low = 0, high = path->length - 1; low < high; low++, high--) {
    __typeof__(*path->bodies) swapped = path->bodies[low];
    path->bodies[low] = path->bodies[high];
    path->bodies[high] = swapped;
  }
}

double site_measured_frequency(const TraceCall *call) {
  if (call->measured_calls < 0 || call->measured_invocations <= 0) return NAN;
  return (double)call->measured_calls / (double)call->measured_invocations;
}

bool site_estimate_misleads(const TraceCall *call) {
  double measured = site_measured_frequency(call);
  if (isnan(measured) || isnan(call->frequency)) return false;
  double low = fmin(measured, call->frequency), high = fmax(measured, call->frequency);
  return high >= 2 * low && high - low >= 0.5;
}

int32_t site_budget_left(const TraceCall *call) {
  if (call->budget < 0 || call->budget_used < 0) return NO_ID;
  return MAX(call->budget - call->budget_used, 0);
}

void site_add_callees(Text *out, Site site) {
  uint32_t count = site.call->targets.count;
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i == 0 ? "" : i + 1 == count ? " or " : ", ");
    text_add(out, site.call->targets.items[i].name);
  }
}

static bool has_counts(const TraceCall *call) {
  return call && call->call_count >= 0 && call->invocation_count > 0;
}

static double ratio(const TraceCall *call) {
  return (double)call->call_count / (double)call->invocation_count;
}

// The counts are shown only if they do give the frequency: a getter's call, for one, has none.
void site_add_arithmetic(Text *out, Site site) {
  InliningPath path;
  inlining_path(&path, site.compilation, site.call->position.inlining);
  if (!path.complete || !has_counts(site.call)) return;
  const TraceCall *parent = path.bodies[path.length - 1].call;
  double product = ratio(site.call), frequency = site.call->frequency;
  for (uint32_t i = 1; i < path.length; i++)
    product *= has_counts(path.bodies[i].call) ? ratio(path.bodies[i].call) : NAN;
  if (fabs(product - frequency) <= frequency * 1e-4) {
    for (uint32_t i = 1; i < path.length; i++)
      text_printf(out, "%ld/%ld × ", path.bodies[i].call->call_count,
                  path.bodies[i].call->invocation_count);
  } else if (parent && fabs(parent->frequency * ratio(site.call) - frequency) <= frequency * 1e-4) {
    words_add_number(out, parent->frequency);
    text_add(out, " × ");
  } else {
    return;
  }
  text_printf(out, "%ld/%ld = ", site.call->call_count, site.call->invocation_count);
  words_add_number(out, frequency);
}
