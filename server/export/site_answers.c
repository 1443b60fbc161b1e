// Answers about places in the source: calls, deoptimizations, polymorphism and allocations.
#include "base/map.h"
#include "export/csv.h"
#include "export/question.h"
#include "insight/deopts.h"
#include "insight/functions.h"
#include "insight/wording.h"
#include "trace/location.h"
#include "trace/tables.h"

#include <math.h>

void write_path(Json *json, const Trace *trace, const TraceCompilation *compilation,
                int32_t inlining) {
  json_string(json, "function",
              trace_function_name(trace, compilation ? compilation->function : NO_ID));
  int32_t caller = compilation ? trace_inlined_function(compilation, inlining) : NO_ID;
  json_string(json, "caller", caller == NO_ID ? NULL : trace_function_name(trace, caller));
  InliningPath path = {0};
  if (compilation) inlining_path(&path, compilation, inlining);
  if (!path.complete) return json_null(json, "inlinedAt");
  json_open(json, "inlinedAt", '[');
  for (uint32_t i = 0; i < path.length; i++)
    json_string(json, NULL, trace_function_name(trace, path.bodies[i].function));
  json_close(json, ']');
}

// ---- Calls ----

static void write_targets(Json *json, const TraceCall *call) {
  json_open(json, "targets", '[');
  TRACE_EACH (target, call->targets) json_string(json, NULL, target->name);
  json_close(json, ']');
  json_open(json, "targetDetails", '[');
  TRACE_EACH (target, call->targets) {
    bool counted = target->count >= 0 && call->call_count > 0;
    json_open(json, NULL, '{');
    json_string(json, "name", target->name);
    json_int(json, "functionId", target->function);
    json_int(json, "size", target->size);
    json_int(json, "count", target->count);
    json_number(json, "share", counted ? (double)target->count / (double)call->call_count : NAN);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void write_verdict(Json *json, Site site, Text *scratch) {
  const TraceCall *call = site.call;
  json_int(json, "size", call->size);
  json_int(json, "budget", call->budget);
  json_int(json, "budgetLeft", site_budget_left(call));
  json_int(json, "order", call->order);
  bool undecided = call->verdict == VERDICT_UNKNOWN && call->detail;
  undecided ? json_null(json, "inlined")
            : json_bool(json, "inlined", call->verdict == VERDICT_INLINED);
  json_string(json, "reason", trace_verdict_code(call->verdict));
  json_bool(json, "inferred", call->inferred);
  site_add_explanation(scratch, site);
  json_take_text(json, "explanation", scratch);
  site_add_remedy(scratch, site);
  json_take_text(json, "remedy", scratch);
}

void write_site(Json *json, Site site, Text *scratch) {
  const TraceCall *call = site.call;
  TraceLocation location = site_location(site);
  json_int(json, "compilation", call->compilation);
  json_int(json, "site", call->id);
  json_int(json, "node", call->node);
  json_int(json, "inlining", call->position.inlining);
  write_path(json, site.trace, site.compilation, call->position.inlining);
  write_place(json, location);
  json_string(json, "kind", call->construct ? "construct" : "call");
  words_add_name_at(scratch, site.trace, location);
  json_take_text(json, "written", scratch);
  write_targets(json, call);
  json_int(json, "callCount", call->call_count);
  json_int(json, "invocationCount", call->invocation_count);
  json_number(json, "frequency", call->frequency);
  site_add_arithmetic(scratch, site);
  json_take_text(json, "arithmetic", scratch);
  json_number(json, "measuredFrequency", site_measured_frequency(call));
  json_bool(json, "misleading", site_estimate_misleads(call));
  write_verdict(json, site, scratch);
}

static bool is_verdict_code(const char *word) {
  for (Verdict verdict = 0; verdict <= VERDICT_UNKNOWN; verdict++)
    if (strcmp(word, trace_verdict_code(verdict)) == 0) return true;
  return false;
}

static Sites select_sites(Question *question) {
  const char *reason = query_get(question->query, "reason"),
             *inlined = query_get(question->query, "inlined");
  if (reason && !is_verdict_code(reason))
    question_fail(question, STATUS_BAD_REQUEST, "%s is no reason; one that is: over-budget",
                  reason);
  if (inlined && strcmp(inlined, "true") != 0 && strcmp(inlined, "false") != 0)
    question_fail(question, STATUS_BAD_REQUEST, "inlined must be true or false");
  Sites sites = {0};
  TRACE_EACH (compilation, question->trace->compilations) {
    if (!question_selects(question, compilation)) continue;
    TRACE_EACH (call, compilation->calls) {
      if (reason && strcmp(reason, trace_verdict_code(call->verdict)) != 0) continue;
      if (inlined && (*inlined == 't') != (call->verdict == VERDICT_INLINED)) continue;
      VECTOR_PUSH(&sites, ((Site){question->trace, compilation, call}));
    }
  }
  sites_sort(&sites);
  return sites;
}

void answer_calls(Question *question) {
  Sites sites = select_sites(question);
  Page page = page_open(question);
  VECTOR_EACH (site, &sites) {
    if (!page_takes(&page)) continue;
    json_open(&question->json, NULL, '{');
    write_site(&question->json, *site, &question->scratch);
    json_close(&question->json, '}');
  }
  page_close(question, &page);
  VECTOR_FREE(&sites);
}

void answer_calls_csv(Question *question) {
  answer_calls(question);
  answer_to_csv(
      &question->answer, NULL,
      "compilation function caller inlinedAt file line column kind targets callCount "
      "invocationCount frequency measuredFrequency size budgetLeft inlined reason inferred "
      "explanation remedy");
}

// ---- The inlining tree ----

typedef VECTOR(const void *) Children;

typedef struct {
  Question *question;
  Arena arena;
  Map calls_in, bodies_of; // by inlining and by site
} Tree;

static Children *children(Tree *tree, Map *map, int32_t parent) {
  MapValue *list = map_insert(map, (uint64_t)parent);
  if (!list->pointer)
    list->pointer = arena_copy(&tree->arena, &(Children){.arena = &tree->arena}, sizeof(Children));
  return list->pointer;
}

// Lists are emptied as they are written, so even a trace with a cycle gives a tree.
static Children take_children(Tree *tree, Map *map, int32_t parent) {
  Children *list = children(tree, map, parent), taken = *list;
  list->count = 0;
  return taken;
}

static void write_body(Tree *tree, int32_t inlining, int depth) {
  Question *question = tree->question;
  Json *json = &question->json;
  int32_t function = trace_inlined_function(question->compilation, inlining);
  json_string(json, "function", trace_function_name(question->trace, function));
  json_int(json, "functionId", function);
  json_int(json, "inlining", inlining);
  json_open(json, "calls", '[');
  Children calls = take_children(tree, &tree->calls_in, inlining);
  for (uint32_t i = 0; i < calls.count && depth < QUOTA_INLINING_DEPTH / 2; i++) {
    const TraceCall *call = calls.items[i];
    json_open(json, NULL, '{');
    write_site(json, (Site){question->trace, question->compilation, call}, &question->scratch);
    json_open(json, "bodies", '[');
    Children bodies = take_children(tree, &tree->bodies_of, call->id);
    VECTOR_EACH (body, &bodies) {
      json_open(json, NULL, '{');
      write_body(tree, ((const TraceInlining *)*body)->id, depth + 1);
      json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
  }
  json_close(json, ']');
}

// A call whose place in the tree is not known hangs from the root.
void answer_inlining(Question *question) {
  const TraceCompilation *compilation = question->compilation;
  Tree tree = {question, .calls_in.arena = &tree.arena, .bodies_of.arena = &tree.arena};
  int64_t budget = NO_ID, used = 0;
  TRACE_EACH (call, compilation->calls) {
    const TraceInlining *body = trace_inlining(compilation, call->position.inlining);
    bool placed = body && trace_call(compilation, body->site);
    Children *siblings = children(&tree, &tree.calls_in, placed ? body->id : 0);
    VECTOR_PUSH(siblings, call);
    budget = MAX(budget, call->budget);
    if (call->verdict == VERDICT_INLINED)
      used = used < 0 || call->size < 0 ? NO_ID : used + call->size;
  }
  TRACE_EACH (inlining, compilation->inlinings) {
    Children *siblings = children(&tree, &tree.bodies_of, inlining->site);
    VECTOR_PUSH(siblings, inlining);
  }
  json_open(&question->json, NULL, '{');
  json_int(&question->json, "budget", budget);
  json_int(&question->json, "budgetUsed", used);
  write_body(&tree, 0, 0);
  json_close(&question->json, '}');
  arena_free(&tree.arena);
}

// ---- Deoptimizations ----

static void write_guard(Json *json, const DeoptStory *story) {
  DeoptGuard guard;
  if (!deopt_find_guard(&guard, story)) return json_null(json, "guard");
  json_open(json, "guard", '{');
  json_int(json, "node", story->deopt->node);
  json_take_text(json, "label", &guard.label);
  json_int(json, "pass", guard.pass);
  json_string(json, "passName", story->compilation->passes.items[guard.pass].name);
  json_take_text(json, "rule", &guard.rule);
  json_close(json, '}');
  text_free(&guard.label);
  text_free(&guard.rule);
}

static void write_deopt(Json *json, const DeoptStory *story, Text *scratch) {
  const TraceDeopt *deopt = story->deopt;
  const TraceSource *source = trace_source(story->trace, story->location.source);
  json_open(json, NULL, '{');
  json_int(json, "id", deopt->id);
  json_int(json, "compilation", deopt->compilation);
  write_path(json, story->trace, story->compilation,
             deopt->kind == DEOPT_INVALIDATED ? 0 : deopt->position.inlining);
  write_place(json, story->location);
  if (source) source_add_line(scratch, source, story->location.offset);
  json_take_text(json, "sourceLine", scratch);
  json_string(json, "kind", trace_deopt_kinds[deopt->kind]);
  json_string(json, "reason", deopt->reason);
  json_number(json, "time", round(deopt->time * 1000) / 1000);
  json_int(json, "bytecodeOffset", deopt->bytecode_offset);
  write_guard(json, story);
  json_string(json, "expected", deopt->expected);
  json_string(json, "actual", deopt->actual);
  json_int(json, "nextCompilation", story->next_compilation);
  json_int(json, "repeats", story->repeats);
  json_bool(json, "loop", story->repeats >= DEOPT_LOOP_REPEATS);
  deopt_add_explanation(scratch, story);
  json_take_text(json, "explanation", scratch);
  deopt_add_advice(scratch, story);
  json_take_text(json, "advice", scratch);
  json_close(json, '}');
}

void answer_deopts(Question *question) {
  DeoptStory *stories = deopt_stories(question->trace);
  Page page = page_open(question);
  for (uint32_t i = 0; i < question->trace->deopts.count; i++)
    if (question_selects(question, stories[i].compilation) && page_takes(&page))
      write_deopt(&question->json, &stories[i], &question->scratch);
  page_close(question, &page);
  free(stories);
}

// ---- Polymorphism and allocations ----

static void write_polymorphism(Json *json, const Trace *trace, const TracePolymorphism *site,
                               Text *scratch) {
  json_open(json, NULL, '{');
  json_string(json, "function", trace_function_name(trace, site->function));
  write_place(json, trace_locate(trace, site->function, site->offset));
  json_string(json, "kind", site->kind);
  json_string(json, "name", site->name);
  json_string(json, "state", site->megamorphic ? "megamorphic" : "polymorphic");
  json_open(json, "shapes", '[');
  for (const char *shape = site->shapes; *shape; shape += *shape == '\n') {
    text_append(scratch, shape, strcspn(shape, "\n"));
    shape += scratch->length;
    if (scratch->length) json_take_text(json, NULL, scratch);
  }
  json_close(json, ']');
  polymorphism_add_explanation(scratch, site);
  json_take_text(json, "explanation", scratch);
  json_close(json, '}');
}

// Megamorphic sites come first.
void answer_polymorphism(Question *question) {
  const char *name = query_get(question->query, "function");
  Page page = page_open(question);
  for (int megamorphic = 1; megamorphic >= 0; megamorphic--) {
    TRACE_EACH (site, question->trace->polymorphisms) {
      bool selected = !name || function_is_named(question->trace, site->function, name);
      if (site->megamorphic == megamorphic && selected && page_takes(&page))
        write_polymorphism(&question->json, question->trace, site, &question->scratch);
    }
  }
  page_close(question, &page);
}

static void write_allocation(Json *json, const Trace *trace, const TraceCompilation *compilation,
                             const TraceAllocation *allocation) {
  json_open(json, NULL, '{');
  json_int(json, "compilation", compilation->id);
  json_int(json, "node", allocation->node);
  write_path(json, trace, compilation, allocation->position.inlining);
  write_place(json, trace_locate_position(trace, compilation, allocation->position));
  json_string(json, "what", allocation->what);
  json_bool(json, "removed", allocation->removed);
  json_string(json, "reason", allocation->reason);
  json_close(json, '}');
}

void answer_allocations(Question *question) {
  Page page = page_open(question);
  TRACE_EACH (compilation, question->trace->compilations) {
    if (!question_selects(question, compilation)) continue;
    TRACE_EACH (allocation, compilation->allocations) {
      if (page_takes(&page))
        write_allocation(&question->json, question->trace, compilation, allocation);
    }
  }
  page_close(question, &page);
}
