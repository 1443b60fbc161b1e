#include "base/common.h"
#include "turboscope/engine.h"

EngineOptions engine_default_options(void) {
#define FLAG(field, name, initial, help) .field = initial,
#define INTEGER FLAG
#define NUMBER FLAG
#define TEXT FLAG
#define NAMES FLAG
  return (EngineOptions){
#include "turboscope/options.def"
  };
}

static bool is_inlining_policy(const char *name) {
  static const char *const policies[] = {"default", "frequency", "source-order", "none"};
  for (size_t i = 0; i < COUNT_OF(policies); i++)
    if (strcmp(name, policies[i]) == 0) return true;
  return false;
}

static bool is_inlining_size(int64_t size) { return size >= 0 && size <= 1000000; }

const char *engine_check_options(const EngineOptions *options) {
  if (options->no_opt && options->always_opt) return "--no-opt and --always-opt exclude each other";
  if (!is_inlining_policy(options->inlining_policy))
    return "--inlining-policy must be default, frequency, source-order or none";
  if (!is_inlining_size(options->max_inlined_bytecode_size) ||
      !is_inlining_size(options->max_inlined_bytecode_size_cumulative))
    return "a size for inlining must be from 0 to 1000000";
  if (!(options->min_inlining_frequency >= 0)) return "--min-inlining-frequency must be 0 or more";
  if (options->max_heap_size < 8 || options->max_heap_size > 4096)
    return "--max-heap-size must be from 8 to 4096";
  return NULL;
}
