// One graph as V8 wrote it, sea of nodes or Turboshaft. Its strings are spans of the file.
#pragma once

#include "import/turbo_file.h"

enum { SNAPSHOT_DETAILS = 4 };

typedef struct {
  int32_t id;
  Span opcode, parameters, type, reducer;
  Span details[SNAPSHOT_DETAILS]; // the operator's flags, or a value from each side table
  bool live, control;
  RecordedPosition position;
  int32_t bytecode_offset, origin, block;
  int32_t *inputs;
  uint32_t input_count, input_counts[EDGE_KIND_COUNT];
  // Not from the file: what graph_edits.c has followed from earlier graphs.
  double frequency;
  int32_t site;
} SnapshotNode;

typedef struct {
  Arena arena;
  bool turboshaft;
  VECTOR(SnapshotNode) nodes; // in the file's order
  VECTOR(RecordedBlock) blocks;
  Span detail_names[SNAPSHOT_DETAILS];
  uint32_t *slots; // by id: one more than the index in `nodes`, or 0
  uint32_t id_limit;
} Snapshot;

// Reads a graph phase and the side tables after it. If it is damaged, returns false and leaves the
// snapshot empty.
bool snapshot_read(Snapshot *snapshot, const TurboFile *file, const TurboPhase *phase);
void snapshot_free(Snapshot *snapshot);

static inline SnapshotNode *snapshot_node(const Snapshot *snapshot, int32_t id) {
  if ((uint32_t)id >= snapshot->id_limit || !snapshot->slots[id]) return NULL;
  return &snapshot->nodes.items[snapshot->slots[id] - 1];
}

// The first input of a kind, or NULL.
SnapshotNode *snapshot_input(const Snapshot *snapshot, const SnapshotNode *node, EdgeKind kind);

// JSCall, JSConstruct and their variants.
bool snapshot_is_js_call(const SnapshotNode *node);
// The frequency in such a node's parameters, or NAN.
double snapshot_stated_frequency(const SnapshotNode *node);
