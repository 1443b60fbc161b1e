// A compilation in the form of V8's turbo-*.json, which Turbolizer opens.
#include "export/question.h"
#include "insight/wording.h"
#include "trace/location.h"
#include "trace/replay.h"
#include "trace/utf8.h"

#include <math.h>
#include <stdio.h>

// V8 numbers inlinings from 0, with -1 for the compiled function, and wants no gaps.
static int64_t inlining_index(const TraceCompilation *compilation, int32_t id) {
  const TraceInlining *inlining = trace_inlining(compilation, id);
  return inlining ? inlining - compilation->inlinings.items : -1;
}

static void open_numbered(Json *json, int64_t number) {
  char key[24];
  snprintf(key, sizeof key, "%ld", number);
  json_open(json, key, '{');
}

static void write_position(Question *question, RecordedPosition position) {
  json_signed(&question->json, "scriptOffset", position.offset);
  json_signed(&question->json, "inliningId",
              inlining_index(question->compilation, position.inlining));
  json_close(&question->json, '}');
}

// ---- Graphs ----

// As in V8, a call's frequency follows the number of its value inputs. Turbolizer cuts a label of
// more than 40 characters down to the opcode, so the label has the frequency alone.
static void write_names(Question *question, const TraceNode *node) {
  Text *text = &question->scratch;
  bool has_frequency = isfinite(node->frequency);
  trace_node_label(text, node);
  if (has_frequency) {
    text_clear(text);
    text_printf(text, "%s[×", node->opcode);
    words_add_number(text, node->frequency);
    text_add_char(text, ']');
  }
  json_take_text(&question->json, "label", text);
  if (has_frequency) {
    text_printf(text, "%s[%u, %g", node->opcode, node->input_counts[EDGE_VALUE], node->frequency);
    text_printf(text, "%s%s]", node->parameters ? ", " : "",
                node->parameters ? node->parameters : "");
  } else {
    trace_node_label(text, node);
  }
  json_take_text(&question->json, "title", text);
}

static void write_origin(Question *question, const TraceNode *node) {
  if (node->origin == NO_ID && node->bytecode_offset == NO_ID) return;
  Json *json = &question->json;
  bool from_bytecode =
      node->bytecode_offset != NO_ID && (node->origin == NO_ID || node->site != NO_ID);
  json_open(json, "origin", '{');
  json_int(json, from_bytecode ? "bytecodePosition" : "nodeId",
           from_bytecode ? node->bytecode_offset : node->origin);
  json_string(json, "reducer", node->origin_rule ? node->origin_rule : "");
  json_string(json, "phase", question->compilation->passes.items[node->added_in_pass].name);
  json_close(json, '}');
}

static void write_node(Question *question, const TraceNode *node, uint8_t outputs) {
  Json *json = &question->json;
  const uint32_t *inputs = node->input_counts;
  json_open(json, NULL, '{');
  json_int(json, "id", node->id);
  write_names(question, node);
  json_bool(json, "live", node->live);
  json_string(json, "properties", node->details ? node->details : "");
  if (node->position.offset != NO_ID)
    json_open(json, "sourcePosition", '{'), write_position(question, node->position);
  write_origin(question, node);
  json_string(json, "opcode", node->opcode);
  json_bool(json, "control", node->control);
  text_printf(&question->scratch, "%u v %u eff %u ctrl in, %d v %d eff %d ctrl out",
              inputs[EDGE_VALUE], inputs[EDGE_EFFECT], inputs[EDGE_CONTROL],
              (outputs & ((1 << EDGE_EFFECT) - 1)) != 0, outputs >> EDGE_EFFECT & 1,
              outputs >> EDGE_CONTROL & 1);
  json_take_text(json, "opinfo", &question->scratch);
  if (node->type) json_string(json, "type", node->type);
  json_close(json, '}');
}

static void write_graph(Question *question, const TraceGraph *graph) {
  uint8_t *outputs = xcalloc(graph->node_limit + 1UL, 1); // a bit for each kind of use
  for (const TraceNode *node = graph->nodes; node < graph->nodes + graph->node_limit; node++)
    for (uint32_t i = 0; node->opcode && i < node->input_count; i++)
      if (trace_node(graph, node->inputs[i]))
        outputs[node->inputs[i]] |= 1 << trace_input_kind(node, i);
  json_open(&question->json, "data", '{');
  json_open(&question->json, "nodes", '[');
  for (int32_t id = 0; (uint32_t)id < graph->node_limit; id++)
    if (trace_node(graph, id)) write_node(question, &graph->nodes[id], outputs[id]);
  json_close(&question->json, ']');
  write_graph_edges(&question->json, graph);
  json_close(&question->json, '}');
  free(outputs);
}

// ---- Text ----

static void add_scheduled_node(Text *out, const TraceNode *node) {
  text_printf(out, "  %d: ", node->id);
  size_t start = out->length;
  trace_node_label(out, node);
  for (char *c = out->chars + start; (c = strchr(c, '\n'));) *c = ' ';
  for (uint32_t i = 0; i < node->input_count; i++)
    text_printf(out, "%s%d", i ? ", " : "(", node->inputs[i]);
  text_add(out, node->input_count ? ")\n" : "\n");
}

static void add_schedule(Text *out, const TraceGraph *graph) {
  for (const RecordedBlock *block = graph->blocks; block < graph->blocks + graph->block_count;
       block++) {
    text_printf(out, "--- BLOCK B%d id%d%s", block->id, block->id,
                block->deferred ? " (deferred)" : "");
    for (uint32_t i = 0; i < block->predecessor_count; i++)
      text_printf(out, "%s B%d", i ? "," : " <-", block->predecessors[i]);
    text_add(out, " ---\n");
    for (uint32_t i = 0; i < block->node_count; i++)
      if (trace_node(graph, block->nodes[i]))
        add_scheduled_node(out, &graph->nodes[block->nodes[i]]);
  }
}

static void add_disassembly(Text *out, const TracePassBody *pass, int32_t size) {
  text_printf(out, "kind = TURBOFAN\nInstructions (size = %d)\n", MAX(size, 0));
  TRACE_EACH (line, pass->code) {
    text_printf(out, "0x%012x %5x  00  %s", line->offset, line->offset,
                line->text ? line->text : "");
    text_printf(out, "%s%s\n", line->comment ? "    ;; " : "", line->comment ? line->comment : "");
  }
}

static void write_phase(Question *question, const TracePass *pass, const TraceGraph *graph) {
  static const char *const types[] = {
      [PASS_GRAPH] = "graph", [PASS_SCHEDULE] = "schedule", [PASS_CODE] = "disassembly"};
  Json *json = &question->json;
  json_open(json, NULL, '{');
  json_string(json, "name", pass->name);
  json_string(json, "type", types[pass->kind]);
  if (pass->kind == PASS_GRAPH) {
    write_graph(question, graph);
  } else {
    if (pass->kind == PASS_SCHEDULE) add_schedule(&question->scratch, graph);
    if (pass->kind == PASS_CODE)
      add_disassembly(&question->scratch, &question->body->passes.items[pass->index],
                      question->compilation->code_size);
    json_string(json, "data", text_string(&question->scratch));
    text_clear(&question->scratch);
  }
  json_close(json, '}');
}

// ---- Sources ----

static void write_function(Question *question, int64_t source_id, int32_t id) {
  Json *json = &question->json;
  const TraceFunction *function = trace_function(question->trace, id);
  const TraceSource *source = function ? trace_source(question->trace, function->source) : NULL;
  const char *text = source ? source_text_at(source, function->start) : NULL;
  if (text)
    text_append(&question->scratch, text,
                (size_t)(utf8_skip_units(text, MAX(function->end, 0) - function->start) - text));
  json_signed(json, "sourceId", source_id);
  json_string(json, "functionName", function ? function->name : "");
  json_string(json, "sourceName", source ? source->name : "");
  json_string(json, "sourceText", text_string(&question->scratch));
  text_clear(&question->scratch);
  json_signed(json, "startPosition", function ? function->start : 0);
  json_signed(json, "endPosition", function ? function->end : 0);
  json_close(json, '}');
}

static void write_bytecode(Question *question, int64_t source_id, int32_t function) {
  Json *json = &question->json;
  json_signed(json, "sourceId", source_id);
  json_string(json, "functionName", trace_function_name(question->trace, function));
  json_open(json, "bytecodeSource", '{');
  json_open(json, "data", '[');
  TRACE_EACH (line, question->body->bytecode) {
    if (line->function != function || line->offset == NO_ID) continue;
    json_open(json, NULL, '{');
    json_int(json, "offset", line->offset);
    json_string(json, "disassembly", line->text);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_open(json, "constantPool", '[');
  TRACE_EACH (line, question->body->bytecode) {
    if (line->function == function && line->offset == NO_ID) json_string(json, NULL, line->text);
  }
  json_close(json, ']');
  json_close(json, '}');
  json_close(json, '}');
}

// Each inlining gets a source of its own, with its number.
static void write_table(Question *question, const char *key,
                        void (*write)(Question *, int64_t, int32_t)) {
  const TraceCompilation *compilation = question->compilation;
  json_open(&question->json, key, '{');
  for (int64_t i = -1; i < compilation->inlinings.count; i++) {
    open_numbered(&question->json, i);
    write(question, i, i < 0 ? compilation->function : compilation->inlinings.items[i].function);
  }
  json_close(&question->json, '}');
}

static void write_inlinings(Question *question) {
  Json *json = &question->json;
  const TraceCompilation *compilation = question->compilation;
  json_open(json, "inlinings", '{');
  for (uint32_t i = 0; i < compilation->inlinings.count; i++) {
    const TraceCall *call = trace_call(compilation, compilation->inlinings.items[i].site);
    open_numbered(json, i);
    json_int(json, "inliningId", i);
    json_int(json, "sourceId", i);
    json_open(json, "inliningPosition", '{');
    write_position(question, call ? call->position : (RecordedPosition){0, 0});
    json_close(json, '}');
  }
  json_close(json, '}');
}

void answer_turbolizer(Question *question) {
  if (!question_body(question)) return;
  Json *json = &question->json;
  json_open(json, NULL, '{');
  json_open(json, "function", '{');
  write_function(question, -1, question->compilation->function);
  json_open(json, "phases", '[');
  TraceGraph *graph = question->body->passes.count ? trace_replay(question->body, 0, 0) : NULL;
  TRACE_EACH (pass, question->compilation->passes) {
    trace_graph_advance(graph, pass->index, TRACE_ALL_STEPS);
    if (pass->kind != PASS_SEQUENCE && pass->kind != PASS_TEXT) write_phase(question, pass, graph);
  }
  trace_graph_free(graph);
  json_close(json, ']');
  json_open(json, "nodePositions", '{');
  json_close(json, '}');
  write_table(question, "sources", write_function);
  write_inlinings(question);
  write_table(question, "bytecodeSources", write_bytecode);
  json_close(json, '}');
}
