// Answers about a trace as a whole: its sources, functions and compilations.
#include "export/question.h"
#include "insight/changes.h"
#include "insight/functions.h"
#include "insight/search.h"
#include "runner/program.h"
#include "trace/tables.h"

#include <math.h>

static double rounded_time(double milliseconds) { return round(milliseconds * 1000) / 1000; }

// ---- The trace ----

static bool was_cut_short(Subject subject) {
  const char *state = trace_fact(subject.trace, "trace", "state");
  return !subject.running && (!state || strcmp(state, "running") == 0);
}

const char *subject_state(Subject subject) {
  if (subject.running) return "running";
  return was_cut_short(subject) || strcmp(trace_fact(subject.trace, "trace", "state"), "done") != 0
             ? "failed"
             : "done";
}

void subject_write_brief(Json *json, Subject subject) {
  json_string(json, "id", subject.id);
  json_string(json, "name", subject.name);
  json_string(json, "producer", trace_fact(subject.trace, "trace", "producer"));
  json_string(json, "state", subject_state(subject));
  json_string(json, "error",
              was_cut_short(subject)
                  ? "The recording was cut short. The compilations that had finished are kept."
                  : trace_fact(subject.trace, "trace", "error"));
}

static void write_program(Json *json, const Trace *trace) {
  Arena arena = {0};
  Words options = program_fact_lines(trace, "options", &arena),
        entries = program_fact_lines(trace, "entries", &arena);
  json_open(json, "options", '[');
  VECTOR_EACH (option, &options) json_string(json, NULL, *option);
  json_close(json, ']');
  json_bool(json, "runnable", entries.count && trace->sources.count);
  json_open(json, "program", '[');
  TRACE_EACH (source, trace->sources) {
    if (program_has_entry(trace, &entries, source)) json_int(json, NULL, source->id);
  }
  json_close(json, ']');
  arena_free(&arena);
}

static void write_counts(Json *json, const Trace *trace) {
  int64_t calls = 0;
  TRACE_EACH (compilation, trace->compilations) calls += compilation->calls.count;
  json_open(json, "counts", '{');
  json_int(json, "compilations", trace->compilations.count);
  json_int(json, "functions", trace->functions.count);
  json_int(json, "calls", calls);
  json_int(json, "deopts", trace->deopts.count);
  json_close(json, '}');
}

void answer_trace(Question *question) {
  Json *json = &question->json;
  const Trace *trace = question->trace;
  const char *duration = trace_fact(trace, "trace", "milliseconds");
  json_open(json, NULL, '{');
  subject_write_brief(json, question->subject);
  json_string(json, "mode", trace_fact(trace, "trace", "mode"));
  json_string(json, "output", trace_fact(trace, "trace", "output"));
  json_number(json, "milliseconds", duration ? strtod(duration, NULL) : NAN);
  write_program(json, trace);
  json_open(json, "damage", '[');
  TRACE_EACH (fact, trace->facts) {
    if (strcmp(fact->topic, "damage") != 0) continue;
    json_open(json, NULL, '{');
    json_string(json, "file", fact->name);
    json_string(json, "text", fact->text);
    json_close(json, '}');
  }
  json_close(json, ']');
  write_counts(json, trace);
  json_close(json, '}');
}

void answer_help(Question *question) {
  static const char *const topics[][2] = {
      {"pass", "passes"}, {"rule", "rules"}, {"operator", "operators"}};
  Json *json = &question->json;
  json_open(json, NULL, '{');
  for (size_t i = 0; i < COUNT_OF(topics); i++) {
    json_open(json, topics[i][1], '{');
    TRACE_EACH (fact, question->trace->facts) {
      if (strcmp(fact->topic, topics[i][0]) == 0 && fact->text)
        json_string(json, fact->name, fact->text);
    }
    json_close(json, '}');
  }
  json_close(json, '}');
}

// ---- Sources and functions ----

static void write_source(Json *json, const TraceSource *source, bool with_text) {
  json_open(json, NULL, '{');
  json_int(json, "id", source->id);
  json_string(json, "file", source->name);
  json_int(json, "length", source->end - MAX(source->fragment_start, 0));
  json_int(json, "fragmentStart", source->fragment_start);
  if (with_text) json_string(json, "text", source->text);
  json_close(json, '}');
}

void answer_sources(Question *question) {
  Page page = page_open(question);
  TRACE_EACH (source, question->trace->sources) {
    if (page_takes(&page)) write_source(&question->json, source, false);
  }
  page_close(question, &page);
}

void answer_source(Question *question) { write_source(&question->json, question->source, true); }

static void write_function(Json *json, const Trace *trace, const FunctionStory *story) {
  const TraceFunction *function = story->function;
  json_open(json, NULL, '{');
  json_int(json, "id", function->id);
  json_string(json, "name", trace_function_name(trace, function->id));
  write_place(json, trace_locate(trace, function->id, function->start));
  json_int(json, "end", function->end);
  json_int(json, "bytecodeSize", function->bytecode_size);
  json_int(json, "invocations", function->invocations);
  json_string(json, "tier", story->tier);
  json_string(json, "notOptimized", function->not_optimized);
  json_ints(json, "compilations", story->compilations.items, story->compilations.count);
  json_ints(json, "inlinedInto", story->inlined_into.items, story->inlined_into.count);
  json_int(json, "deopts", story->deopts);
  json_close(json, '}');
}

void answer_functions(Question *question) {
  const Trace *trace = question->trace;
  const char *name = query_get(question->query, "function");
  Arena arena = {0};
  const FunctionStory *stories = function_stories(trace, &arena);
  Page page = page_open(question);
  for (uint32_t i = 0; i < trace->functions.count; i++)
    if ((!name || function_is_named(trace, stories[i].function->id, name)) && page_takes(&page))
      write_function(&question->json, trace, &stories[i]);
  page_close(question, &page);
  arena_free(&arena);
}

// ---- Compilations ----

static Map count_deopts(const Trace *trace) {
  Map counts = {0};
  TRACE_EACH (deopt, trace->deopts) map_insert(&counts, (uint64_t)deopt->compilation)->number++;
  return counts;
}

static void write_compilation(Json *json, const Trace *trace, const TraceCompilation *compilation,
                              Map *deopts) {
  const TraceFunction *function = trace_function(trace, compilation->function);
  int64_t inlined = 0;
  TRACE_EACH (call, compilation->calls) inlined += call->verdict == VERDICT_INLINED;
  json_int(json, "id", compilation->id);
  json_string(json, "function", trace_function_name(trace, compilation->function));
  json_int(json, "functionId", compilation->function);
  write_place(json, trace_locate(trace, compilation->function, function ? function->start : NO_ID));
  json_string(json, "tier", compilation->tier);
  json_bool(json, "osr", compilation->osr_offset != NO_ID);
  json_string(json, "trigger", compilation->trigger);
  json_number(json, "start", rounded_time(compilation->start));
  json_number(json, "milliseconds", rounded_time(compilation->milliseconds));
  json_int(json, "codeSize", compilation->code_size);
  json_string(json, "failure", compilation->failure);
  json_string(json, "damage", compilation->damage);
  json_int(json, "calls", compilation->calls.count);
  json_int(json, "inlined", inlined);
  json_int(json, "deopts", (int64_t)map_insert(deopts, (uint64_t)compilation->id)->number);
}

static void write_pass_counts(Question *question, const TracePass *pass, PassCounts counts) {
  Json *json = &question->json;
  json_number(json, "milliseconds", rounded_time(pass->milliseconds));
  json_string(json, "help", trace_fact(question->trace, "pass", pass->name));
  json_int(json, "steps", question->body->passes.items[pass->index].steps.count);
  json_int(json, "nodes", counts.nodes);
  json_int(json, "added", counts.added);
  json_int(json, "removed", counts.removed);
  json_int(json, "changed", counts.changed);
}

static void write_passes(Question *question, const TraceCompilation *compilation,
                         const PassCounts *counts) {
  Json *json = &question->json;
  json_open(json, "passes", '[');
  TRACE_EACH (pass, compilation->passes) {
    json_open(json, NULL, '{');
    json_int(json, "index", pass->index);
    json_string(json, "name", pass->name);
    json_string(json, "kind", trace_pass_kinds[pass->kind]);
    if (counts) write_pass_counts(question, pass, counts[pass->index]);
    json_close(json, '}');
  }
  json_close(json, ']');
}

void answer_compilations(Question *question) {
  Map deopts = count_deopts(question->trace);
  Page page = page_open(question);
  TRACE_EACH (compilation, question->trace->compilations) {
    if (!question_selects(question, compilation) || !page_takes(&page)) continue;
    json_open(&question->json, NULL, '{');
    write_compilation(&question->json, question->trace, compilation, &deopts);
    write_passes(question, compilation, NULL);
    json_close(&question->json, '}');
  }
  page_close(question, &page);
  map_free(&deopts);
}

static void write_inlining(Question *question, const TraceInlining *inlining) {
  Json *json = &question->json;
  const TraceFunction *function = trace_function(question->trace, inlining->function);
  const TraceCall *call = trace_call(question->compilation, inlining->site);
  json_open(json, NULL, '{');
  json_int(json, "id", inlining->id);
  json_int(json, "parent", call ? call->position.inlining : NO_ID);
  json_int(json, "site", inlining->site);
  json_string(json, "function", trace_function_name(question->trace, inlining->function));
  json_int(json, "functionId", inlining->function);
  json_int(json, "source", function ? function->source : NO_ID);
  json_int(json, "start", function ? function->start : NO_ID);
  json_int(json, "end", function ? function->end : NO_ID);
  json_close(json, '}');
}

void answer_compilation(Question *question) {
  if (!question_body(question)) return;
  Json *json = &question->json;
  const TraceCompilation *compilation = question->compilation;
  Map deopts = count_deopts(question->trace);
  PassCounts *counts = pass_counts(question->body);
  json_open(json, NULL, '{');
  write_compilation(json, question->trace, compilation, &deopts);
  write_passes(question, compilation, counts);
  json_open(json, "inlinings", '[');
  write_inlining(question, &(TraceInlining){compilation->id, 0, compilation->function, NO_ID});
  TRACE_EACH (inlining, compilation->inlinings) write_inlining(question, inlining);
  json_close(json, ']');
  json_close(json, '}');
  free(counts);
  map_free(&deopts);
}

// ---- Search ----

static void search_compilation(Question *question, Search *search, int32_t id) {
  question->compilation = trace_compilation(question->trace, id);
  if (!question->compilation)
    return question_fail(question, STATUS_NOT_FOUND, "the trace has no compilation %d", id);
  if (question_body(question))
    search_nodes(search, question->compilation, question->body,
                 question_pass(question, "pass", NO_ID));
}

static void write_hit(Json *json, const Trace *trace, const SearchHit *hit) {
  int32_t function = hit->location.function;
  json_open(json, NULL, '{');
  json_string(json, "kind", hit->kind);
  json_string(json, "text", hit->text);
  json_string(json, "function", function == NO_ID ? NULL : trace_function_name(trace, function));
  json_int(json, "compilation", hit->compilation);
  json_int(json, "pass", hit->pass);
  json_int(json, "node", hit->node);
  write_place(json, hit->location);
  json_close(json, '}');
}

void answer_search(Question *question) {
  const char *pattern = query_get(question->query, "q");
  if (!pattern || !*pattern)
    return question_fail(question, STATUS_BAD_REQUEST, "q must be a pattern to search for");
  Search search;
  if (!search_begin(&search, question->trace, pattern, &question->scratch))
    return question_fail(question, STATUS_BAD_REQUEST, "%s", question->scratch.chars);
  int32_t compilation = question_number(question, "compilation", NO_ID);
  search_functions(&search);
  if (compilation != NO_ID) search_compilation(question, &search, compilation);
  search_sources(&search);
  Page page = page_open(question);
  VECTOR_EACH (hit, &search.hits) {
    if (page_takes(&page)) write_hit(&question->json, question->trace, hit);
  }
  page_close(question, &page);
  search_end(&search);
}
