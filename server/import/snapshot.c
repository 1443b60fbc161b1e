// Parses graph phases.
#include "import/snapshot.h"

#include "trace/quota.h"

#include <math.h>

typedef struct {
  int32_t source, target, index;
  EdgeKind kind;
} Edge;

typedef VECTOR(Edge) Edges;

// ---- Nodes ----

static Span without_brackets(Span span) {
  bool enclosed = span.length >= 2 && span.start[0] == '[' && span.start[span.length - 1] == ']';
  return enclosed ? (Span){span.start + 1, span.length - 2} : span;
}

static Span parameters_in_title(Span title, Span opcode) {
  if (title.length < opcode.length || !span_equal((Span){title.start, opcode.length}, opcode))
    return title;
  return without_brackets((Span){title.start + opcode.length, title.length - opcode.length});
}

static void scan_origin(Scanner *scanner, SnapshotNode *node) {
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "nodeId"))
      node->origin = scan_int(scanner);
    else if (span_is(key, "bytecodePosition"))
      node->bytecode_offset = scan_int(scanner);
    else if (span_is(key, "reducer"))
      node->reducer = scan_string(scanner);
    else
      scan_skip(scanner);
  }
}

static SnapshotNode scan_node(Scanner *scanner) {
  SnapshotNode node = {.id = NO_ID,
                       .live = true,
                       .position = {NO_ID, NO_ID},
                       .bytecode_offset = NO_ID,
                       .origin = NO_ID,
                       .block = NO_ID,
                       .frequency = NAN,
                       .site = NO_ID};
  Span title = {0};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "id"))
      node.id = scan_int(scanner);
    else if (span_is(key, "title"))
      title = scan_string(scanner);
    else if (span_is(key, "opcode"))
      node.opcode = scan_string(scanner);
    else if (span_is(key, "type"))
      node.type = scan_string(scanner);
    else if (span_is(key, "properties"))
      node.details[0] = scan_string(scanner);
    else if (span_is(key, "live"))
      node.live = scan_bool(scanner);
    else if (span_is(key, "control"))
      node.control = scan_bool(scanner);
    else if (span_is(key, "sourcePosition"))
      node.position = scan_position(scanner);
    else if (span_is(key, "pos"))
      node.position.offset = scan_int(scanner);
    else if (span_is(key, "origin"))
      scan_origin(scanner, &node);
    else if (span_is(key, "block_id"))
      node.block = scan_int(scanner);
    else
      scan_skip(scanner);
  }
  if (!node.opcode.length) node.opcode = span_before(title, "[");
  if (title.length) node.parameters = parameters_in_title(title, node.opcode);
  return node;
}

static bool index_nodes(Snapshot *snapshot) {
  VECTOR_EACH (node, &snapshot->nodes) {
    if (node->id < 0 || node->id >= QUOTA_NODE_IDS || !node->opcode.length) return false;
    snapshot->id_limit = MAX(snapshot->id_limit, (uint32_t)node->id + 1);
  }
  snapshot->slots = ARENA_ARRAY(&snapshot->arena, uint32_t, snapshot->id_limit);
  for (uint32_t i = 0; i < snapshot->nodes.count; i++)
    snapshot->slots[snapshot->nodes.items[i].id] = i + 1;
  return true;
}

// ---- Edges ----

static EdgeKind edge_kind(Span name) {
  return span_is(name, "effect")        ? EDGE_EFFECT
         : span_is(name, "control")     ? EDGE_CONTROL
         : span_is(name, "frame-state") ? EDGE_FRAME_STATE
         : span_is(name, "context")     ? EDGE_CONTEXT
                                        : EDGE_VALUE;
}

static Edge scan_edge(Scanner *scanner) {
  Edge edge = {NO_ID, NO_ID, NO_ID, EDGE_VALUE};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "source"))
      edge.source = scan_int(scanner);
    else if (span_is(key, "target"))
      edge.target = scan_int(scanner);
    else if (span_is(key, "index"))
      edge.index = scan_int(scanner);
    else if (span_is(key, "type"))
      edge.kind = edge_kind(scan_string(scanner));
    else
      scan_skip(scanner);
  }
  return edge;
}

// Leaves in each of `input_counts` where the inputs of that kind end. Turboshaft's edges have no
// index, and come in order.
static size_t measure_inputs(Snapshot *snapshot, Edges *edges) {
  size_t total = 0;
  VECTOR_EACH (edge, edges) {
    SnapshotNode *user = snapshot_node(snapshot, edge->target);
    if (!user) continue;
    if (edge->index < 0) edge->index = (int32_t)user->input_count;
    uint32_t end = (uint32_t)edge->index + 1;
    user->input_counts[edge->kind] = MAX(user->input_counts[edge->kind], end);
    total += end > user->input_count ? end - user->input_count : 0;
    user->input_count = MAX(user->input_count, end);
  }
  return total;
}

static bool attach_inputs(Snapshot *snapshot, Edges *edges) {
  size_t total = measure_inputs(snapshot, edges);
  if (total > edges->count * 16UL) return false; // few inputs are ever unset
  int32_t *inputs = ARENA_ARRAY(&snapshot->arena, int32_t, total);
  memset(inputs, NO_ID, total * sizeof *inputs);
  VECTOR_EACH (node, &snapshot->nodes) {
    node->inputs = inputs;
    inputs += node->input_count;
    for (uint32_t kind = 0, start = 0; kind < EDGE_KIND_COUNT; start += node->input_counts[kind++])
      node->input_counts[kind] = MAX(node->input_counts[kind], start) - start;
  }
  VECTOR_EACH (edge, edges) {
    SnapshotNode *user = snapshot_node(snapshot, edge->target);
    if (user) user->inputs[edge->index] = edge->source;
  }
  return true;
}

SnapshotNode *snapshot_input(const Snapshot *snapshot, const SnapshotNode *node, EdgeKind kind) {
  uint32_t index = 0;
  for (EdgeKind before = 0; before < kind; before++) index += node->input_counts[before];
  return node->input_counts[kind] ? snapshot_node(snapshot, node->inputs[index]) : NULL;
}

// ---- Turboshaft's blocks and side tables ----

static RecordedBlock scan_block(Scanner *scanner, Arena *arena) {
  RecordedBlock block = {.id = NO_ID, .frequency = NAN};
  VECTOR(int32_t) predecessors = {.arena = arena};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "id"))
      block.id = scan_int(scanner);
    else if (span_is(key, "type"))
      block.loop_header = span_is(scan_string(scanner), "LOOP");
    else if (span_is(key, "deferred"))
      block.deferred = scan_bool(scanner);
    else if (!span_is(key, "predecessors"))
      scan_skip(scanner);
    else
      JSON_ELEMENTS (scanner) VECTOR_PUSH(&predecessors, scan_int(scanner));
  }
  block.predecessors = predecessors.items;
  block.predecessor_count = predecessors.count;
  return block;
}

// Blocks and nodes are written in the same order.
static void fill_blocks(Snapshot *snapshot) {
  int32_t *ids = ARENA_ARRAY(&snapshot->arena, int32_t, snapshot->nodes.count);
  uint32_t next = 0;
  VECTOR_EACH (block, &snapshot->blocks) {
    block->nodes = ids + next;
    for (; next < snapshot->nodes.count && snapshot->nodes.items[next].block == block->id; next++)
      ids[next] = snapshot->nodes.items[next].id, block->node_count++;
    // A block's last operation is the one that leaves it.
    if (block->node_count) snapshot->nodes.items[next - 1].control = true;
  }
}

static void read_side_table(Snapshot *snapshot, const TurboPhase *table, uint32_t *details_used) {
  bool parameters = span_is(table->name, "Properties"), types = span_is(table->name, "Types");
  Scanner target = phase_member(table, "data_target"), data = phase_member(table, "data");
  if (!span_is(scan_string(&target), "operations")) return;
  uint32_t detail = parameters || types ? 0 : ++*details_used;
  if (detail >= SNAPSHOT_DETAILS) return;
  if (detail) snapshot->detail_names[detail] = table->name;
  JSON_ELEMENTS (&data) {
    SnapshotNode *node = NULL;
    Span value = {0};
    JSON_MEMBERS (key, &data) {
      if (span_is(key, "key"))
        node = snapshot_node(snapshot, scan_int(&data));
      else if (span_is(key, "value"))
        value = scan_string(&data);
      else
        scan_skip(&data);
    }
    if (!node) continue;
    *(parameters ? &node->parameters
      : types    ? &node->type
                 : &node->details[detail]) = types ? value : without_brackets(value);
  }
}

// ---- Snapshots ----

static bool read_graph(Snapshot *snapshot, const TurboPhase *phase) {
  Scanner data = phase_member(phase, "data");
  Edges edges = {0};
  JSON_MEMBERS (key, &data) {
    if (span_is(key, "nodes")) {
      JSON_ELEMENTS (&data) VECTOR_PUSH(&snapshot->nodes, scan_node(&data));
    } else if (span_is(key, "edges")) {
      JSON_ELEMENTS (&data) VECTOR_PUSH(&edges, scan_edge(&data));
    } else if (span_is(key, "blocks")) {
      JSON_ELEMENTS (&data) VECTOR_PUSH(&snapshot->blocks, scan_block(&data, &snapshot->arena));
    } else {
      scan_skip(&data);
    }
  }
  bool whole = !data.failed && index_nodes(snapshot) && attach_inputs(snapshot, &edges);
  VECTOR_FREE(&edges);
  return whole;
}

// V8 6 gives a bare offset. One outside the compiled function is in some inlined body.
static void place_old_positions(Snapshot *snapshot, const TurboSource *function) {
  VECTOR_EACH (node, &snapshot->nodes) {
    int64_t within = (int64_t)node->position.offset - function->start;
    if (within >= 0 && (size_t)within <= function->text.length) node->position.inlining = 0;
  }
}

bool snapshot_read(Snapshot *snapshot, const TurboFile *file, const TurboPhase *phase) {
  *snapshot = (Snapshot){.turboshaft = phase->type == PHASE_TURBOSHAFT};
  if (!read_graph(snapshot, phase)) return snapshot_free(snapshot), false;
  if (file->old && !file->builtin) place_old_positions(snapshot, &file->sources.items[0]);
  fill_blocks(snapshot);
  uint32_t details_used = 0;
  const TurboPhase *end = file->phases.items + file->phases.count;
  while (++phase < end && phase->type == PHASE_TURBOSHAFT_TABLE)
    read_side_table(snapshot, phase, &details_used);
  return true;
}

void snapshot_free(Snapshot *snapshot) {
  VECTOR_FREE(&snapshot->nodes);
  VECTOR_FREE(&snapshot->blocks);
  arena_free(&snapshot->arena);
  *snapshot = (Snapshot){0};
}

bool snapshot_is_js_call(const SnapshotNode *node) {
  return span_starts(node->opcode, "JSConstruct") ||
         (span_starts(node->opcode, "JSCall") && !span_is(node->opcode, "JSCallRuntime"));
}

// It follows the number of inputs, except where V8 6 leaves that out.
double snapshot_stated_frequency(const SnapshotNode *node) {
  if (span_after(node->opcode, "Forward").start && !span_after(node->opcode, "AllArgs").start)
    return NAN;
  Span second = span_after(node->parameters, ", ");
  return span_number(second.start ? second : node->parameters);
}
