// A verdict in words, with its sums, and what would change it. Any number may be unknown.
#include "insight/calls.h"
#include "insight/wording.h"

#include <math.h>

static bool has_sums(const TraceCall *call) { return call->size >= 0 && call->budget_used >= 0; }

static int64_t limit_of(const TraceCall *call) {
  return call->limit >= 0 && call->limit < 1e15 ? (int64_t)call->limit : NO_ID;
}

static bool detail_is(const TraceCall *call, const char *word) {
  return call->detail && strcmp(call->detail, word) == 0;
}

static void add_sum(Text *out, const TraceCall *call) {
  text_printf(out, "%d bytes already inlined + its %d = %ld", call->budget_used, call->size,
              (int64_t)call->budget_used + call->size);
}

static void explain_inlined(Text *out, const TraceCall *call) {
  text_add(out, "Inlined");
  if (detail_is(call, "forced")) text_add(out, " because of --force-inline");
  if (detail_is(call, "small")) text_add(out, " at once, as a small function");
  if (!has_sums(call) || call->budget < 0) return;
  text_add(out, ": ");
  add_sum(out, call);
  bool fits = (int64_t)call->budget_used + call->size <= call->budget;
  text_printf(out, ", %s the budget of %d", fits ? "within" : "which passes", call->budget);
}

static void explain_over_budget(Text *out, const TraceCall *call) {
  if (has_sums(call) && !call->inferred && limit_of(call) != NO_ID) {
    text_printf(out, "the budget of %ld was spent before its turn. ", limit_of(call));
    return add_sum(out, call);
  }
  if (has_sums(call)) {
    add_sum(out, call);
    text_add(out, ", over the budget");
  } else {
    text_add(out, "it did not fit in what was left of the budget");
  }
  if (limit_of(call) != NO_ID) text_printf(out, " of %ld", limit_of(call));
  if (call->detail) text_printf(out, " (%s)", call->detail);
}

static void explain_too_large(Text *out, const TraceCall *call) {
  text_add(out, "the callee has ");
  if (call->size >= 0) text_printf(out, "%d bytes of bytecode, ", call->size);
  text_add(out, call->size >= 0 ? "over the limit" : "more bytecode than the limit");
  if (limit_of(call) != NO_ID) text_printf(out, " of %ld", limit_of(call));
}

static void explain_too_cold(Text *out, const TraceCall *call) {
  text_add(out, call->frequency < call->limit ? "it runs" : "each of its targets is called");
  text_printf(out, " less often than the lowest frequency worth inlining, %g", call->limit);
}

static void explain_megamorphic(Text *out, const TraceCall *call) {
  if (limit_of(call) == NO_ID)
    text_add(out, "it has called too many different functions");
  else
    text_printf(out, "it has called more than %ld different functions", limit_of(call));
}

static const char *plain_reason(Verdict verdict) {
  switch (verdict) {
  case VERDICT_TOO_DEEP: return "it lies too many inlined calls deep";
  case VERDICT_RECURSIVE: return "the callee is already on this inlining path";
  case VERDICT_NEVER_EXECUTED: return "it had never run when the function was compiled";
  case VERDICT_UNKNOWN_TARGET: return "the compiler could not tell which function it calls";
  case VERDICT_BUILTIN: return "the callee is a built-in, which has no bytecode";
  case VERDICT_REDUCED: return "the callee is a built-in, and operators took the call's place";
  case VERDICT_NOT_INLINABLE: return "the callee is of a kind that cannot be inlined";
  case VERDICT_UNREACHABLE: return "it was removed as dead code";
  default: return "V8 gives no reason, and none follows from the trace";
  }
}

static void explain_refusal(Text *out, const TraceCall *call) {
  text_add(out, call->verdict == VERDICT_UNKNOWN && call->detail ? "Unknown: " : "Not inlined: ");
  switch (call->verdict) {
  case VERDICT_OVER_BUDGET: return explain_over_budget(out, call);
  case VERDICT_TOO_LARGE: return explain_too_large(out, call);
  case VERDICT_TOO_COLD: return explain_too_cold(out, call);
  case VERDICT_MEGAMORPHIC: return explain_megamorphic(out, call);
  case VERDICT_FORBIDDEN:
    return text_printf(out, "%s forbids it", call->detail ? call->detail : "an option");
  default: text_add(out, call->detail ? call->detail : plain_reason(call->verdict));
  }
}

static void explain_frequency(Text *out, Site site) {
  if (isnan(site.call->frequency)) return;
  text_add(out, " Frequency ");
  size_t before = out->length;
  site_add_arithmetic(out, site);
  if (out->length == before) words_add_number(out, site.call->frequency);
  double measured = site_measured_frequency(site.call);
  if (!isnan(measured)) {
    text_add(out, "; measured ");
    words_add_number(out, measured);
  }
  if (site_estimate_misleads(site.call))
    text_add(out, site.call->position.inlining
                      ? ". The estimate misleads: counts belong to a function, not to the path "
                        "that reached it"
                      : ". The estimate misleads: the function behaved otherwise before it was "
                        "optimized");
  text_add_char(out, '.');
}

void site_add_explanation(Text *out, Site site) {
  (site.call->verdict == VERDICT_INLINED ? explain_inlined : explain_refusal)(out, site.call);
  text_add(out, site.call->inferred ? " (inferred)." : ".");
  explain_frequency(out, site);
}

// More budget goes first to the refused calls that rank higher, by frequency or by that per byte.
static int64_t bytes_waiting_before(Site site) {
  const TraceCall *call = site.call;
  int64_t bytes = 0;
  TRACE_EACH (other, site.compilation->calls) {
    if (other == call || other->verdict != VERDICT_OVER_BUDGET || other->size <= 0) continue;
    if (other->frequency > call->frequency ||
        other->frequency * call->size >= call->frequency * other->size)
      bytes += other->size;
  }
  return bytes;
}

static void remedy_budget(Text *out, Site site) {
  const TraceCall *call = site.call;
  int64_t limit = limit_of(call);
  if (!has_sums(call) || limit <= 0 || call->budget <= 0)
    return text_add(out,
                    "Raise --max-inlined-bytecode-size-cumulative, or make the callee smaller.");
  // Our engine admits a callee while any budget is left. V8, whose refusals are inferred, admits
  // only one that fits.
  int64_t waiting = bytes_waiting_before(site);
  int64_t needed = call->budget_used + waiting + (call->inferred ? call->size : 1);
  // Small functions are held to a multiple of the budget.
  int64_t budget = (int64_t)ceil((double)needed * call->budget / (double)limit);
  text_add(out, "Needs ");
  words_add_count(out, budget - call->budget, "more byte");
  text_add(out, " of budget");
  if (waiting) text_printf(out, ", as refused calls of %ld bytes come before it", waiting);
  text_printf(out, ": --max-inlined-bytecode-size-cumulative=%ld.", budget);
}

static void remedy_size(Text *out, const TraceCall *call) {
  text_add(out, "Move the callee's rare paths into a function of their own");
  if (call->size < 0 || limit_of(call) == NO_ID) return text_add_char(out, '.');
  text_add(out, ", to save ");
  words_add_count(out, call->size - limit_of(call), "byte");
  text_printf(out, ", or use --max-inlined-bytecode-size=%d.", call->size);
}

void site_add_remedy(Text *out, Site site) {
  const TraceCall *call = site.call;
  switch (call->verdict) {
  case VERDICT_OVER_BUDGET: return remedy_budget(out, site);
  case VERDICT_TOO_LARGE: return remedy_size(out, call);
  case VERDICT_TOO_COLD:
    return text_add(out, "A lower --min-inlining-frequency would admit it, for little gain.");
  case VERDICT_MEGAMORPHIC:
    return text_add(out, "Give the hot callees call sites of their own, or call fewer different "
                         "functions from this one.");
  case VERDICT_RECURSIVE:
    return text_add(out, "Only turning the recursion into a loop would help.");
  case VERDICT_FORBIDDEN:
    return text_printf(out, "Run without %s.", call->detail ? call->detail : "that option");
  default: return;
  }
}
