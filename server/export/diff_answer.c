// The difference between two runs, as JSON.
#include "export/question.h"
#include "insight/run_diff.h"

static const char *const SIDES[] = {"before", "after"};

static void write_call_change(Json *json, const CallChange *change, Text *scratch) {
  json_open(json, NULL, '{');
  json_string(json, "change", change->change);
  json_bool(json, "hot", change->hot);
  for (int side = 0; side < 2; side++) {
    if (!change->sites[side].call) {
      json_null(json, SIDES[side]);
      continue;
    }
    json_open(json, SIDES[side], '{');
    write_site(json, change->sites[side], scratch);
    json_close(json, '}');
  }
  json_close(json, '}');
}

static void write_deopt_change(Json *json, const DeoptChange *change) {
  const DeoptStory *story = &change->story;
  json_open(json, NULL, '{');
  json_string(json, "change",
              !change->counts[0]   ? "added"
              : !change->counts[1] ? "removed"
                                   : "count");
  write_path(json, story->trace, story->compilation, story->deopt->position.inlining);
  json_string(json, "reason", story->deopt->reason);
  write_place(json, story->location);
  for (int side = 0; side < 2; side++) json_int(json, SIDES[side], change->counts[side]);
  json_bool(json, "loop", change->loops[change->counts[1] != 0]);
  json_close(json, '}');
}

static void write_function_change(Json *json, const FunctionChange *change) {
  const TraceFunction *function = change->stories[change->stories[1] != NULL]->function;
  json_open(json, NULL, '{');
  json_string(json, "name", trace_function_name(change->trace, function->id));
  write_place(json, trace_locate(change->trace, function->id, function->start));
  for (int side = 0; side < 2; side++) {
    const FunctionStory *story = change->stories[side];
    if (!story || !story->last) {
      json_null(json, SIDES[side]);
      continue;
    }
    json_open(json, SIDES[side], '{');
    json_int(json, "compilation", story->last->id);
    json_int(json, "compilations", story->compilations.count);
    json_int(json, "codeSize", story->last->code_size);
    json_close(json, '}');
  }
  json_close(json, '}');
}

void run_diff_write(Json *json, const char *key, const Trace *before, const Trace *after,
                    double hot_frequency) {
  RunDiff diff;
  run_diff(&diff, before, after, hot_frequency);
  Text scratch = {0};
  json_open(json, key, '{');
  json_open(json, "calls", '[');
  VECTOR_EACH (change, &diff.calls) write_call_change(json, change, &scratch);
  json_close(json, ']');
  json_open(json, "deopts", '[');
  VECTOR_EACH (change, &diff.deopts) write_deopt_change(json, change);
  json_close(json, ']');
  json_open(json, "functions", '[');
  VECTOR_EACH (change, &diff.functions) write_function_change(json, change);
  json_close(json, ']');
  json_open(json, "regressions", '[');
  VECTOR_EACH (sentence, &diff.regressions) json_string(json, NULL, *sentence);
  json_close(json, ']');
  json_close(json, '}');
  text_free(&scratch);
  arena_free(&diff.arena);
}
