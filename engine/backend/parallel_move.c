// A move is made once nothing else reads its destination. What then remains are cycles.
#include "backend/parallel_move.h"

typedef struct {
  Location to, from;
  uint32_t readers; // moves still to be made that read `to`
  int32_t writer;   // the move that overwrites `from`, or -1
  bool done;
} PendingMove;

// Makes the move, then each one that was waiting only for it.
static void emit_chain(PendingMove *moves, int32_t index, const MoveEmitter *emitter) {
  while (index >= 0 && !moves[index].done && moves[index].readers == 0) {
    PendingMove *move = &moves[index];
    emitter->emit(emitter->context, move->to, move->from);
    move->done = true;
    index = move->writer;
    if (index >= 0) moves[index].readers--;
  }
}

static void break_cycle(PendingMove *moves, int32_t index, const MoveEmitter *emitter) {
  PendingMove *move = &moves[index];
  int32_t writer = move->writer;
  emitter->emit(emitter->context, emitter->scratch, move->from);
  move->from = emitter->scratch;
  move->writer = -1;
  moves[writer].readers--;
  emit_chain(moves, writer, emitter);
}

static void link_moves(PendingMove *moves, int32_t count) {
  for (int32_t reader = 0; reader < count; reader++)
    for (int32_t writer = 0; writer < count && moves[reader].writer < 0; writer++)
      if (location_equal(moves[reader].from, moves[writer].to)) {
        moves[reader].writer = writer;
        moves[writer].readers++;
      }
}

void parallel_move_resolve(const Move *moves, const MoveEmitter *emitter) {
  int32_t capacity = 1, count = 0;
  for (const Move *move = moves; move; move = move->next) capacity++;
  PendingMove pending[capacity];
  for (const Move *move = moves; move; move = move->next)
    if (move->from.kind != LOCATION_CONSTANT && !location_equal(move->to, move->from))
      pending[count++] = (PendingMove){.to = move->to, .from = move->from, .writer = -1};
  link_moves(pending, count);
  for (int32_t i = 0; i < count; i++) emit_chain(pending, i, emitter);
  for (int32_t i = 0; i < count; i++)
    if (!pending[i].done) break_cycle(pending, i, emitter);
  for (const Move *move = moves; move; move = move->next)
    if (move->from.kind == LOCATION_CONSTANT) emitter->emit(emitter->context, move->to, move->from);
}
