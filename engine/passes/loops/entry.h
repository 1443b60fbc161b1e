// The way into a loop, where checks can be made on behalf of all its iterations.
#pragma once

#include "ir/graph.h"

// The EffectPhi of the loop that a LoopEntry leads into; NULL if that is gone.
Node *loop_after(const Node *entry);

// What comes round a loop is often known to be a number. Where it is, this checks that the first
// value is one too. The variable can then stay unboxed, and its checks inside the loop go.
void check_first_values(Graph *graph);
