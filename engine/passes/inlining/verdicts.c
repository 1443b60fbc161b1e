// Keeping the inliner's decisions, and reporting them.
#include "passes/inlining/verdicts.h"

#include "object/vm.h"

void decide_site(Compilation *compilation, CallSite *site, const SiteDecision *decision) {
  if (site->decision && site->decision->verdict == VERDICT_INLINED) return;
  if (!site->decision) site->decision = ARENA_NEW(&compilation->arena, SiteDecision);
  *site->decision = *decision;
}

// For a site that the inliner never saw.
static SiteDecision decision_by_default(const CallSite *site) {
  bool has_run = !site->feedback || site->feedback->target;
  Targets targets = targets_in_slot(site->feedback);
  Function *callee = site->global_callee;
  if (callee) targets = (Targets){{{TARGET_CLOSURE, callee->shared, callee, 0}}, .count = 1};
  return decision_new(has_run ? VERDICT_UNREACHABLE : VERDICT_NEVER_EXECUTED, targets);
}

static RecordedTarget describe_target(Arena *arena, const Target *target) {
  SharedFunction *shared = target->shared;
  const char *name = arena_strdup(arena, string_to_utf8(shared_display_name(shared), NULL));
  if (shared->owner && *shared->owner && !(shared->flags & FUNCTION_CONSTRUCTOR))
    name = arena_printf(arena, "%s.%s", shared->owner, name);
  return (RecordedTarget){shared->flags & FUNCTION_NATIVE ? NO_ID : shared_record(shared), name,
                          shared->bytecode ? (int32_t)shared->bytecode->length : NO_ID,
                          target->count};
}

static void report_site(Arena *arena, const CallSite *site) {
  SiteDecision decision = site->decision ? *site->decision : decision_by_default(site);
  RecordedTarget targets[MAX_POLYMORPHISM];
  for (uint32_t i = 0; i < decision.targets.count; i++)
    targets[i] = describe_target(arena, &decision.targets.targets[i]);
  recorder->call(&(RecordedCall){
      .id = (int32_t)site->id,
      .node = site->node_id,
      .position = {(int32_t)site->position.inlining_id, site->position.offset},
      .bytecode_offset = site->position.bytecode_offset,
      .construct = site->is_construct,
      .call_count = site->feedback ? (int64_t)site->call_count : NO_ID,
      .invocation_count = (int64_t)site->invocation_count,
      .frequency = site->frequency,
      .targets = targets,
      .target_count = decision.targets.count,
      .verdict = decision.verdict,
      .detail = decision.detail,
      .order = decision.order,
      .size = decision.size,
      .budget_used = decision.budget_used,
      .budget = (int32_t)MIN(vm.options.max_inlined_bytecode_size_cumulative, INT32_MAX),
      .limit = decision.limit});
}

void report_verdicts(const Compilation *compilation) {
  VECTOR_EACH (site, &compilation->call_sites) report_site(compilation->graph->arena, *site);
}
