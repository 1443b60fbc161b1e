// Rebuilds the graph of any moment from the edits. Edits that make no sense are passed over.
#include "trace/replay.h"

#include "base/vector.h"
#include "trace/body_format.h"

#include <math.h>

// ---- Reading edits ----

typedef struct {
  const TraceBodyStorage *storage;
  ByteReader bytes;
  Arena *arena; // for inputs; without one they are skipped
  EditKind kind;
  int32_t id;
} EditReader;

static EditReader edit_reader(const TraceBody *body, const TraceStep *step, Arena *arena) {
  char *bytes = body->storage->bytes.chars;
  return (EditReader){.storage = body->storage,
                      .bytes = {bytes + step->edits_start, bytes + step->edits_end, false},
                      .arena = arena};
}

static const char *get_string(EditReader *reader) {
  uint64_t number = bytes_get(&reader->bytes);
  return number < reader->storage->string_count ? reader->storage->strings[number] : NULL;
}

static int32_t get_int(EditReader *reader) { return (int32_t)bytes_get_signed(&reader->bytes); }

static int32_t get_node(EditReader *reader) {
  return (int32_t)((uint32_t)reader->id + (uint32_t)get_int(reader));
}

static void get_operator(EditReader *reader, TraceNode *node) {
  node->opcode = get_string(reader);
  node->parameters = get_string(reader);
  node->control = bytes_get(&reader->bytes) != 0;
}

static void get_inputs(EditReader *reader, TraceNode *node) {
  uint64_t total = 0;
  for (EdgeKind kind = 0; kind < EDGE_KIND_COUNT; kind++)
    total += node->input_counts[kind] = bytes_get_count(&reader->bytes);
  if (total > bytes_left(&reader->bytes)) {
    reader->bytes.failed = true;
    memset(node->input_counts, 0, sizeof node->input_counts);
    total = 0;
  }
  if (reader->arena && (total > node->input_count || !node->inputs))
    node->inputs = ARENA_ARRAY(reader->arena, int32_t, total);
  node->input_count = reader->arena ? (uint32_t)total : 0;
  for (uint32_t i = 0; i < total; i++) {
    int32_t input = get_node(reader);
    if (reader->arena) node->inputs[i] = input;
  }
}

static bool next_edit(EditReader *reader) {
  if (!bytes_left(&reader->bytes) || reader->bytes.failed) return false;
  uint64_t kind = bytes_get(&reader->bytes);
  reader->kind = (EditKind)kind;
  reader->id = get_node(reader);
  return kind < EDIT_KIND_COUNT;
}

static void apply_edit(EditReader *reader, TraceNode *node) {
  switch (reader->kind) {
  case EDIT_ADD: get_operator(reader, node), get_inputs(reader, node); break;
  case EDIT_REMOVE: node->opcode = NULL; break;
  case EDIT_OPERATOR: get_operator(reader, node); break;
  case EDIT_INPUTS: get_inputs(reader, node); break;
  case EDIT_INPUT: {
    uint64_t index = bytes_get(&reader->bytes);
    int32_t input = get_node(reader);
    if (index < node->input_count) node->inputs[index] = input;
    break;
  }
  case EDIT_TYPE: node->type = get_string(reader); break;
  case EDIT_DETAILS: node->details = get_string(reader); break;
  case EDIT_POSITION:
    node->position.inlining = get_int(reader);
    node->position.offset = get_int(reader);
    node->bytecode_offset = get_int(reader);
    break;
  case EDIT_FREQUENCY:
    node->frequency = bytes_get_double(&reader->bytes);
    node->site = get_int(reader);
    break;
  case EDIT_ORIGIN: node->origin = get_node(reader), node->origin_rule = get_string(reader); break;
  case EDIT_REPLACED: node->replaced_by = get_node(reader); break;
  case EDIT_KIND_COUNT: UNREACHABLE();
  }
}

void trace_step_touches(const TraceBody *body, const TraceStep *step,
                        void (*visit)(void *context, int32_t node, Touch touch), void *context) {
  TraceNode ignored = {0};
  for (EditReader reader = edit_reader(body, step, NULL); next_edit(&reader);) {
    apply_edit(&reader, &ignored);
    if ((uint32_t)reader.id >= body->node_limit) continue;
    if (reader.kind == EDIT_ADD)
      visit(context, reader.id, TOUCH_ADDED);
    else if (reader.kind == EDIT_REMOVE || reader.kind == EDIT_REPLACED)
      visit(context, reader.id, TOUCH_REMOVED);
    else if (reader.kind <= EDIT_TYPE)
      visit(context, reader.id, TOUCH_CHANGED);
  }
}

// ---- Graphs ----

static TraceNode new_node(int32_t id, int32_t pass, const TraceStep *step) {
  return (TraceNode){.id = id,
                     .frequency = NAN,
                     .site = NO_ID,
                     .position = {NO_ID, NO_ID},
                     .bytecode_offset = NO_ID,
                     .block = NO_ID,
                     .origin = step->node == id ? NO_ID : step->node,
                     .origin_rule = step->rule,
                     .added_in_pass = pass,
                     .replaced_by = NO_ID};
}

static void apply_step(TraceGraph *graph, const TraceStep *step) {
  TraceNode ignored = {0};
  for (EditReader reader = edit_reader(graph->body, step, graph->arena); next_edit(&reader);) {
    TraceNode *node = (uint32_t)reader.id < graph->node_limit ? &graph->nodes[reader.id] : &ignored;
    if (reader.kind == EDIT_ADD)
      *node = new_node(reader.id, graph->pass, step);
    else if (!node->opcode && reader.kind != EDIT_REPLACED)
      node = &ignored;
    apply_edit(&reader, node);
  }
}

static void mark_live(TraceGraph *graph) {
  VECTOR(TraceNode *) pending = {0};
  for (TraceNode *node = graph->nodes; node < graph->nodes + graph->node_limit; node++) {
    // V8 leaves the End of each inlined body behind. The function's own has the lowest id.
    node->live = !pending.count && node->opcode && strcmp(node->opcode, "End") == 0;
    if (node->live) VECTOR_PUSH(&pending, node);
  }
  graph->live_count = 0;
  for (uint32_t id = 0; id < graph->node_limit && !pending.count; id++)
    graph->live_count += graph->nodes[id].live = graph->nodes[id].opcode != NULL;
  while (pending.count) {
    const TraceNode *node = VECTOR_POP(&pending);
    graph->live_count++;
    for (uint32_t i = 0; i < node->input_count; i++) {
      TraceNode *input = (TraceNode *)trace_node(graph, node->inputs[i]);
      if (!input || input->live) continue;
      input->live = true;
      VECTOR_PUSH(&pending, input);
    }
  }
  VECTOR_FREE(&pending);
}

static void assign_blocks(TraceGraph *graph) {
  const TracePassBody *first = graph->body->passes.items, *pass = first + graph->pass;
  bool finished = (uint32_t)graph->step >= pass->steps.count;
  while (pass > first && pass->kind > PASS_SCHEDULE) pass--;
  graph->blocks = finished ? pass->blocks.items : NULL;
  graph->block_count = finished ? pass->blocks.count : 0;
  for (uint32_t id = 0; id < graph->node_limit; id++) graph->nodes[id].block = NO_ID;
  for (uint32_t b = 0; b < graph->block_count; b++) {
    const RecordedBlock *block = &graph->blocks[b];
    for (uint32_t i = 0; i < block->node_count; i++)
      if (trace_node(graph, block->nodes[i])) graph->nodes[block->nodes[i]].block = block->id;
  }
}

void trace_graph_advance(TraceGraph *graph, int32_t pass, int32_t steps) {
  const TraceBody *body = graph->body;
  CHECK(pass >= graph->pass && (uint32_t)pass < body->passes.count);
  for (;; graph->pass++, graph->step = 0) {
    const TracePassBody *current = &body->passes.items[graph->pass];
    int32_t last = MIN((int32_t)current->steps.count, graph->pass < pass ? INT32_MAX : steps);
    for (; graph->step < last; graph->step++) apply_step(graph, &current->steps.items[graph->step]);
    if (graph->pass == pass) break;
  }
  mark_live(graph);
  assign_blocks(graph);
}

static TraceGraph *new_graph(TraceGraph model) {
  TraceGraph *graph = xmalloc(sizeof *graph);
  *graph = model;
  graph->nodes = xcalloc(graph->node_limit + 1UL, sizeof *graph->nodes);
  graph->arena = xcalloc(1, sizeof *graph->arena);
  return graph;
}

TraceGraph *trace_replay(const TraceBody *body, int32_t pass, int32_t steps) {
  TraceGraph *graph = new_graph((TraceGraph){.node_limit = body->node_limit, .body = body});
  trace_graph_advance(graph, pass, steps);
  return graph;
}

TraceGraph *trace_graph_copy(const TraceGraph *graph) {
  TraceGraph *copy = new_graph(*graph);
  for (uint32_t id = 0; id < graph->node_limit; id++) {
    TraceNode *node = &copy->nodes[id];
    *node = graph->nodes[id];
    if (node->inputs)
      node->inputs = arena_copy(copy->arena, node->inputs, node->input_count * sizeof(int32_t));
  }
  return copy;
}

void trace_graph_free(TraceGraph *graph) {
  if (!graph) return;
  arena_free(graph->arena);
  free(graph->arena);
  free(graph->nodes);
  free(graph);
}

const char *trace_edge_name(EdgeKind kind) {
  static const char *const names[] = {"value", "context", "frame-state", "effect", "control"};
  return names[kind];
}

static bool same_string(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

bool trace_node_equal(const TraceNode *a, const TraceNode *b) {
  return same_string(a->opcode, b->opcode) && same_string(a->parameters, b->parameters) &&
         same_string(a->type, b->type) && a->input_count == b->input_count &&
         (!a->input_count || memcmp(a->inputs, b->inputs, a->input_count * sizeof(int32_t)) == 0);
}

void trace_node_label(Text *out, const TraceNode *node) {
  text_add(out, node->opcode);
  if (!node->parameters) return;
  text_add_char(out, '[');
  text_add(out, node->parameters);
  text_add_char(out, ']');
}
