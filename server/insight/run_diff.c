// Gives each call site and deoptimization a key without lines or addresses in it, and compares
// those with equal keys.
#include "insight/run_diff.h"

#include "base/map.h"
#include "insight/matching.h"
#include "insight/wording.h"

#include <math.h>

typedef struct {
  RunDiff *diff;
  Run runs[2];
  double hot_frequency;
  Text text;
} Comparison;

static uint64_t mix(uint64_t key, uint64_t part) { return hash_word(key ^ hash_word(part)); }

static uint64_t take_hash(Text *text) {
  uint64_t hash = hash_bytes(text_string(text), text->length);
  text_clear(text);
  return hash;
}

static void add_regression(Comparison *comparison) {
  RunDiff *diff = comparison->diff;
  VECTOR_PUSH(&diff->regressions, arena_strdup(&diff->arena, comparison->text.chars));
  text_clear(&comparison->text);
}

// ---- Call sites ----

static int by_place(const void *a, const void *b) {
  const TraceCall *x = ((const Site *)a)->call, *y = ((const Site *)b)->call;
  if (x->position.offset != y->position.offset)
    return x->position.offset < y->position.offset ? -1 : 1;
  return (x > y) - (x < y);
}

// In its body, a site is the nth call of some name.
static Map local_keys(Comparison *comparison, const Sites *sites, Arena *arena) {
  Map keys = {.arena = arena}, seen = {.arena = arena};
  VECTOR_EACH (site, sites) {
    words_add_name_at(&comparison->text, site->trace, site_location(*site));
    if (site->call->position.offset == NO_ID) site_add_callees(&comparison->text, *site);
    uint64_t name = take_hash(&comparison->text);
    uint64_t earlier =
        map_insert(&seen, mix(name, (uint64_t)site->call->position.inlining))->number++;
    map_insert(&keys, (uint64_t)site->call->id)->number = mix(name, earlier);
  }
  return keys;
}

static uint64_t site_key(const Run *run, Site site, Map *local) {
  InliningPath path;
  inlining_path(&path, site.compilation, site.call->position.inlining);
  uint64_t key = map_insert(local, (uint64_t)site.call->id)->number;
  for (uint32_t i = 0; i < path.length; i++) {
    const TraceCall *call = path.bodies[i].call;
    key = mix(key, (uint64_t)run_identity(run, path.bodies[i].function));
    if (call) key = mix(key, map_insert(local, (uint64_t)call->id)->number);
  }
  return key;
}

typedef struct {
  Map by_key;
  VECTOR(CallChange *) pairs;
} SitePairs;

static void add_sites(Comparison *comparison, SitePairs *pairs, int side,
                      const TraceCompilation *compilation) {
  Arena *arena = pairs->pairs.arena;
  Sites sites = {.arena = arena};
  const Run *run = &comparison->runs[side];
  TRACE_EACH (call, compilation->calls)
    VECTOR_PUSH(&sites, ((Site){run->trace, compilation, call}));
  if (sites.count) qsort(sites.items, sites.count, sizeof(Site), by_place);
  Map local = local_keys(comparison, &sites, arena);
  VECTOR_EACH (site, &sites) {
    MapValue *pair = map_insert(&pairs->by_key, site_key(run, *site, &local));
    if (!pair->pointer) VECTOR_PUSH(&pairs->pairs, pair->pointer = ARENA_NEW(arena, CallChange));
    ((CallChange *)pair->pointer)->sites[side] = *site;
  }
}

static bool frequency_moved(double before, double after) {
  return fmax(before, after) >= 2 * fmin(before, after) && fabs(before - after) >= 0.5;
}

static const char *name_change(const TraceCall *before, const TraceCall *after) {
  if (!before || !after) return before ? "removed" : "added";
  if (before->verdict == after->verdict)
    return frequency_moved(before->frequency, after->frequency) ? "frequency" : NULL;
  if (after->verdict == VERDICT_INLINED) return "now-inlined";
  return before->verdict == VERDICT_INLINED ? "no-longer-inlined" : "reason";
}

static bool is_hot(const Comparison *comparison, const TraceCall *call) {
  return call && call->frequency >= comparison->hot_frequency;
}

static bool is_still_a_call(const TraceCall *call) {
  return call->verdict != VERDICT_INLINED && call->verdict != VERDICT_REDUCED &&
         call->verdict != VERDICT_UNREACHABLE && call->verdict != VERDICT_NEVER_EXECUTED;
}

static void begin_regression(Text *text, Site site) {
  text_printf(text, "%s no longer inlines ",
              trace_function_name(site.trace, site.compilation->function));
  site_add_callees(text, site);
}

static void judge_call(Comparison *comparison, CallChange *change) {
  const TraceCall *before = change->sites[0].call, *after = change->sites[1].call;
  change->change = name_change(before, after);
  if (!change->change) return;
  change->hot = is_hot(comparison, after && !isnan(after->frequency) ? after : before);
  VECTOR_PUSH(&comparison->diff->calls, *change);
  if (!before || !after || !change->hot || before->verdict != VERDICT_INLINED ||
      !is_still_a_call(after))
    return;
  begin_regression(&comparison->text, change->sites[0]);
  words_add_place(&comparison->text, site_location(change->sites[1]));
  text_add(&comparison->text, ". ");
  site_add_explanation(&comparison->text, change->sites[1]);
  add_regression(comparison);
}

// A function that runs as often as before, and is no longer optimized at all, inlines nothing.
static void judge_lost_compilation(Comparison *comparison, const FunctionChange *change) {
  const FunctionStory *before = change->stories[0], *after = change->stories[1];
  if (!before || !before->last || !after || strcmp(after->tier, "interpreted") != 0 ||
      after->function->invocations < MAX(before->function->invocations, 1))
    return;
  TRACE_EACH (call, before->last->calls) {
    if (call->verdict != VERDICT_INLINED || !is_hot(comparison, call)) continue;
    begin_regression(&comparison->text, (Site){comparison->runs[0].trace, before->last, call});
    text_add(&comparison->text, ": it is not optimized at all.");
    return add_regression(comparison);
  }
}

// ---- Functions ----

static const TraceCompilation *last_of(const FunctionStory *story) {
  return story ? story->last : NULL;
}

static bool same_outcome(const FunctionStory *a, const FunctionStory *b) {
  if (!last_of(a) || !last_of(b)) return last_of(a) == last_of(b);
  return a->compilations.count == b->compilations.count && a->last->code_size == b->last->code_size;
}

static void compare_function(Comparison *comparison, FunctionChange *change) {
  Arena arena = {0};
  SitePairs pairs = {.by_key.arena = &arena, .pairs.arena = &arena};
  for (int side = 0; side < 2; side++)
    if (last_of(change->stories[side]))
      add_sites(comparison, &pairs, side, change->stories[side]->last);
  VECTOR_EACH (pair, &pairs.pairs) judge_call(comparison, *pair);
  arena_free(&arena);
  judge_lost_compilation(comparison, change);
  if (!same_outcome(change->stories[0], change->stories[1]))
    VECTOR_PUSH(&comparison->diff->functions, *change);
}

static void compare_functions(Comparison *comparison) {
  const Run *runs = comparison->runs;
  size_t count = (size_t)runs[0].trace->functions.count + runs[1].trace->functions.count;
  FunctionChange *by_identity = xcalloc(count + 1, sizeof *by_identity);
  for (int side = 0; side < 2; side++) {
    for (uint32_t i = 0; i < runs[side].trace->functions.count; i++) {
      FunctionChange *change = &by_identity[runs[side].identities[i]];
      change->stories[side] = &runs[side].stories[i];
      change->trace = runs[side].trace;
    }
  }
  for (FunctionChange *change = by_identity; change < by_identity + count; change++)
    if (last_of(change->stories[0]) || last_of(change->stories[1]))
      compare_function(comparison, change);
  free(by_identity);
}

// ---- Deoptimizations ----

static uint64_t deopt_key(Comparison *comparison, const Run *run, const DeoptStory *story) {
  text_printf(&comparison->text, "%d %s ", run_identity(run, story->location.function),
              story->deopt->reason);
  words_add_name_at(&comparison->text, run->trace, story->location);
  return take_hash(&comparison->text);
}

static void judge_deopt(Comparison *comparison, const DeoptChange *change) {
  if (change->counts[0] != change->counts[1] || change->loops[0] != change->loops[1])
    VECTOR_PUSH(&comparison->diff->deopts, *change);
  if (change->loops[0] || !change->loops[1]) return;
  text_add(&comparison->text, "A new deoptimization loop. ");
  deopt_add_explanation(&comparison->text, &change->story);
  add_regression(comparison);
}

static void compare_deopts(Comparison *comparison) {
  Map indices = {0}; // one more than the index in `changes`
  VECTOR(DeoptChange) changes = {0};
  for (int side = 0; side < 2; side++) {
    const Run *run = &comparison->runs[side];
    DeoptStory *stories = deopt_stories(run->trace);
    for (const DeoptStory *story = stories; story < stories + run->trace->deopts.count; story++) {
      MapValue *index = map_insert(&indices, deopt_key(comparison, run, story));
      if (!index->number) {
        VECTOR_PUSH(&changes, (DeoptChange){0});
        index->number = changes.count;
      }
      DeoptChange *change = &changes.items[index->number - 1];
      if (!change->loops[side]) change->story = *story;
      change->counts[side]++;
      change->loops[side] |= story->repeats >= DEOPT_LOOP_REPEATS;
    }
    free(stories);
  }
  VECTOR_EACH (change, &changes) judge_deopt(comparison, change);
  VECTOR_FREE(&changes);
  map_free(&indices);
}

// Changes of verdict come first, and among equals the hottest.
static int by_importance(const void *a, const void *b) {
  double weights[2];
  const CallChange *changes[] = {a, b};
  bool paired[2];
  for (int i = 0; i < 2; i++) {
    const Site *sites = changes[i]->sites;
    paired[i] = sites[0].call && sites[1].call && sites[0].call->verdict != sites[1].call->verdict;
    weights[i] = fmax(sites[sites[1].call != NULL].call->frequency, 0);
  }
  return paired[0] != paired[1] ? paired[1] - paired[0]
                                : (weights[0] < weights[1]) - (weights[0] > weights[1]);
}

void run_diff(RunDiff *diff, const Trace *before, const Trace *after, double hot_frequency) {
  *diff = (RunDiff){0};
  diff->calls.arena = diff->deopts.arena = diff->functions.arena = diff->regressions.arena =
      &diff->arena;
  Comparison comparison = {diff, {{.trace = before}, {.trace = after}}, hot_frequency, {0}};
  runs_match(comparison.runs, &diff->arena);
  compare_functions(&comparison);
  compare_deopts(&comparison);
  if (diff->calls.count)
    qsort(diff->calls.items, diff->calls.count, sizeof(CallChange), by_importance);
  text_free(&comparison.text);
}
