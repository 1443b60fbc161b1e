// What Function.prototype.bind makes: a native with FUNCTION_BOUND, and these in its context.
#pragma once

enum {
  BOUND_TARGET,
  BOUND_THIS,
  BOUND_ARGUMENTS, // a ValueArray of just their number
  BOUND_SLOT_COUNT,
};
