// Gathers compilations, inlinings and deoptimizations by function.
#include "insight/functions.h"

#include "base/map.h"

static FunctionStory *story_of(const Trace *trace, FunctionStory *stories, int32_t id) {
  const TraceFunction *function = trace_function(trace, id);
  return function ? &stories[function - trace->functions.items] : NULL;
}

static void add_inlinings(const Trace *trace, FunctionStory *stories,
                          const TraceCompilation *compilation) {
  TRACE_EACH (inlining, compilation->inlinings) {
    FunctionStory *story = story_of(trace, stories, inlining->function);
    if (!story) continue;
    if (!story->inlined_into.count || VECTOR_LAST(&story->inlined_into) != compilation->id)
      VECTOR_PUSH(&story->inlined_into, compilation->id);
    if (!story->compilations.count) story->tier = "inlined";
  }
}

FunctionStory *function_stories(const Trace *trace, Arena *arena) {
  FunctionStory *stories = ARENA_ARRAY(arena, FunctionStory, trace->functions.count);
  for (uint32_t i = 0; i < trace->functions.count; i++)
    stories[i] = (FunctionStory){&trace->functions.items[i], "interpreted",
                                 .compilations.arena = arena, .inlined_into.arena = arena};
  Map deopts = {.arena = arena}; // by compilation
  TRACE_EACH (deopt, trace->deopts) map_insert(&deopts, (uint64_t)deopt->compilation)->number++;
  TRACE_EACH (compilation, trace->compilations) {
    if (!compilation->failure) add_inlinings(trace, stories, compilation);
    FunctionStory *story = story_of(trace, stories, compilation->function);
    if (!story) continue;
    MapValue *count = map_find(&deopts, (uint64_t)compilation->id);
    VECTOR_PUSH(&story->compilations, compilation->id);
    story->deopts += count ? (int32_t)count->number : 0;
    if (compilation->failure) continue;
    story->tier = count ? "deoptimized" : "optimized";
    if (!story->last || compilation->passes.count || compilation->calls.count)
      story->last = compilation;
  }
  return stories;
}

bool function_is_named(const Trace *trace, int32_t function, const char *name) {
  const char *full = trace_function_name(trace, function), *dot = strrchr(full, '.');
  return strcmp(full, name) == 0 || (dot && strcmp(dot + 1, name) == 0);
}
