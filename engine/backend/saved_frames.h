// Turns FrameState nodes into the SavedFrames of machine code, and into uses for the allocator.
#pragma once

#include "backend/live_range.h"
#include "backend/machine_code.h"
#include "backend/node_values.h"

typedef struct {
  StateUse use;
  SavedFrame *frame;
} SavedState;

typedef struct {
  SavedValue *saved;
  VirtualId value;
} UnplacedValue;

typedef struct {
  Graph *graph;
  Arena *lasting; // the code's
  NodeValues *values;
  void **by_node; // a FrameState's SavedState, any other node's SavedValue
  VECTOR(UnplacedValue) unplaced;
  // The actual arguments, if the function reads them.
  VirtualId argument_count, argument_vector;
} FrameSaver;

SavedState *frame_saver_state(FrameSaver *saver, Node *node);
// Once registers are allocated: tells each saved value where it is kept.
void frame_saver_place_values(FrameSaver *saver, const Lifetimes *lifetimes);
