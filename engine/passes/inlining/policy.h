// Whether a call should be inlined, and how urgently: the rules that --inlining-policy chooses.
#pragma once

#include "passes/inlining/verdicts.h"

typedef struct InliningPolicy {
  const char *name;
  // Higher goes first. NULL if nothing is inlined.
  double (*priority)(const CallSite *site, int32_t size);
  // Small functions go first, short recursive ones are unrolled, and cold calls are refused.
  bool weighs_benefit;
} InliningPolicy;

// NULL if there is none of that name.
const InliningPolicy *inlining_policy_named(const char *name);

typedef struct {
  SiteDecision decision; // VERDICT_INLINED if only the budget can still refuse it
  uint32_t chosen;       // a bit for each target to inline
  bool is_small, is_forced;
} Assessment;

Assessment assess_call(const Compilation *compilation, const InliningPolicy *policy, Node *call);
// Turns the verdict to VERDICT_OVER_BUDGET if need be.
void apply_budget(Assessment *assessment, int32_t budget_used);
