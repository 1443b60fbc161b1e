// What a FrameState node says about the frames to rebuild on deoptimization.
//
// A node has at most one frame state: the registers that are live *before* its bytecode. A failed
// check resumes there and repeats the bytecode (eager deoptimization). A call that finds the code
// invalid when it returns resumes *after* the bytecode, with the call's result as the bytecode's
// own, or with its exception (lazy deoptimization). Outer frames always resume in that way.
// So whatever MAY_CALL must be the last thing that its bytecode does, and must yield its result.
#pragma once

#include "interpreter/resume.h"
#include "ir/graph.h"

typedef enum {
  // The inputs are registers of a function: input i is the one with the operand `registers[i]`.
  // The closure is always among them. Those left out are dead.
  FRAME_STATE_INTERPRETED,
  // The rest of an operation that was inlined around a call, such as `new`, a setter or forEach.
  // Resuming it calls `continuation` with the inputs and the result of the frame inside it.
  FRAME_STATE_CONTINUATION,
} FrameStateKind;

// The operand that stands for the accumulator in `registers`.
enum { FRAME_STATE_ACCUMULATOR = INT32_MAX };

typedef struct {
  FrameStateKind kind;
  uint32_t inlining_id;
  SharedFunction *shared;
  uint32_t bytecode_offset;
  // Passed to an inlined function. The outermost frame has those of the optimized frame.
  uint32_t argument_count;
  const int32_t *registers;
  const bool *live_after; // for each input; NULL if all are
  Continuation *continuation;
  const char *name; // of the continuation
} FrameStateInfo;

static inline const FrameStateInfo *frame_state_info(const Node *state) {
  return state->param.pointer;
}

// The state without the registers that its bytecode uses up. A call that has no eager check left
// should take this one, so that its arguments need not outlive it.
Node *frame_state_after(Graph *graph, Node *state);

Node *frame_state_continuation(Graph *graph, const char *name, Continuation *continuation,
                               Node *outer, uint32_t count, Node *const *inputs);
