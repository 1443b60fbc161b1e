// Construction of instruction sequences.
#include "backend/sequence.h"

void sequence_init(Sequence *sequence, Arena *arena, uint32_t block_count) {
  *sequence = (Sequence){.arena = arena,
                         .virtuals.arena = arena,
                         .instructions.arena = arena,
                         .blocks = ARENA_ARRAY(arena, SequenceBlock, block_count),
                         .block_count = block_count};
  for (uint32_t i = 0; i < block_count; i++)
    sequence->blocks[i] = (SequenceBlock){
        .index = i, .predecessors.arena = arena, .successors.arena = arena, .phis.arena = arena};
  sequence_new_constant(sequence, NULL, 0); // takes the id that means none
}

void sequence_add_edge(SequenceBlock *from, SequenceBlock *to) {
  VECTOR_PUSH(&from->successors, to);
  VECTOR_PUSH(&to->predecessors, from);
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
