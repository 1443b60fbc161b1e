// What a step touches, for readers that follow a pass rewrite by rewrite.
#pragma once

#include "base/text.h"
#include "turboscope/trace.h"

typedef enum { TOUCH_ADDED, TOUCH_REMOVED, TOUCH_CHANGED } Touch;

// Calls `visit` for each edit that adds, removes or replaces a node, or that sets its operator,
// an input or its type.
void trace_step_touches(const TraceBody *body, const TraceStep *step,
                        void (*visit)(void *context, int32_t node, Touch touch), void *context);

// A graph of the same moment, which later advances of the original leave alone.
TraceGraph *trace_graph_copy(const TraceGraph *graph);

// Appends "Opcode[parameters]".
void trace_node_label(Text *out, const TraceNode *node);
