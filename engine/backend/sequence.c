// Construction of instruction sequences.
#include "backend/sequence.h"

void sequence_init(Sequence *sequence, Arena *arena, BlockList blocks) {
  *sequence = (Sequence){
      .arena = arena, .virtuals.arena = arena, .instructions.arena = arena, .blocks = blocks};
  sequence_new_constant(sequence, NULL, 0); // takes the id that means none
}

VirtualId sequence_new_virtual(Sequence *sequence, struct Node *node, bool is_float) {
  VECTOR_PUSH(&sequence->virtuals,
              (Virtual){.node = node, .preferred = NO_HINT, .is_float = is_float});
  return sequence->virtuals.count - 1;
}

VirtualId sequence_new_constant(Sequence *sequence, struct Node *node, uint64_t bits) {
  VECTOR_PUSH(&sequence->virtuals, (Virtual){.node = node, .bits = bits, .is_constant = true});
  return sequence->virtuals.count - 1;
}
