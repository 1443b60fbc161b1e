// Pairs files with the log's compilations, and writes the catalog's rows.
#include "import/isolate.h"

#include "import/bodies.h"
#include "import/verdicts.h"
#include "trace/utf8.h"

// ---- Pairing ----

// Neither has the other's number, but the compilations of one name come in the same order in both.
// A file without phases is of a job that never ran, which the log does not mention.
static Summary *take_file(Summaries *files, uint32_t *first_left, const char *name) {
  while (*first_left < files->count && !files->items[*first_left]) ++*first_left;
  for (uint32_t i = *first_left; i < files->count; i++) {
    Summary *file = files->items[i];
    if (!file || !file->passes.count || file->builtin) continue;
    if (strcmp(file->functions.items[0].name, name) == 0) return files->items[i] = NULL, file;
  }
  return NULL;
}

static void describe(Summary *summary, const LoggedCompilation *logged) {
  TraceCompilation *compilation = &summary->compilation;
  if (logged->maglev) compilation->tier = "maglev";
  if (logged->osr) compilation->osr_offset = OSR_OFFSET_UNKNOWN;
  if (logged->trigger.length) compilation->trigger = span_copy(logged->trigger, &summary->arena);
  if (logged->failure.length) compilation->failure = span_copy(logged->failure, &summary->arena);
  compilation->start = logged->start;
  compilation->milliseconds = logged->milliseconds;
}

// Returns the log's compilations in its order, then the files that it does not mention.
static Summaries pair(Summaries *files, const V8Log *log) {
  Summaries paired = {0};
  Text name = {0};
  uint32_t first_left = 0;
  VECTOR_EACH (logged, &log->compilations) {
    text_clear(&name);
    text_append(&name, logged->name.start, logged->name.length);
    utf8_repair(name.chars, name.length);
    Summary *summary = logged->maglev ? NULL : take_file(files, &first_left, name.chars);
    if (!summary) {
      summary = summary_new();
      summary_add_function(summary, arena_strdup(&summary->arena, name.chars));
    }
    describe(summary, logged);
    verdicts_decide(summary, log, logged);
    VECTOR_PUSH(&paired, summary);
  }
  VECTOR_EACH (file, files) {
    if (!*file) continue;
    verdicts_decide(*file, log, NULL);
    VECTOR_PUSH(&paired, *file);
  }
  text_free(&name);
  return paired;
}

// ---- Functions ----

static bool holds_its_calls(const Summary *summary, int32_t index, const TraceFunction *function) {
  VECTOR_EACH (inlining, &summary->inlinings) {
    if (inlining->function != index) continue;
    VECTOR_EACH (site, &summary->sites) {
      RecordedPosition position = site->call.position;
      if (position.inlining == inlining->id &&
          (position.offset < function->start || position.offset > function->end))
        return false;
    }
  }
  return true;
}

// A body whose text this file lacks may have it in another.
static void identify_bare_bodies(Scripts *scripts, Summary *summary) {
  for (int32_t i = 1; (uint32_t)i < summary->functions.count; i++) {
    SummaryFunction *function = &summary->functions.items[i];
    if (function->text) continue;
    int32_t id = scripts_function_named(scripts, function->name);
    bool fits = id != NO_ID && holds_its_calls(summary, i, &scripts->functions.items[id]);
    function->id = fits ? id : scripts_bare_function(scripts, function->name, (Span){0});
  }
}

static void identify_functions(Scripts *scripts, const Summaries *summaries, const V8Log *log) {
  StringMap by_address = {0};
  for (uint32_t i = 0; i < summaries->count; i++) {
    Summary *summary = summaries->items[i];
    VECTOR_EACH (function, &summary->functions) {
      if (function->text) function->id = scripts_function(scripts, function);
    }
    Span address = i < log->compilations.count ? log->compilations.items[i].address : (Span){0};
    if (address.length && summary->functions.items[0].text)
      string_map_insert(&by_address, address.start, address.length)->pointer = summary;
  }
  for (uint32_t i = 0; i < summaries->count; i++) {
    SummaryFunction *function = summaries->items[i]->functions.items;
    identify_bare_bodies(scripts, summaries->items[i]);
    if (function->text) continue;
    Span address = i < log->compilations.count ? log->compilations.items[i].address : (Span){0};
    MapValue *same =
        address.length ? string_map_find(&by_address, address.start, address.length) : NULL;
    const SummaryFunction *known = same ? ((Summary *)same->pointer)->functions.items : NULL;
    function->id = known && strcmp(known->name, function->name) == 0
                       ? known->id
                       : scripts_bare_function(scripts, function->name, address);
  }
  map_free(&by_address);
}

// ---- Rows ----

static int32_t inlined_function(const Summary *summary, const SummarySite *site, const char *name) {
  VECTOR_EACH (inlining, &summary->inlinings) {
    const SummaryFunction *function = &summary->functions.items[inlining->function];
    if (inlining->site == site->call.id && strcmp(function->name, name) == 0) return function->id;
  }
  return NO_ID;
}

static void add_site(Trace *trace, const Summary *summary, SummarySite *site) {
  TraceCall *call = &site->call;
  call->compilation = summary->compilation.id;
  int64_t size = 0;
  for (int32_t i = 0; (uint32_t)i < site->targets.count; i++) {
    const SummaryTarget *target = &site->targets.items[i];
    size = size < 0 || target->size < 0 ? NO_ID : size + target->size;
    catalog_add(trace, TABLE_TARGETS,
                &(TraceTarget){call->compilation, call->id, i,
                               inlined_function(summary, site, target->name), target->name,
                               target->size, NO_ID});
  }
  if (call->size == NO_ID && size > 0) call->size = (int32_t)size;
  catalog_add(trace, TABLE_CALLS, call);
}

static void add_compilation(Trace *trace, Summary *summary) {
  TraceCompilation *compilation = &summary->compilation;
  int32_t id = compilation->id = (int32_t)catalog_count(trace, TABLE_COMPILATIONS);
  compilation->function = summary->functions.items[0].id;
  if (summary->builtin) compilation->tier = "builtin";
  catalog_add(trace, TABLE_COMPILATIONS, compilation);
  VECTOR_EACH (pass, &summary->passes) {
    pass->compilation = id;
    catalog_add(trace, TABLE_PASSES, pass);
  }
  VECTOR_EACH (inlining, &summary->inlinings) {
    catalog_add(trace, TABLE_INLININGS,
                &(TraceInlining){id, inlining->id, summary->functions.items[inlining->function].id,
                                 inlining->site});
  }
  VECTOR_EACH (site, &summary->sites) add_site(trace, summary, site);
  v8_bodies_add(trace->storage->bodies, summary);
}

// V8 6 names scripts only when it deoptimizes.
static void take_script_hints(Scripts *scripts, const V8Log *log) {
  enum { MOST_HINTS = 64 };
  VECTOR_EACH (deopt, &log->deopts) {
    if (log->old && deopt->script.length && scripts->hints.count < MOST_HINTS)
      VECTOR_PUSH(&scripts->hints, span_copy(deopt->script, &scripts->arena));
  }
}

// Isolates share the rows of functions, but not their optimized code.
static void note_isolate(Scripts *scripts) {
  uint32_t first = (uint32_t)catalog_count(scripts->trace, TABLE_COMPILATIONS);
  if (first)
    catalog_add_fact(scripts->trace, "isolate", arena_printf(&scripts->arena, "%u", first), "");
}

void isolate_add(Scripts *scripts, Summaries *summaries, const V8Log *log) {
  take_script_hints(scripts, log);
  Summaries paired = pair(summaries, log);
  identify_functions(scripts, &paired, log);
  if (paired.count) note_isolate(scripts);
  VECTOR_EACH (summary, &paired) add_compilation(scripts->trace, *summary);
  isolate_add_deopts(scripts, &paired, log);
  VECTOR_EACH (summary, &paired) summary_free(*summary);
  VECTOR_FREE(&paired);
  VECTOR_FREE(summaries);
}
