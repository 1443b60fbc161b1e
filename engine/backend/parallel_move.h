// Orders moves that are meant to happen at once.
#pragma once

#include "backend/sequence.h"

typedef struct {
  void (*emit)(void *context, Location to, Location from);
  void *context;
  // Breaks cycles. Only moves of constants, which come last, may overwrite it.
  Location scratch;
} MoveEmitter;

// No two moves may have the same destination. The list is left as it was.
void parallel_move_resolve(const Move *moves, const MoveEmitter *emitter);
