// Follows V8's inlining heuristic through its log, then judges the sites that the log leaves open.
#include "import/verdicts.h"

#include "base/map.h"
#include "trace/quota.h"

#include <math.h>

typedef struct {
  double largest_callee, budget, reserve_factor, lowest_frequency;
} Limits;

typedef struct {
  int32_t node, size; // `size` includes what the callee's own optimized code has inlined
  double frequency;
  bool construct;
  int32_t budget_used;
  VECTOR(SummaryTarget) targets;
} Candidate;

typedef struct {
  Summary *summary;
  Limits limits;
  bool listed; // the file has the table of inlinings, in the order of the log's
  VECTOR(Candidate *) listing;
  Map candidates;       // by node: its last listing
  StringMap considered; // by callee: NULL, or why it cannot be inlined
  Candidate *inlining;  // the call whose bodies are being inlined
  uint32_t inlined_count;
  int32_t budget_used, stated_budget_used;
  int64_t version; // V8's major one, or -1
} Replay;

// V8 takes '_' for '-' in a flag's name.
static double flag_value(Span arguments, const char *name, double otherwise) {
  for (Span rest = arguments; (rest = span_after(rest, " --")).start;) {
    size_t i = 0;
    while (name[i] && i < rest.length && (rest.start[i] == '_' ? '-' : rest.start[i]) == name[i])
      i++;
    if (!name[i] && i < rest.length && rest.start[i] == '=')
      otherwise = span_number(span_after(rest, "="));
  }
  return otherwise;
}

static Limits limits_of(const V8Log *log, bool old) {
  return (Limits){
      flag_value(log->arguments, "max-inlined-bytecode-size", old ? 500 : 460),
      flag_value(log->arguments, "max-inlined-bytecode-size-cumulative", old ? 1000 : 920),
      flag_value(log->arguments, "reserve-inline-budget-scale-factor", 1.2),
      flag_value(log->arguments, "min-inlining-frequency", 0.15)};
}

static int32_t size_after(Span text, const char *words) {
  enum { LARGEST_SIZE = 1 << 18 }; // far past V8's limits, and safe to add up
  int64_t size = span_integer(span_after(text, words));
  return (int32_t)MIN(size, LARGEST_SIZE);
}

static SummarySite *site_of_node(const Summary *summary, int32_t node) {
  VECTOR_EACH (site, &summary->sites) {
    if (site->call.node == node) return site;
  }
  return NULL;
}

static void describe_site(SummarySite *site, const Candidate *candidate) {
  if (site->call.node == NO_ID) site->call.node = candidate->node;
  if (isnan(site->call.frequency)) site->call.frequency = candidate->frequency;
  site->call.construct = candidate->construct;
  VECTOR_EACH (target, &candidate->targets) summary_add_target(site, target->name, target->size);
}

static SummarySite *site_of_candidate(Summary *summary, const Candidate *candidate) {
  SummarySite *site = site_of_node(summary, candidate->node);
  if (!site) {
    int32_t index = summary_add_site(summary);
    site = &summary->sites.items[index];
  }
  describe_site(site, candidate);
  return site;
}

// ---- The log ----

static Candidate *new_candidate(Replay *replay, Span line) {
  Arena *arena = &replay->summary->arena;
  Candidate *candidate = ARENA_NEW(arena, Candidate);
  Span frequency = span_after(span_after(line, "frequency"), " ");
  int32_t used = replay->stated_budget_used;
  *candidate = (Candidate){.node = (int32_t)span_integer(span_after(line, "#")),
                           .frequency = span_number(frequency),
                           .construct = span_after(line, "JSConstruct").start != NULL,
                           .budget_used = used != NO_ID ? used : replay->budget_used,
                           .targets.arena = arena};
  return candidate;
}

static void on_target(Replay *replay, Span line) {
  if (!replay->listing.count) return;
  Candidate *candidate = VECTOR_LAST(&replay->listing);
  Span old_name = span_after(line, ", name: ");
  int32_t size = size_after(line, old_name.start ? "size:" : ", bytecode size: ");
  const char *name =
      span_copy(old_name.start ? old_name : v8_function_name(line), &replay->summary->arena);
  if (candidate->targets.count > 16) return;
  VECTOR_PUSH(&candidate->targets, ((SummaryTarget){name, size}));
  candidate->size += MAX(size, 0) + MAX(size_after(line, "inlined bytecode size: "), 0);
}

static const SummaryTarget *find_target(const Candidate *candidate, const char *name) {
  VECTOR_EACH (target, &candidate->targets) {
    if (strcmp(target->name, name) == 0) return target;
  }
  return NULL;
}

static bool has_body(const Summary *summary, const SummarySite *site, const char *name) {
  VECTOR_EACH (inlining, &summary->inlinings) {
    if (inlining->site == site->call.id &&
        strcmp(summary->functions.items[inlining->function].name, name) == 0)
      return true;
  }
  return false;
}

// A body that was deduced from frames has a site without a node. They come in the log's order.
static void claim_deduced_site(Summary *summary, int32_t node, const char *name) {
  VECTOR_EACH (inlining, &summary->inlinings) {
    TraceCall *call = &summary->sites.items[inlining->site].call;
    if (call->node != NO_ID || strcmp(summary->functions.items[inlining->function].name, name) != 0)
      continue;
    call->node = node;
    return;
  }
}

// Returns the size of the body, or NO_ID.
static int32_t note_inlining(Replay *replay, const Candidate *candidate, const char *name) {
  Summary *summary = replay->summary;
  if (replay->listed) {
    if (replay->inlined_count >= summary->inlinings.count) return NO_ID;
    const SummaryInlining *inlining = &summary->inlinings.items[replay->inlined_count];
    const SummaryFunction *callee = &summary->functions.items[inlining->function];
    if (strcmp(callee->name, name) == 0)
      describe_site(&summary->sites.items[inlining->site], candidate);
    return MIN(callee->bytecode_size, 1 << 18);
  }
  if (!site_of_node(summary, candidate->node)) claim_deduced_site(summary, candidate->node, name);
  SummarySite *site = site_of_candidate(summary, candidate);
  if (!has_body(summary, site, name))
    summary_add_inlining(summary, 2 * QUOTA_NODE_IDS + (int32_t)replay->inlined_count,
                         summary_add_function(summary, name), site->call.id);
  site->call.inferred = false;
  site->call.order = (int32_t)replay->inlined_count;
  const SummaryTarget *target = find_target(candidate, name);
  return target ? target->size : NO_ID;
}

// Candidates are listed in the order in which V8 tries them.
static void on_inlined(Replay *replay, Span line) {
  Span name = v8_function_name(line);
  if (!name.start) name = span_before(span_after(line, "Inlining "), " into ");
  const char *callee = span_copy(name, &replay->summary->arena);
  VECTOR_EACH (candidate, &replay->listing) {
    if (!replay->inlining && find_target(*candidate, callee)) replay->inlining = *candidate;
  }
  if (replay->inlining && replay->inlined_count < QUOTA_INLININGS) {
    int32_t size = note_inlining(replay, replay->inlining, callee);
    replay->budget_used += MAX(size, 0);
    map_remove(&replay->candidates, (uint64_t)replay->inlining->node);
  }
  replay->inlined_count++;
}

static void refuse(SummarySite *site, Verdict verdict, bool inferred, const char *detail) {
  site->call.verdict = verdict;
  site->call.inferred = inferred;
  site->call.detail = detail;
}

static Verdict verdict_in_words(const char *reason) {
  return strstr(reason, "recursive") ? VERDICT_RECURSIVE
         : strstr(reason, "depth")   ? VERDICT_TOO_DEEP
         : strcasestr(reason, "bytecode limit") || strstr(reason, "BytecodeLimit")
             ? VERDICT_TOO_LARGE
         : strcasestr(reason, "builtin") ? VERDICT_BUILTIN
                                         : VERDICT_NOT_INLINABLE;
}

static void on_refused(Replay *replay, Span line) {
  const char *reason = span_copy(span_after(line, "because "), &replay->summary->arena);
  Candidate *candidate = span_after(line, "call site #").start ? new_candidate(replay, line) : NULL;
  Span name = v8_function_name(line);
  if (candidate) {
    refuse(site_of_candidate(replay->summary, candidate), verdict_in_words(reason), false, reason);
    map_remove(&replay->candidates, (uint64_t)candidate->node);
  } else if (name.start) {
    string_map_insert(&replay->considered, name.start, name.length)->pointer = (char *)reason;
  }
}

// From V8 9 to 13 the reason is printed as its number in SharedFunctionInfo::Inlineability.
static const char *reason_in_words(Replay *replay, Span reason) {
  static const char *const numbered[] = {
      "the callee has no script",         "the callee's coverage is being measured",
      "the callee is a builtin",          "the callee is not user code",
      "the callee has no bytecode",       "the callee exceeds the bytecode limit",
      "the callee may hold a breakpoint", "optimization is turned off for the callee"};
  int64_t number = span_integer(reason);
  if (number < 0) return span_copy(reason, &replay->summary->arena);
  bool known = (size_t)number < COUNT_OF(numbered) && (replay->version < 0 || replay->version >= 9);
  return known ? numbered[number]
               : arena_printf(&replay->summary->arena, "V8 gives its reason number %ld", number);
}

// Without graphs, this is all that tells of a call to a function that is too large.
static void add_site_without_node(Replay *replay, Span name, const char *reason) {
  Summary *summary = replay->summary;
  int32_t index = summary_add_site(summary);
  SummarySite *site = &summary->sites.items[index];
  summary_add_target(site, span_copy(name, &summary->arena), NO_ID);
  refuse(site, VERDICT_TOO_LARGE, false, reason);
  site->call.limit = replay->limits.largest_callee;
}

static void on_considered(Replay *replay, Span line) {
  Span name = v8_function_name(line), reason = span_after(line, "for inlining (");
  if (!name.start) return;
  MapValue *entry = string_map_insert(&replay->considered, name.start, name.length);
  if (span_starts(reason, "reason: ")) reason = span_after(reason, "reason: ");
  if (!reason.start) return;
  const char *words = reason_in_words(replay, span_before(reason, ")"));
  if (!entry->pointer && !replay->summary->passes.count &&
      verdict_in_words(words) == VERDICT_TOO_LARGE)
    add_site_without_node(replay, name, words);
  entry->pointer = (char *)words;
}

static void on_line(Replay *replay, Span line) {
  if (span_starts(line, "Inlining small function")) {
    replay->inlining = new_candidate(replay, line);
  } else if (span_starts(line, "Inlining ")) {
    on_inlined(replay, line);
  } else if (span_starts(line, "- candidate:") || span_starts(line, "  #")) {
    Candidate *candidate = new_candidate(replay, line);
    VECTOR_PUSH(&replay->listing, candidate);
    map_insert(&replay->candidates, (uint64_t)candidate->node)->pointer = candidate;
  } else if (span_starts(line, "  - ")) {
    on_target(replay, line);
  } else if (span_starts(line, "Not ")) {
    on_refused(replay, line);
  } else if (span_starts(line, "Considering ") || span_starts(line, "Cannot ")) {
    on_considered(replay, line);
  } else { // a new listing
    replay->listing.count = 0;
    replay->inlining = NULL;
    replay->stated_budget_used = size_after(line, "Budget used: ");
  }
}

// ---- Verdicts ----

static const char *stated_refusal(const Replay *replay, const SummarySite *site, bool *considered) {
  const char *reason = NULL;
  VECTOR_EACH (target, &site->targets) {
    MapValue *entry = string_map_find(&replay->considered, target->name, strlen(target->name));
    *considered |= entry != NULL;
    if (entry && entry->pointer) reason = entry->pointer;
  }
  return reason;
}

// V8 drops a candidate in silence only when it does not fit.
static void judge_candidate(Replay *replay, const Candidate *candidate) {
  SummarySite *site = site_of_candidate(replay->summary, candidate);
  bool considered = false, still_there = site->state == SITE_LIVE || site->state == SITE_UNDECIDED;
  if (site->call.verdict != VERDICT_UNKNOWN || !still_there) return;
  const char *reason = stated_refusal(replay, site, &considered);
  if (reason) return refuse(site, verdict_in_words(reason), false, reason);
  Limits *limits = &replay->limits;
  site->call.size = (int32_t)fmin(candidate->size * limits->reserve_factor, INT32_MAX / 2);
  site->call.limit = limits->budget;
  if (candidate->budget_used + site->call.size > limits->budget)
    site->call.budget_used = candidate->budget_used;
  refuse(site, VERDICT_OVER_BUDGET, true,
         arena_printf(&replay->summary->arena,
                      "V8 charges %g times the %d bytes of the callee and of what the callee's own "
                      "optimized code has inlined",
                      limits->reserve_factor, candidate->size));
}

static void judge_live_site(Replay *replay, SummarySite *site, bool log_names_callees) {
  bool considered = false;
  const char *reason = stated_refusal(replay, site, &considered);
  if (reason) {
    refuse(site, verdict_in_words(reason), false, reason);
    if (site->call.verdict == VERDICT_TOO_LARGE) site->call.limit = replay->limits.largest_callee;
  } else if (site->dynamic) {
    refuse(site, VERDICT_UNKNOWN_TARGET, true, NULL);
  } else if (log_names_callees && site->targets.count && !considered) {
    refuse(site, VERDICT_NOT_INLINABLE, true,
           "V8 never considered it, as happens to a built-in or a function without feedback");
  } else if (site->call.frequency < replay->limits.lowest_frequency) {
    refuse(site, VERDICT_TOO_COLD, true, NULL);
    site->call.limit = replay->limits.lowest_frequency;
  }
}

void verdicts_decide(Summary *summary, const V8Log *log, const LoggedCompilation *logged) {
  Arena *arena = &summary->arena;
  Replay replay = {summary,
                   limits_of(log, summary->old || log->old),
                   summary->lists_inlinings,
                   .listing.arena = arena,
                   .candidates.arena = arena,
                   .considered.arena = arena,
                   .stated_budget_used = NO_ID,
                   .version = span_integer(log->version)};
  if (logged)
    VECTOR_EACH (line, &logged->inlining_lines) on_line(&replay, *line);
  MAP_EACH (entry, &replay.candidates) judge_candidate(&replay, entry->value.pointer);
  VECTOR_EACH (site, &summary->sites) {
    if (logged) site->call.budget = (int32_t)fmin(replay.limits.budget, INT32_MAX / 2);
    if (site->call.verdict != VERDICT_UNKNOWN) continue;
    if (site->state == SITE_LIVE)
      judge_live_site(&replay, site, logged && logged->inlining_lines.count && !log->old);
    else if (site->state == SITE_UNDECIDED)
      site->call.detail = "the file ends before the inlining phase";
    else if (summary->lists_inlinings && site->call.frequency == 0)
      refuse(site, VERDICT_NEVER_EXECUTED, true, NULL);
    else if (summary->lists_inlinings)
      refuse(site, VERDICT_REDUCED, true,
             "no call is left and nothing was inlined here, so V8 lowered a built-in or found the "
             "code dead");
    else
      site->call.detail = "no call is left, but the file has no table of what was inlined";
  }
}
