// Answers from a compilation's body: graphs, listings, steps, differences and histories.
#include "export/csv.h"
#include "export/question.h"
#include "insight/changes.h"
#include "insight/history.h"
#include "render/render.h"
#include "trace/tables.h"

#include <math.h>

// ---- Graphs ----

static void write_known(Json *json, const char *key, int32_t number) {
  if (number >= 0) json_int(json, key, number);
}

static void write_node(Question *question, const char *key, const TraceNode *node,
                       bool with_inputs) {
  Json *json = &question->json;
  const TraceFunction *function = trace_function(
      question->trace, trace_inlined_function(question->compilation, node->position.inlining));
  json_open(json, key, '{');
  json_int(json, "id", node->id);
  json_string(json, "opcode", node->opcode);
  trace_node_label(&question->scratch, node);
  json_take_text(json, "label", &question->scratch);
  json_bool(json, "live", node->live);
  json_bool(json, "control", node->control);
  if (node->type) json_string(json, "type", node->type);
  if (node->details) json_string(json, "details", node->details);
  if (isfinite(node->frequency)) json_number(json, "frequency", node->frequency);
  write_known(json, "site", node->site);
  write_known(json, "inlining", node->position.inlining);
  write_known(json, "source", function ? function->source : NO_ID);
  write_known(json, "offset", node->position.offset);
  write_known(json, "bytecodeOffset", node->bytecode_offset);
  write_known(json, "block", node->block);
  write_known(json, "origin", node->origin);
  if (node->origin_rule) json_string(json, "rule", node->origin_rule);
  if (with_inputs) json_ints(json, "inputs", node->inputs, node->input_count);
  json_close(json, '}');
}

static void write_edges(Json *json, const TraceGraph *graph, const TraceNode *user) {
  for (uint32_t i = 0; i < user->input_count; i++) {
    if (!trace_node(graph, user->inputs[i])) continue;
    json_open(json, NULL, '{');
    json_int(json, "source", user->inputs[i]);
    json_int(json, "target", user->id);
    json_int(json, "index", i);
    json_string(json, "type", trace_edge_name(trace_input_kind(user, i)));
    json_close(json, '}');
  }
}

void write_graph_edges(Json *json, const TraceGraph *graph) {
  json_open(json, "edges", '[');
  for (int32_t id = 0; (uint32_t)id < graph->node_limit; id++)
    if (trace_node(graph, id)) write_edges(json, graph, &graph->nodes[id]);
  json_close(json, ']');
}

static void write_block(Json *json, const RecordedBlock *block) {
  json_open(json, NULL, '{');
  json_int(json, "id", block->id);
  json_ints(json, "predecessors", block->predecessors, block->predecessor_count);
  json_ints(json, "nodes", block->nodes, block->node_count);
  json_bool(json, "loopHeader", block->loop_header);
  json_bool(json, "deferred", block->deferred);
  json_number(json, "frequency", block->frequency);
  json_close(json, '}');
}

static void write_graph(Question *question, bool with_inputs) {
  Json *json = &question->json;
  TraceGraph *graph = trace_replay(question->body, question->pass->index,
                                   question_number(question, "step", TRACE_ALL_STEPS));
  json_open(json, "nodes", '[');
  for (int32_t id = 0; (uint32_t)id < graph->node_limit; id++)
    if (trace_node(graph, id)) write_node(question, NULL, &graph->nodes[id], with_inputs);
  json_close(json, ']');
  write_graph_edges(json, graph);
  if (graph->block_count) json_open(json, "blocks", '[');
  for (uint32_t i = 0; i < graph->block_count; i++) write_block(json, &graph->blocks[i]);
  if (graph->block_count) json_close(json, ']');
  trace_graph_free(graph);
}

// ---- Listings ----

static void write_live_range(Json *json, const RecordedLiveRange *range) {
  json_open(json, NULL, '{');
  json_int(json, "value", range->value);
  json_int(json, "node", range->node);
  json_string(json, "location", range->location);
  json_open(json, "intervals", '[');
  for (uint32_t i = 0; i + 1 < range->bound_count; i += 2) {
    json_open(json, NULL, '[');
    json_number(json, NULL, range->bounds[i]);
    json_number(json, NULL, range->bounds[i + 1]);
    json_close(json, ']');
  }
  json_close(json, ']');
  json_open(json, "uses", '[');
  for (uint32_t i = 0; i < range->use_count; i++) json_number(json, NULL, range->uses[i]);
  json_close(json, ']');
  json_close(json, '}');
}

static void write_sequence(Json *json, const TracePassBody *pass) {
  json_open(json, "instructions", '[');
  TRACE_EACH (instruction, pass->instructions) {
    json_open(json, NULL, '{');
    json_int(json, "index", instruction - pass->instructions.items);
    json_int(json, "block", instruction->block);
    json_int(json, "node", instruction->node);
    json_string(json, "text", instruction->text);
    json_string(json, "moves", instruction->moves);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_open(json, "liveRanges", '[');
  TRACE_EACH (range, pass->live_ranges) write_live_range(json, range);
  json_close(json, ']');
}

static void write_code(Json *json, const TracePassBody *pass) {
  json_open(json, "code", '[');
  TRACE_EACH (line, pass->code) {
    json_open(json, NULL, '{');
    json_int(json, "offset", line->offset);
    json_int(json, "block", line->block);
    json_int(json, "node", line->node);
    json_string(json, "text", line->text);
    json_string(json, "comment", line->comment);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void write_pass(Question *question, bool with_inputs) {
  Json *json = &question->json;
  const TracePass *pass = question->pass;
  const TracePassBody *contents = &question->body->passes.items[pass->index];
  json_open(json, NULL, '{');
  json_int(json, "index", pass->index);
  json_string(json, "name", pass->name);
  json_string(json, "kind", trace_pass_kinds[pass->kind]);
  if (pass->kind <= PASS_SCHEDULE) write_graph(question, with_inputs);
  if (pass->kind == PASS_SEQUENCE) write_sequence(json, contents);
  if (pass->kind == PASS_CODE) write_code(json, contents);
  if (contents->text) json_string(json, "text", contents->text);
  json_close(json, '}');
}

void answer_pass(Question *question) {
  if (question_body(question)) write_pass(question, false);
}

void answer_bytecode(Question *question) {
  if (!question_body(question)) return;
  Json *json = &question->json;
  const RecordedBytecode *line = question->body->bytecode.items;
  json_open(json, NULL, '[');
  for (uint32_t left = question->body->bytecode.count; left;) {
    int32_t id = line->function;
    const TraceFunction *function = trace_function(question->trace, id);
    json_open(json, NULL, '{');
    json_int(json, "functionId", id);
    json_string(json, "function", trace_function_name(question->trace, id));
    json_int(json, "source", function ? function->source : NO_ID);
    json_open(json, "lines", '[');
    for (; left && line->function == id; line++, left--) {
      json_open(json, NULL, '{');
      json_int(json, "offset", line->offset);
      json_int(json, "sourceOffset", line->source_offset);
      json_string(json, "text", line->text);
      json_string(json, "feedback", line->feedback);
      json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
  }
  json_close(json, ']');
}

// ---- Files ----

static void answer_pass_csv(Question *question) {
  static const char *const tables[][2] = {
      [PASS_GRAPH] =
          {"nodes", "id opcode label live type frequency inputs inlining offset block origin rule"},
      [PASS_SEQUENCE] = {"instructions", "index block node text moves"},
      [PASS_CODE] = {"code", "offset block node text comment"}};
  PassKind kind = question->pass->kind == PASS_SCHEDULE ? PASS_GRAPH : question->pass->kind;
  if (kind == PASS_TEXT)
    return question_fail(question, STATUS_BAD_REQUEST, "this pass is plain text, and has no table");
  write_pass(question, true);
  answer_to_csv(&question->answer, tables[kind][0], tables[kind][1]);
}

void answer_pass_file(Question *question) {
  static const Status statuses[] = {[RENDER_BAD_REQUEST] = STATUS_BAD_REQUEST,
                                    [RENDER_TOO_LARGE] = STATUS_TOO_LARGE,
                                    [RENDER_FAILED] = STATUS_FAILED};
  if (!question_body(question)) return;
  if (strcmp(question->format, "json") == 0) return write_pass(question, false);
  if (strcmp(question->format, "csv") == 0) return answer_pass_csv(question);
  RenderRequest request = {question->trace,
                           question->compilation,
                           question->body,
                           question->pass->index,
                           question_number(question, "step", TRACE_ALL_STEPS),
                           question->format,
                           question->query.get,
                           question->query.context};
  Answer *answer = &question->answer;
  RenderStatus status = render_pass(&request, &answer->body);
  answer->media_type = render_media_type(question->format);
  if (status != RENDER_DONE)
    question_fail(question, statuses[status], "%s", text_string(&answer->body));
}

// ---- Changes ----

static void write_rule(Question *question, const char *rule) {
  json_string(&question->json, "rule", rule);
  json_string(&question->json, "help", rule ? trace_fact(question->trace, "rule", rule) : NULL);
}

static const char *const TOUCH_NAMES[] = {
    [TOUCH_ADDED] = "added", [TOUCH_REMOVED] = "removed", [TOUCH_CHANGED] = "changed"};

void answer_steps(Question *question) {
  if (!question_body(question)) return;
  Json *json = &question->json;
  const TracePassBody *pass = &question->body->passes.items[question->pass->index];
  StepChanges changes = {0};
  Page page = page_open(question);
  TRACE_EACH (step, pass->steps) {
    if (!page_takes(&page)) continue;
    step_changes(&changes, question->body, step);
    json_open(json, NULL, '{');
    json_int(json, "index", step - pass->steps.items);
    write_rule(question, step->rule);
    json_int(json, "node", step->node);
    for (Touch touch = 0; touch < COUNT_OF(TOUCH_NAMES); touch++)
      json_ints(json, TOUCH_NAMES[touch], changes.ids[touch].items, changes.ids[touch].count);
    json_close(json, '}');
  }
  page_close(question, &page);
  step_changes_free(&changes);
}

static void write_nodes(Question *question, const char *key, const TraceNodes *nodes) {
  json_open(&question->json, key, '[');
  VECTOR_EACH (node, nodes) write_node(question, NULL, *node, true);
  json_close(&question->json, ']');
}

// `fromStep` alone is a step of this pass.
void answer_pass_diff(Question *question) {
  if (!question_body(question)) return;
  Json *json = &question->json;
  int32_t pass = question->pass->index, from = question_pass(question, "from", NO_ID);
  int32_t from_step = question_number(question, "fromStep", from == NO_ID ? 0 : TRACE_ALL_STEPS);
  TraceGraph *before = trace_replay(question->body, from == NO_ID ? pass : from, from_step);
  TraceGraph *after =
      trace_replay(question->body, pass, question_number(question, "step", TRACE_ALL_STEPS));
  GraphDiff diff = graph_diff(before, after);
  json_open(json, NULL, '{');
  write_nodes(question, "added", &diff.added);
  write_nodes(question, "removed", &diff.removed);
  json_open(json, "changed", '[');
  VECTOR_EACH (change, &diff.changed) {
    json_open(json, NULL, '{');
    json_int(json, "id", change->after->id);
    write_node(question, "before", change->before, true);
    write_node(question, "after", change->after, true);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_close(json, '}');
  graph_diff_free(&diff);
  trace_graph_free(before);
  trace_graph_free(after);
}

static void write_event(Question *question, const NodeEvent *event) {
  Json *json = &question->json;
  json_open(json, NULL, '{');
  json_int(json, "pass", event->pass);
  json_string(json, "passName", question->compilation->passes.items[event->pass].name);
  json_int(json, "step", event->step);
  write_rule(question, event->rule);
  json_string(json, "event", TOUCH_NAMES[event->touch]);
  json_int(json, "node", event->node.id);
  json_string(json, "label", event->label);
  json_string(json, "type", event->node.type);
  json_ints(json, "inputs", event->node.inputs, event->node.input_count);
  json_int(json, "origin", event->node.origin);
  json_int(json, "replacedBy", event->node.replaced_by);
  json_close(json, '}');
}

void answer_history(Question *question) {
  if (!question_body(question)) return;
  History history;
  history_of_node(&history, question->body, question->node, question_pass(question, "pass", NO_ID));
  if (!history.events.count)
    question_fail(question, STATUS_NOT_FOUND, "compilation %d has no node %d",
                  question->compilation->id, question->node);
  json_open(&question->json, NULL, '[');
  VECTOR_EACH (event, &history.events) write_event(question, event);
  json_close(&question->json, ']');
  arena_free(&history.arena);
}
