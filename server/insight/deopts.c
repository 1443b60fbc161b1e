// Links deoptimizations to each other, to their guards and to later compilations.
#include "insight/deopts.h"

#include "base/map.h"
#include "insight/history.h"
#include "trace/location.h"

static TraceLocation locate(const Trace *trace, const TraceDeopt *deopt,
                            const TraceCompilation *compilation) {
  if (!compilation) return trace_locate(trace, NO_ID, NO_ID);
  if (deopt->position.offset == NO_ID && deopt->position.inlining <= 0) {
    // Without a place of its own it is shown at its function.
    const TraceFunction *function = trace_function(trace, compilation->function);
    TraceLocation location = trace_locate(trace, compilation->function, NO_ID);
    if (deopt->kind != DEOPT_INVALIDATED || !function) return location;
    return trace_locate(trace, function->id, function->start);
  }
  TraceLocation location = trace_locate_position(trace, compilation, deopt->position);
  const TraceSource *source = trace_source(trace, deopt->source);
  if (source) source_locate(source, &location);
  return location;
}

// Each thread and process of a V8 trace has code of its own. A fact names its first compilation.
static int32_t *number_isolates(const Trace *trace) {
  int32_t *isolates = xcalloc(trace->compilations.count + 1UL, sizeof *isolates);
  TRACE_EACH (fact, trace->facts) {
    if (strcmp(fact->topic, "isolate") != 0) continue;
    const TraceCompilation *first = trace_compilation(trace, (int32_t)strtol(fact->name, NULL, 10));
    if (first) isolates[first - trace->compilations.items] = 1;
  }
  for (uint32_t i = 1; i < trace->compilations.count; i++) isolates[i] += isolates[i - 1];
  return isolates;
}

static uint64_t cause_of(const DeoptStory *story) {
  const TraceDeopt *deopt = story->deopt;
  bool placed = story->location.offset != NO_ID;
  int64_t parts[] = {story->compilation ? story->compilation->function : NO_ID - deopt->id,
                     story->isolate, story->location.source,
                     placed ? story->location.offset : deopt->bytecode_offset,
                     (int64_t)hash_bytes(deopt->reason, strlen(deopt->reason))};
  return hash_bytes(parts, sizeof parts);
}

// Several frames of one piece of code may each deoptimize; that is one repeat.
static void count_repeats(DeoptStory *stories, uint32_t count) {
  Map repeats = {0}, seen = {0};
  for (uint32_t i = 0; i < count; i++) {
    uint64_t cause = cause_of(&stories[i]);
    if (map_insert(&seen, cause + (uint32_t)stories[i].deopt->compilation)->number++ == 0)
      map_insert(&repeats, cause)->number++;
  }
  for (uint32_t i = 0; i < count; i++)
    stories[i].repeats = (int32_t)map_insert(&repeats, cause_of(&stories[i]))->number;
  map_free(&repeats);
  map_free(&seen);
}

static void follow_up(DeoptStory *story, const int32_t *isolates) {
  const TraceCompilation *all = story->trace->compilations.items;
  size_t i = (size_t)(story->compilation - all);
  story->isolate = isolates[i];
  while (++i < story->trace->compilations.count && isolates[i] == story->isolate) {
    if (all[i].function != story->compilation->function || all[i].start < story->deopt->time)
      continue;
    story->next_compilation = all[i].id;
    return;
  }
}

DeoptStory *deopt_stories(const Trace *trace) {
  DeoptStory *stories = xcalloc(trace->deopts.count + 1UL, sizeof *stories), *story = stories;
  int32_t *isolates = number_isolates(trace);
  TRACE_EACH (deopt, trace->deopts) {
    const TraceCompilation *compilation = trace_compilation(trace, deopt->compilation);
    *story = (DeoptStory){trace, deopt, compilation, locate(trace, deopt, compilation),
                          .next_compilation = NO_ID};
    if (compilation) follow_up(story, isolates);
    story++;
  }
  free(isolates);
  count_repeats(stories, trace->deopts.count);
  return stories;
}

// A guard may be lowered to another operator later, and often begins as an operator that checks
// nothing. What put it there is the event that first gave it a checking operator.
static bool checks_something(const char *label) {
  return strstr(label, "Check") == label || strstr(label, "Deoptimize") == label ||
         strstr(label, "Speculative") == label;
}

bool deopt_find_guard(DeoptGuard *guard, const DeoptStory *story) {
  if (!story->compilation || story->deopt->node == NO_ID) return false;
  char *error = NULL;
  TraceBody *body = trace_body_load(story->trace, story->compilation, &error);
  free(error);
  if (!body) return false;
  History history;
  history_of_node(&history, body, story->deopt->node, NO_ID);
  const NodeEvent *made = history.events.count ? history.events.items : NULL;
  VECTOR_EACH (event, &history.events) {
    if (made && !checks_something(made->label) && checks_something(event->label)) made = event;
  }
  *guard = (DeoptGuard){.pass = made ? made->pass : NO_ID};
  if (made) text_add(&guard->label, made->label);
  if (made && made->rule) text_add(&guard->rule, made->rule);
  arena_free(&history.arena);
  trace_body_free(body);
  return made != NULL;
}
