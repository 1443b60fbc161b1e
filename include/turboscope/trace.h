// Reading traces, whether our engine or V8 made them.
//
// A Trace is the catalog: small tables, held in memory and never changed once opened, so threads
// may share it. Each compilation also has a TraceBody, loaded on demand, with its graph edits and
// listings. Replaying a body gives a TraceGraph as it was at any moment.
//
// What a trace does not tell is NO_ID (-1), NAN or NULL. Strings are valid UTF-8.
#pragma once

#include "turboscope/recorder.h"

#define TRACE_LIST(Type)                                                                           \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count;                                                                                \
  }

// `item` points at each element in turn.
#define TRACE_EACH(item, list)                                                                     \
  for (const __typeof__(*(list).items) *item = (list).items;                                       \
       item && item < (list).items + (list).count; item++)

// ---- The catalog. Each list is in the order of its ids. ----

typedef struct {
  int32_t offset;
  uint32_t byte; // in the source's text
} TraceLine;

typedef struct {
  int32_t id;
  const char *name, *text;
  // NO_ID for a whole script. V8 gives only a function's text, which begins at this offset.
  int32_t fragment_start;
  int32_t end;                 // the offset after the text
  TRACE_LIST(TraceLine) lines; // followed by one more entry, for the end
} TraceSource;

typedef struct {
  int32_t id, source;
  const char *name;
  int32_t start, end, bytecode_size;
  int64_t invocations;
  const char *not_optimized;
} TraceFunction;

typedef struct {
  int32_t compilation, index;
  const char *name;
  PassKind kind;
  double milliseconds;
} TracePass;

typedef struct {
  int32_t compilation, id, function, site;
} TraceInlining;

typedef struct {
  int32_t compilation, site, index, function;
  const char *name;
  int32_t size;
  int64_t count;
} TraceTarget;

// The fields are those of RecordedCall and RecordedMeasurement.
typedef struct {
  int32_t compilation, id, node;
  RecordedPosition position;
  int32_t bytecode_offset;
  bool construct;
  int64_t call_count, invocation_count;
  double frequency;
  Verdict verdict;
  bool inferred; // the verdict was worked out from V8's log and limits, not stated
  const char *detail;
  int32_t order, size, budget_used, budget;
  double limit;
  int64_t measured_calls, measured_invocations;
  TRACE_LIST(TraceTarget) targets;
} TraceCall;

typedef struct {
  int32_t compilation, node;
  RecordedPosition position;
  const char *what;
  bool removed;
  const char *reason;
} TraceAllocation;

typedef struct {
  int32_t id, function, osr_offset;
  const char *trigger;
  const char *tier;           // "optimized"; for V8 "turbofan" or "maglev"
  double start, milliseconds; // start: milliseconds since the program began
  int32_t code_size;
  const char *failure;
  const char *file, *damage; // the V8 file that it came from, and what was lost of it
  TRACE_LIST(TracePass) passes;
  TRACE_LIST(TraceInlining) inlinings;
  TRACE_LIST(TraceCall) calls;
  TRACE_LIST(TraceAllocation) allocations;
} TraceCompilation;

typedef struct {
  int32_t id, compilation;
  RecordedDeoptKind kind;
  const char *reason;
  int32_t node;
  RecordedPosition position;
  int32_t source; // of the offset, where V8's log tells that and not the inlining
  int32_t bytecode_offset;
  const char *expected, *actual;
  double time;
} TraceDeopt;

typedef struct {
  int32_t function, slot, offset;
  const char *kind, *name;
  bool megamorphic;
  const char *shapes; // one on each line
} TracePolymorphism;

typedef struct {
  const char *topic, *name, *text;
} TraceFact;

typedef struct Trace {
  TRACE_LIST(TraceSource) sources;
  TRACE_LIST(TraceFunction) functions;
  TRACE_LIST(TraceCompilation) compilations;
  TRACE_LIST(TraceDeopt) deopts;
  TRACE_LIST(TracePolymorphism) polymorphisms;
  TRACE_LIST(TraceFact) facts;
  struct TraceStorage *storage;
} Trace;

// Opens a .tscope file. On failure returns NULL and sets `error` to a malloc'ed sentence.
Trace *trace_open(const char *path, char **error);
// The same, but only its facts are read, which is quick.
Trace *trace_open_facts(const char *path, char **error);
void trace_close(Trace *trace);

// Topics: "trace" (producer, state, error, ...), "pass", "rule" and "operator" (a sentence of
// help for each name), "damage" (by file name). docs/trace-format.md lists them all.
const char *trace_fact(const Trace *trace, const char *topic, const char *name);

// These return NULL for an id that the trace lacks.
const TraceSource *trace_source(const Trace *trace, int32_t id);
const TraceFunction *trace_function(const Trace *trace, int32_t id);
const TraceCompilation *trace_compilation(const Trace *trace, int32_t id);
const TraceInlining *trace_inlining(const TraceCompilation *compilation, int32_t id);
const TraceCall *trace_call(const TraceCompilation *compilation, int32_t site);

// The id of the function whose body an inlining is. Inlining 0 is the compiled function.
int32_t trace_inlined_function(const TraceCompilation *compilation, int32_t inlining);
// "(anonymous)" for a function without a name, "(unknown)" for one that the trace lacks.
const char *trace_function_name(const Trace *trace, int32_t function);
const char *trace_verdict_code(Verdict verdict);

typedef struct {
  int32_t function, source, offset;
  const char *file;
  int32_t line, column; // from 1; columns count UTF-16 code units
} TraceLocation;

TraceLocation trace_locate(const Trace *trace, int32_t function, int32_t offset);
TraceLocation trace_locate_position(const Trace *trace, const TraceCompilation *compilation,
                                    RecordedPosition position);

// ---- A compilation's body ----

typedef struct {
  const char *rule; // NULL for edits that no rule claimed
  int32_t node;
  uint32_t edits_start, edits_end; // in the body's bytes
} TraceStep;

typedef struct {
  PassKind kind;
  TRACE_LIST(TraceStep) steps;
  // A PASS_SCHEDULE has blocks, and so has a PASS_GRAPH of V8's Turboshaft.
  TRACE_LIST(RecordedBlock) blocks;
  TRACE_LIST(RecordedInstruction) instructions;
  TRACE_LIST(RecordedLiveRange) live_ranges;
  TRACE_LIST(RecordedCodeLine) code;
  const char *text;
  // Turboshaft numbers its nodes afresh in every pass. Only `origin` then links a node to the
  // graph before.
  bool renumbered;
} TracePassBody;

typedef struct TraceBody {
  TRACE_LIST(TracePassBody) passes; // as many as the compilation has
  TRACE_LIST(RecordedBytecode) bytecode;
  uint32_t node_limit; // every node id is below this
  struct TraceBodyStorage *storage;
} TraceBody;

// Never changed once loaded. On failure returns NULL and sets `error` as trace_open does.
TraceBody *trace_body_load(const Trace *trace, const TraceCompilation *compilation, char **error);
void trace_body_free(TraceBody *body);

// ---- Replay ----

typedef struct {
  int32_t id;
  const char *opcode;     // NULL when no node has this id at this moment
  const char *parameters; // between the brackets; may be NULL, as may the next two
  const char *type;
  const char *details; // what else V8 says of it
  bool control;        // Start, Branch, Merge, Return and the like; not a call
  bool live;           // End reaches it, or the graph has no End

  // In EdgeKind order. An input may be NO_ID or name a node that is gone: use trace_node.
  int32_t *inputs;
  uint32_t input_count, input_counts[EDGE_KIND_COUNT];

  double frequency; // NAN unless it is, or came from, a call
  int32_t site;     // for trace_call
  RecordedPosition position;
  int32_t bytecode_offset;
  int32_t block; // NO_ID unless the pass has blocks

  int32_t origin;          // the node that it was made from
  const char *origin_rule; // the rule that made it
  int32_t added_in_pass;
  int32_t replaced_by;
} TraceNode;

// Its strings belong to the body, which must outlive it.
typedef struct TraceGraph {
  TraceNode *nodes; // indexed by id
  uint32_t node_limit;
  uint32_t live_count;
  const RecordedBlock *blocks; // of this pass, if it has any
  uint32_t block_count;
  const TraceBody *body;
  int32_t pass, step; // the moment that it shows
  struct Arena *arena;
} TraceGraph;

enum { TRACE_ALL_STEPS = INT32_MAX };

// The graph after the first `steps` steps of a pass: 0 gives the graph before it. A pass that
// is not of the graph's own, such as PASS_CODE, shows the last graph and blocks before it.
TraceGraph *trace_replay(const TraceBody *body, int32_t pass, int32_t steps);
// Moves a graph to a later moment, at the cost of the edits between.
void trace_graph_advance(TraceGraph *graph, int32_t pass, int32_t steps);
void trace_graph_free(TraceGraph *graph);

static inline const TraceNode *trace_node(const TraceGraph *graph, int32_t id) {
  return (uint32_t)id < graph->node_limit && graph->nodes[id].opcode ? &graph->nodes[id] : NULL;
}

static inline EdgeKind trace_input_kind(const TraceNode *node, uint32_t index) {
  EdgeKind kind = EDGE_VALUE;
  while (kind < EDGE_CONTROL && index >= node->input_counts[kind])
    index -= node->input_counts[kind++];
  return kind;
}

// "value", "context", "frame-state", "effect" or "control".
const char *trace_edge_name(EdgeKind kind);

// Whether the operator, the inputs and the type are the same.
bool trace_node_equal(const TraceNode *a, const TraceNode *b);
