// Compares each graph with the one before it, and follows calls through lowering.
#include "import/graph_edits.h"

#include <math.h>

StringNumber body_span(BodyWriter *writer, Span span) {
  if (!span.length) return 0;
  if (!memchr(span.start, '\\', span.length))
    return body_string_of_length(writer, span.start, span.length);
  Text text = {0};
  span_unescape(span, &text);
  StringNumber number = body_string_of_length(writer, text.chars, text.length);
  text_free(&text);
  return number;
}

// ---- Frequencies ----

static bool same_position(RecordedPosition a, RecordedPosition b) {
  return a.inlining == b.inlining && a.offset == b.offset;
}

static bool is_lowered_call(const SnapshotNode *node) {
  return span_is(node->opcode, "Call") || span_is(node->opcode, "TailCall");
}

// Turboshaft names the DidntThrow after a call as the origin of both.
static bool carries_frequency(const SnapshotNode *node) {
  return is_lowered_call(node) || span_is(node->opcode, "DidntThrow");
}

static bool was_call(const SnapshotNode *node) {
  return node && (node->site != NO_ID || !isnan(node->frequency));
}

// A copy of a call, as loop peeling makes, belongs to the site of its original.
static int32_t find_site(const TraceCompilation *compilation, const SnapshotNode *node) {
  int32_t site = NO_ID;
  TRACE_EACH (call, compilation->calls) {
    if (call->node == node->id) return call->id;
    bool same_inlining =
        node->position.inlining == NO_ID || node->position.inlining == call->position.inlining;
    bool same_frequency = call->frequency == node->frequency || isnan(node->frequency);
    if (site == NO_ID && call->position.offset == node->position.offset && same_inlining &&
        same_frequency)
      site = call->id;
  }
  return site;
}

typedef VECTOR(const SnapshotNode *) NodeList;

static const SnapshotNode *find_forerunner(const Snapshot *before, const NodeList *calls,
                                           const SnapshotNode *node, bool renumbered) {
  const SnapshotNode *same = renumbered ? NULL : snapshot_node(before, node->id);
  if (same) return same;
  // An origin may be of a graph that V8 did not print, so the position has to agree.
  const SnapshotNode *origin = snapshot_node(before, node->origin);
  if (origin && same_position(origin->position, node->position)) return origin;
  VECTOR_EACH (call, calls) {
    if (node->position.offset != NO_ID && same_position((*call)->position, node->position) &&
        span_equal((*call)->parameters, node->parameters))
      return *call;
  }
  return NULL;
}

static void follow_calls(const Snapshot *before, Snapshot *after, bool renumbered,
                         const TraceCompilation *compilation) {
  NodeList calls = {0};
  VECTOR_EACH (node, &before->nodes) {
    if (was_call(node)) VECTOR_PUSH(&calls, node);
  }
  VECTOR_EACH (node, &after->nodes) {
    if (snapshot_is_js_call(node)) {
      node->frequency = snapshot_stated_frequency(node);
      const SnapshotNode *same = snapshot_node(before, node->id);
      node->site = was_call(same) ? same->site : find_site(compilation, node);
    } else if (carries_frequency(node)) {
      const SnapshotNode *forerunner = find_forerunner(before, &calls, node, renumbered);
      if (forerunner) node->frequency = forerunner->frequency, node->site = forerunner->site;
    }
  }
  VECTOR_FREE(&calls);
}

// ---- Edits ----

static bool same_inputs(const SnapshotNode *a, const SnapshotNode *b) {
  return memcmp(a->input_counts, b->input_counts, sizeof a->input_counts) == 0 &&
         (!a->input_count || memcmp(a->inputs, b->inputs, a->input_count * sizeof(int32_t)) == 0);
}

static bool same_details(const SnapshotNode *a, const SnapshotNode *b) {
  for (int i = 0; i < SNAPSHOT_DETAILS; i++)
    if (!span_equal(a->details[i], b->details[i])) return false;
  return true;
}

static void write_details(BodyWriter *writer, const Snapshot *graph, const SnapshotNode *node,
                          Text *details) {
  text_clear(details);
  for (int i = 0; i < SNAPSHOT_DETAILS; i++) {
    if (!node->details[i].length) continue;
    if (details->length) text_add(details, "; ");
    text_append(details, graph->detail_names[i].start, graph->detail_names[i].length);
    if (graph->detail_names[i].length) text_add(details, ": ");
    text_append(details, node->details[i].start, node->details[i].length);
  }
  body_node_details(writer, node->id, body_span(writer, (Span){details->chars, details->length}));
}

static void write_shape(BodyWriter *writer, const SnapshotNode *old, const SnapshotNode *node) {
  RecordedInputs inputs = {.nodes = node->inputs};
  memcpy(inputs.counts, node->input_counts, sizeof inputs.counts);
  if (!old || !span_equal(old->opcode, node->opcode) ||
      !span_equal(old->parameters, node->parameters)) {
    BodyOperator op = {body_span(writer, node->opcode), body_span(writer, node->parameters),
                       node->control};
    if (!old) return body_node_add(writer, node->id, op, &inputs);
    body_node_operator(writer, node->id, op);
  }
  if (!same_inputs(old, node)) body_node_inputs(writer, node->id, &inputs);
}

static void write_notes(BodyWriter *writer, const SnapshotNode *old, const SnapshotNode *node) {
  if (!span_equal(old->type, node->type))
    body_node_type(writer, node->id, body_span(writer, node->type));
  if (!same_position(old->position, node->position) ||
      old->bytecode_offset != node->bytecode_offset)
    body_node_position(writer, node->id, node->position, node->bytecode_offset);
  if (old->origin != node->origin || !span_equal(old->reducer, node->reducer))
    body_node_origin(writer, node->id, node->origin, body_span(writer, node->reducer));
  bool same_frequency = isnan(old->frequency) ? isnan(node->frequency) //
                                              : old->frequency == node->frequency;
  if ((old->site != node->site || !same_frequency) && !span_is(node->opcode, "DidntThrow"))
    body_node_frequency(writer, node->id, node->frequency, node->site);
}

// A few of Turboshaft's phases work in place.
static bool is_renumbered(const Snapshot *before, const Snapshot *after) {
  if (!after->turboshaft) return false;
  if (!before->turboshaft || before->nodes.count != after->nodes.count) return true;
  VECTOR_EACH (node, &after->nodes) {
    const SnapshotNode *old = snapshot_node(before, node->id);
    if (!old || !span_equal(old->opcode, node->opcode)) return true;
  }
  return false;
}

void graph_edits_write(BodyWriter *writer, const Snapshot *before, Snapshot *after,
                       const TraceCompilation *compilation) {
  static const SnapshotNode blank = {.position = {NO_ID, NO_ID},
                                     .bytecode_offset = NO_ID,
                                     .origin = NO_ID,
                                     .frequency = NAN,
                                     .site = NO_ID};
  bool renumbered = is_renumbered(before, after);
  follow_calls(before, after, renumbered, compilation);
  body_begin_pass(writer, PASS_GRAPH, renumbered);
  for (int32_t id = 0; (uint32_t)id < before->id_limit; id++)
    if (snapshot_node(before, id) && !snapshot_node(after, id)) body_node_remove(writer, id);
  Text details = {0};
  for (int32_t id = 0; (uint32_t)id < after->id_limit; id++) {
    const SnapshotNode *node = snapshot_node(after, id);
    if (!node) continue;
    const SnapshotNode *old = renumbered ? NULL : snapshot_node(before, id);
    write_shape(writer, old, node);
    write_notes(writer, old ? old : &blank, node);
    if (!same_details(old ? old : &blank, node)) write_details(writer, after, node, &details);
  }
  text_free(&details);
  body_end_step(writer, 0, NO_ID);
  VECTOR_EACH (block, &after->blocks) body_add_listing(writer, LISTING_BLOCK, block);
}
