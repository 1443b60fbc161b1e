// The limits on inlining, and the order of the candidates.
#include "passes/inlining/policy.h"

#include "object/vm.h"
#include "passes/inlining/inliner.h"

enum {
  SMALL_FUNCTION_SIZE = 60,    // its code is hardly longer than a call's
  LARGEST_UNROLLED_SIZE = 160, // up to here, a recursive function may be inlined in itself once
  SMALL_BUDGET_FACTOR = 5,     // small functions may bring the total to this many budgets
  FORCED_BUDGET = 1 << 16,     // forced callees that call each other multiply
  DEEPEST_INLINING = 24,
};

static double by_frequency(const CallSite *site, UNUSED int32_t size) { return site->frequency; }

static double by_frequency_per_byte(const CallSite *site, int32_t size) {
  return (double)site->frequency / size;
}

// Depth first: an inlined body's calls come before the later calls of its caller.
static double by_source_order(const CallSite *site, UNUSED int32_t size) {
  return site->position.inlining_id * 0x1p32 - site->position.bytecode_offset;
}

static const InliningPolicy policies[] = {{"default", by_frequency_per_byte, true},
                                          {"frequency", by_frequency, false},
                                          {"source-order", by_source_order, false},
                                          {"none", NULL, false}};

const InliningPolicy *inlining_policy_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(policies); i++)
    if (strcmp(policies[i].name, name) == 0) return &policies[i];
  return NULL;
}

// ---- One target ----

static bool is_listed(const NameList *list, const SharedFunction *shared) {
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(string_to_utf8(shared->name, NULL), list->names[i]) == 0) return true;
    if (shared->inferred_name &&
        strcmp(string_to_utf8(shared->inferred_name, NULL), list->names[i]) == 0)
      return true;
  }
  return false;
}

// Two closures of one function, such as two classes' constructors from one factory, are not the
// same.
static bool is_same_function(const InlinedFunction *caller, const Target *target) {
  bool are_known = caller->closure && target->kind == TARGET_CLOSURE;
  return are_known ? caller->closure == target->function : caller->shared == target->shared;
}

// How many functions are on the site's inlining path, or how many of them are `target`.
static uint32_t count_on_path(const Compilation *compilation, const CallSite *site,
                              const Target *target) {
  uint32_t count = 0;
  while (site) {
    const InlinedFunction *caller = &compilation->inlined.items[site->position.inlining_id];
    count += !target || is_same_function(caller, target);
    site = caller->site;
  }
  return count;
}

static int32_t size_of(const Target *target) {
  return target->shared->bytecode ? (int32_t)target->shared->bytecode->length : NO_ID;
}

static SiteDecision refusal(Verdict verdict, const char *detail, double limit) {
  SiteDecision decision = decision_new(verdict, (Targets){0});
  decision.detail = detail;
  decision.limit = limit;
  return decision;
}

// A rare target of a hot call is cold too.
static bool is_too_cold(const CallSite *site, const Targets *targets, const Target *target) {
  bool has_share =
      targets->count + targets->saw_others > 1 && target->count != NO_ID && site->call_count;
  double share = has_share ? (double)target->count / site->call_count : 1;
  return site->frequency * share < vm.options.min_inlining_frequency;
}

static SiteDecision judge_target(const Compilation *compilation, const InliningPolicy *policy,
                                 Node *call, const Targets *targets, const Target *target) {
  const EngineOptions *options = &vm.options;
  const SharedFunction *shared = target->shared;
  const char *obstacle = inlining_obstacle(compilation->graph, call, target);
  double none = __builtin_nan("");
  if (shared->flags & FUNCTION_NATIVE) return refusal(VERDICT_BUILTIN, NULL, none);
  if (obstacle) return refusal(VERDICT_NOT_INLINABLE, obstacle, none);
  if (is_listed(&options->never_inline, shared))
    return refusal(VERDICT_FORBIDDEN, "--never-inline", none);
  bool may_unroll = policy->weighs_benefit && size_of(target) <= LARGEST_UNROLLED_SIZE;
  if (count_on_path(compilation, call->site, target) > may_unroll)
    return refusal(VERDICT_RECURSIVE, NULL, none);
  if (count_on_path(compilation, call->site, NULL) > DEEPEST_INLINING)
    return refusal(VERDICT_TOO_DEEP, NULL, DEEPEST_INLINING);
  if (is_listed(&options->force_inline, shared)) return refusal(VERDICT_INLINED, "forced", none);
  if (!policy->priority) return refusal(VERDICT_FORBIDDEN, "--inlining-policy=none", none);
  if (size_of(target) > options->max_inlined_bytecode_size)
    return refusal(VERDICT_TOO_LARGE, NULL, (double)options->max_inlined_bytecode_size);
  if (policy->weighs_benefit && !options->always_opt && is_too_cold(call->site, targets, target))
    return refusal(VERDICT_TOO_COLD, NULL, options->min_inlining_frequency);
  return refusal(VERDICT_INLINED, NULL, none);
}

// ---- A whole call ----

static Assessment without_candidate(const CallSite *site, Targets targets) {
  bool has_run = !site->feedback || site->feedback->target;
  Verdict verdict = targets.saw_others ? VERDICT_MEGAMORPHIC
                    : has_run          ? VERDICT_UNKNOWN_TARGET
                                       : VERDICT_NEVER_EXECUTED;
  Assessment assessment = {.decision = decision_new(verdict, targets)};
  if (targets.saw_others) assessment.decision.limit = MAX_POLYMORPHISM;
  return assessment;
}

// If no target is chosen, the verdict is that of the most called one.
Assessment assess_call(const Compilation *compilation, const InliningPolicy *policy, Node *call) {
  Targets targets = find_targets(call);
  if (!targets.count || targets.saw_others) return without_candidate(call->site, targets);
  Assessment assessment = {.is_small = policy->weighs_benefit};
  int32_t size = 0;
  for (uint32_t i = 0; i < targets.count; i++) {
    const Target *target = &targets.targets[i];
    SiteDecision decision = judge_target(compilation, policy, call, &targets, target);
    bool is_chosen = decision.verdict == VERDICT_INLINED;
    if (i == 0 || (is_chosen && !assessment.chosen)) assessment.decision = decision;
    if (!is_chosen) continue;
    assessment.chosen |= 1U << i;
    assessment.is_forced |= decision.detail != NULL;
    assessment.is_small &= size_of(target) <= SMALL_FUNCTION_SIZE;
    size += size_of(target);
  }
  assessment.decision.targets = targets;
  assessment.decision.size = assessment.chosen ? size : size_of(&targets.targets[0]);
  if (assessment.chosen)
    assessment.decision.detail = assessment.is_forced  ? "forced"
                                 : assessment.is_small ? "small"
                                                       : NULL;
  return assessment;
}

// As in 2016, a callee is admitted while any budget is left, so the last one overshoots it.
void apply_budget(Assessment *assessment, int32_t budget_used) {
  SiteDecision *decision = &assessment->decision;
  decision->budget_used = budget_used;
  double budget = (double)vm.options.max_inlined_bytecode_size_cumulative;
  if (assessment->is_small) budget *= SMALL_BUDGET_FACTOR;
  if (assessment->is_forced) budget = MAX(budget, FORCED_BUDGET);
  if (budget_used < budget) return;
  assessment->chosen = 0;
  decision->verdict = VERDICT_OVER_BUDGET;
  decision->detail = NULL;
  decision->limit = budget;
}
