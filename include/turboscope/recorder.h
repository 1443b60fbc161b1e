// The events that the engine reports while it runs. The engine writes
//
//   RECORD(node_type, node->id, type_text(type));
//
// which evaluates no argument unless someone listens. Reporting must never change a decision.
//
// Strings are UTF-8 and, like arrays, need only live for the call; the exceptions are marked
// "static". Offsets into source text count UTF-16 code units from the start of the source.
// What is not known is NO_ID (-1), NAN or NULL. The engine numbers sources, functions and
// compilations from 0, and reports each before anything that refers to it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NO_ID = -1 };

// ---- The program ----

typedef struct {
  int32_t id;
  const char *name; // the path as the user gave it or as it was resolved, or "<eval>"
  const char *text;
  size_t length;
} RecordedSource;

// May be reported again with newer counts, and should be when the program ends.
typedef struct {
  int32_t id, source;
  const char *name; // "" when it has none
  int32_t start, end;
  int32_t bytecode_size;
  int64_t invocations;       // of unoptimized code
  const char *not_optimized; // why it can never be optimized, or NULL
} RecordedFunction;

// A property access or call that met several shapes or targets. A later report for the same
// function and slot replaces an earlier one.
typedef struct {
  int32_t function, slot, offset;
  const char *kind; // "load", "store", "keyed-load", "keyed-store" or "call"
  const char *name; // of the property, or NULL
  bool megamorphic;
  const char *const *shapes; // in words, such as "{x, y}"; for a call, the targets' names
  uint32_t shape_count;
} RecordedPolymorphism;

// ---- A compilation: all of these come between compilation_begin and compilation_end ----

typedef struct {
  int32_t id, function;
  int32_t osr_offset;  // the loop's bytecode offset for on-stack replacement, else NO_ID
  const char *trigger; // why now, in a few words: "hot", "hot loop", "requested"
} RecordedCompilation;

// Inlining 0 is the function being compiled, and is not reported as an inlining.
typedef struct {
  int32_t inlining, offset;
} RecordedPosition;

typedef struct {
  int32_t id; // from 1
  int32_t function;
  int32_t site; // the RecordedCall that this body replaces; it may be reported later
} RecordedInlining;

// One line of the bytecode of the compiled function or of an inlined one, in order, once for each
// function in a compilation. Lines of the constant pool follow, with NO_ID as `offset`.
typedef struct {
  int32_t function, offset, source_offset;
  const char *text;     // "LdaNamedProperty a0, [0], [2]"
  const char *feedback; // the slot as the compiler saw it, "monomorphic {x, y}", or NULL
} RecordedBytecode;

// X(name, code). After each, what RecordedCall's `limit` or `detail` then holds.
#define VERDICTS(X)                                                                                \
  X(INLINED, "inlined")               /* detail: "small", "forced" or NULL */                      \
  X(OVER_BUDGET, "over-budget")       /* limit: the budget that applied */                         \
  X(TOO_LARGE, "too-large")           /* limit: the largest callee */                              \
  X(TOO_COLD, "too-cold")             /* limit: the lowest frequency */                            \
  X(TOO_DEEP, "too-deep")             /* limit: the greatest depth */                              \
  X(RECURSIVE, "recursive")           /* the callee is on the inlining path */                     \
  X(MEGAMORPHIC, "megamorphic")       /* limit: the most targets */                                \
  X(NEVER_EXECUTED, "never-executed") /* the call count is 0 */                                    \
  X(UNKNOWN_TARGET, "unknown-target") /* neither the graph nor feedback names the callee */        \
  X(BUILTIN, "builtin")               /* a native function, left as a call */                      \
  X(REDUCED, "reduced")               /* a native function, replaced by operators */               \
  X(NOT_INLINABLE, "not-inlinable")   /* detail: a clause such as "it is a generator" */           \
  X(FORBIDDEN, "forbidden")           /* detail: the option, such as "--never-inline" */           \
  X(UNREACHABLE, "unreachable")       /* removed as dead code before its turn */                   \
  X(UNKNOWN, "unknown")               /* only in imported traces */

typedef enum {
#define VERDICT_ENUM(name, code) VERDICT_##name,
  VERDICTS(VERDICT_ENUM)
#undef VERDICT_ENUM
} Verdict;

typedef struct {
  int32_t function; // NO_ID for a native function
  const char *name;
  int32_t size;  // of its bytecode
  int64_t count; // calls that went to this target
} RecordedTarget;

// Every call site of the compiled function and of each inlined body, with its final verdict.
// A later report with the same id replaces an earlier one.
typedef struct {
  int32_t id;   // from 0 in each compilation
  int32_t node; // NO_ID when none was built
  RecordedPosition position;
  int32_t bytecode_offset;
  bool construct;
  int64_t call_count, invocation_count;
  double frequency;
  const RecordedTarget *targets;
  uint32_t target_count;
  Verdict verdict;
  const char *detail;
  int32_t order;       // 0 for the first call inlined, and so on; NO_ID if it was not
  int32_t size;        // the bytes that inlining it costs, or would: the figure that was compared
  int32_t budget_used; // bytes spent before this decision; NO_ID if it was never a candidate
  int32_t budget;      // the cumulative budget
  double limit;
} RecordedCall;

typedef struct {
  int32_t node;
  RecordedPosition position;
  const char *what; // "object {x, y}", "array", "closure", "context"
  bool removed;
  const char *reason; // why it was kept, as a clause: "it is passed to a call"
} RecordedAllocation;

typedef enum { PASS_GRAPH, PASS_SCHEDULE, PASS_SEQUENCE, PASS_CODE, PASS_TEXT } PassKind;

typedef struct {
  const char *opcode;     // static: "JSCall"
  const char *parameters; // what goes between the brackets of "Int32Constant[7]", or NULL
  const char *help;       // static: one sentence, or NULL
  bool control;           // Start, Branch, Merge, Return and the like; not a call
} RecordedOperator;

// A node's inputs come in this order.
typedef enum {
  EDGE_VALUE,
  EDGE_CONTEXT,
  EDGE_FRAME_STATE,
  EDGE_EFFECT,
  EDGE_CONTROL,
  EDGE_KIND_COUNT
} EdgeKind;

typedef struct {
  const int32_t *nodes; // NO_ID for an input that is not set
  uint32_t counts[EDGE_KIND_COUNT];
} RecordedInputs;

// In a PASS_SCHEDULE, in the order of the code.
typedef struct {
  int32_t id;
  const int32_t *predecessors;
  uint32_t predecessor_count;
  const int32_t *nodes; // in order, the block's first and last control nodes included
  uint32_t node_count;
  bool loop_header, deferred;
  double frequency;
} RecordedBlock;

// In a PASS_SEQUENCE, in order. The first has index 0.
typedef struct {
  int32_t block, node;
  const char *text;  // "v7(rax) = X64Add32 v3(rax), #1"
  const char *moves; // those made before it, "rbx = [stack 2]; rax = rcx", or NULL
} RecordedInstruction;

// In a PASS_SEQUENCE: one piece of a value's life, in one place. Positions count instructions:
// 7.0 is the start of instruction 7 (with its moves), 7.5 its middle.
typedef struct {
  int32_t value;        // the virtual register; NO_ID where a fixed register is blocked
  int32_t node;         // that defines it
  const char *location; // "rax", "xmm1", "stack 3"; NULL before allocation
  const double *bounds; // start, end, start, end, ...
  uint32_t bound_count;
  const double *uses;
  uint32_t use_count;
} RecordedLiveRange;

// In a PASS_CODE, in order from the start of the code: the x86-64 instructions of one node.
typedef struct {
  int32_t block, node;
  const uint8_t *bytes;
  uint32_t size;
  const char *comment; // of the first, or NULL
} RecordedMachineCode;

// One instruction of a PASS_CODE, as a trace gives it back.
typedef struct {
  int32_t offset, block, node;
  const char *text;    // "add eax, 1"
  const char *comment; // "deoptimize: wrong shape", or NULL
} RecordedCodeLine;

// ---- Optimized code at work ----

typedef enum {
  DEOPT_EAGER,      // a guard failed
  DEOPT_SOFT,       // code that had never run was reached
  DEOPT_LAZY,       // a frame returned into code that was no longer valid
  DEOPT_INVALIDATED // something that the code relied on changed; it has no node or position
} RecordedDeoptKind;

typedef struct {
  int32_t compilation;
  RecordedDeoptKind kind;
  const char *reason; // a few words, as V8's where it has them: "wrong map", "not a Smi"
  int32_t node;       // the guard
  RecordedPosition position;
  int32_t bytecode_offset;
  const char *expected, *actual; // in words: "{x, y}" and "{y, x}"; "a small integer" and "1.5"
} RecordedDeopt;

// With --measure, when the program ends: how often a site really ran along its inlining path, in
// how many invocations of the compiled function.
typedef struct {
  int32_t compilation, site;
  int64_t calls, invocations;
} RecordedMeasurement;

typedef struct Recorder {
  void (*source)(const RecordedSource *source);
  void (*function)(const RecordedFunction *function);
  void (*polymorphism)(const RecordedPolymorphism *site);

  // Compilations do not nest. The recorder takes the times.
  void (*compilation_begin)(const RecordedCompilation *compilation);
  void (*compilation_end)(int32_t code_size, const char *failure); // NULL on success
  void (*inlining)(const RecordedInlining *inlining);
  void (*bytecode)(const RecordedBytecode *line);
  void (*call)(const RecordedCall *call);
  void (*allocation)(const RecordedAllocation *allocation);

  // Passes do not nest. Edits come inside a PASS_GRAPH or PASS_SCHEDULE. `help` is static.
  void (*pass_begin)(const char *name, PassKind kind, const char *help);
  void (*pass_end)(void);
  // Closes a step: `rule`, applied to `node`, made the edits since the last step. Those nodes that
  // it added have `node` as their origin. Both strings are static. Without edits it does nothing.
  void (*step)(const char *rule, const char *help, int32_t node);

  // Node ids are small, and never reused in a compilation. Nodes that End no longer reaches need
  // not be removed: readers see them as dead.
  void (*node_add)(int32_t node, const RecordedOperator *op, const RecordedInputs *inputs);
  void (*node_remove)(int32_t node);
  void (*node_operator)(int32_t node, const RecordedOperator *op);
  void (*node_inputs)(int32_t node, const RecordedInputs *inputs);
  void (*node_input)(int32_t node, uint32_t index, int32_t input);
  void (*node_type)(int32_t node, const char *type);
  void (*node_position)(int32_t node, RecordedPosition position, int32_t bytecode_offset);
  // Makes the node a call of that RecordedCall. Both stay with it when its operator changes.
  void (*node_frequency)(int32_t node, double frequency, int32_t site);
  // For the node's history only: each use that moves is still reported by node_input.
  void (*node_replaced)(int32_t node, int32_t replacement);

  void (*block)(const RecordedBlock *block);
  void (*instruction)(const RecordedInstruction *instruction);
  void (*live_range)(const RecordedLiveRange *range);
  void (*machine_code)(const RecordedMachineCode *code);

  void (*deopt)(const RecordedDeopt *deopt);
  void (*measurement)(const RecordedMeasurement *measurement);
} Recorder;

// NULL when nobody listens. Set it before the first script is compiled. Every member must be set.
extern const Recorder *recorder;

#define RECORDING __builtin_expect(recorder != NULL, 0)
#define RECORD(event, ...) (RECORDING ? recorder->event(__VA_ARGS__) : (void)0)
