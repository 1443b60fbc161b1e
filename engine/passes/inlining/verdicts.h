// What became of each call site, and the figures behind it.
#pragma once

#include "passes/inlining/targets.h"

// The fields are those of RecordedCall.
typedef struct SiteDecision {
  Verdict verdict;
  const char *detail;
  int32_t order, size, budget_used;
  double limit;
  Targets targets;
} SiteDecision;

static inline SiteDecision decision_new(Verdict verdict, Targets targets) {
  return (SiteDecision){verdict, NULL, NO_ID, NO_ID, NO_ID, __builtin_nan(""), targets};
}

// On-stack replacement can give one site several nodes. If any is inlined, that verdict stays.
void decide_site(Compilation *compilation, CallSite *site, const SiteDecision *decision);
void report_verdicts(const Compilation *compilation);
