// Replaces calls by the bodies of their callees. The heuristic says which.
#pragma once

#include "passes/inlining/targets.h"

// A clause such as "it is a generator", or NULL if the target can be inlined at this call.
const char *inlining_obstacle(const Graph *graph, Node *call, const Target *target);

// Inlines target i if bit i of `chosen` is set. Other callees reach one remaining call, which is
// returned, or deoptimize if none is expected.
Node *inline_call(Graph *graph, Node *call, const Targets *targets, uint32_t chosen);
