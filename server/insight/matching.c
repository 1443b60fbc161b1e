// Matches functions in rounds, from the strictest likeness to the loosest. Within a round, alike
// functions are paired in source order, if both runs have equally many.
#include "insight/matching.h"

#include "base/map.h"
#include "trace/files.h"
#include "trace/location.h"
#include "trace/utf8.h"

#include <ctype.h>

typedef struct {
  size_t text_bytes; // how much of the text must be the same, white space aside
  bool file;         // whether the file's name must be
} Likeness;

// The name must always be the same.
static const Likeness ROUNDS[] = {{2048, true}, {2048, false}, {32, false}, {0, true}, {0, false}};

typedef struct {
  VECTOR(uint32_t) members[2];
} Group;

static uint64_t key_of(const Trace *trace, const TraceFunction *function, Likeness likeness,
                       Text *key) {
  const TraceSource *source = trace_source(trace, function->source);
  text_clear(key);
  text_printf(key, "%s\n%s\n", function->name,
              likeness.file && source ? path_base_name(source->name) : "");
  if (function->start == 0) text_add(key, "top level\n");
  const char *text = source && likeness.text_bytes ? source_text_at(source, function->start) : NULL;
  size_t limit = key->length + likeness.text_bytes;
  for (int64_t left = (int64_t)function->end - function->start;
       text && *text && left > 0 && key->length < limit; text++) {
    left -= utf8_units(*text);
    if (!isspace((uint8_t)*text)) text_add_char(key, *text);
  }
  return hash_bytes(key->chars, key->length);
}

static int by_position(const void *a, const void *b, void *context) {
  const TraceFunction *functions = context, *x = functions + *(const uint32_t *)a,
                      *y = functions + *(const uint32_t *)b;
  return x->source != y->source ? (x->source > y->source) - (x->source < y->source)
                                : (x->start > y->start) - (x->start < y->start);
}

static void pair_group(Run runs[2], Group *group) {
  uint32_t count = group->members[0].count;
  if (count != group->members[1].count) return;
  for (int side = 0; side < 2; side++)
    qsort_r(group->members[side].items, count, sizeof(uint32_t), by_position,
            runs[side].trace->functions.items);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t first = group->members[0].items[i];
    runs[0].identities[first] = runs[1].identities[group->members[1].items[i]] = (int32_t)first;
  }
}

static void match_round(Run runs[2], Likeness likeness) {
  Arena arena = {0};
  Map groups = {.arena = &arena};
  Text key = {0};
  for (int side = 0; side < 2; side++) {
    const Trace *trace = runs[side].trace;
    for (uint32_t i = 0; i < trace->functions.count; i++) {
      if (runs[side].identities[i] != NO_ID) continue;
      MapValue *group =
          map_insert(&groups, key_of(trace, &trace->functions.items[i], likeness, &key));
      if (!group->pointer)
        group->pointer =
            arena_copy(&arena, &(Group){{{.arena = &arena}, {.arena = &arena}}}, sizeof(Group));
      VECTOR_PUSH(&((Group *)group->pointer)->members[side], i);
    }
  }
  MAP_EACH (entry, &groups) pair_group(runs, entry->value.pointer);
  text_free(&key);
  arena_free(&arena);
}

void runs_match(Run runs[2], Arena *arena) {
  for (int side = 0; side < 2; side++) {
    uint32_t count = runs[side].trace->functions.count;
    runs[side].stories = function_stories(runs[side].trace, arena);
    runs[side].identities =
        memset(ARENA_ARRAY(arena, int32_t, count), NO_ID, count * sizeof(int32_t));
  }
  for (size_t round = 0; round < COUNT_OF(ROUNDS); round++) match_round(runs, ROUNDS[round]);
  uint32_t first_count = runs[0].trace->functions.count;
  for (int side = 0; side < 2; side++)
    for (uint32_t i = 0; i < runs[side].trace->functions.count; i++)
      if (runs[side].identities[i] == NO_ID)
        runs[side].identities[i] = (int32_t)(side * first_count + i);
}

int32_t run_identity(const Run *run, int32_t function) {
  const TraceFunction *found = trace_function(run->trace, function);
  return found ? run->identities[found - run->trace->functions.items] : NO_ID;
}
