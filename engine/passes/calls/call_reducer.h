// Replaces calls of built-ins by operators, and calls through call, apply and bind by direct ones.
#pragma once

#include "ir/reducer.h"

Reducer call_reducer(void);
// For a JSCallWithSpread or JSConstructWithSpread that inlining has left.
Node *lower_spread_call(Reducer *self, Node *node);
