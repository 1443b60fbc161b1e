// Builds live ranges in one backward walk. SSA form and contiguous loops make a fixpoint needless:
// whatever is live at a loop's header is live in the whole loop.
#include "backend/live_range.h"

typedef struct {
  Lifetimes *lifetimes;
  Sequence *sequence;
  BasicBlock *block;
  VirtualList candidates;  // has every live value, and those whose definition the walk has passed
  uint32_t *live_in_block; // by virtual register: the mark of the block, while it is live
  uint32_t mark;
} Analysis;

// Intervals and uses are added last to first, and reversed at the end.
static void add_interval(LiveRange *range, LifePosition from, LifePosition to) {
  while (range->intervals.count && VECTOR_LAST(&range->intervals).from <= to) {
    Interval touched = VECTOR_POP(&range->intervals);
    to = MAX(to, touched.to);
  }
  VECTOR_PUSH(&range->intervals, (Interval){from, to});
}

static void add_use(Analysis *analysis, VirtualId value, LifePosition position, bool required) {
  LiveRange *range = &analysis->lifetimes->ranges[value];
  float later = range->uses.count ? VECTOR_LAST(&range->uses).weight : 0;
  VECTOR_PUSH(&range->uses, (RegisterUse){position, required, later + analysis->block->frequency});
}

// Returns false for a constant.
static bool make_live(Analysis *analysis, VirtualId value, LifePosition to) {
  if (analysis->live_in_block[value] == analysis->mark) return true;
  if (sequence_virtual(analysis->sequence, value)->is_constant) return false;
  analysis->live_in_block[value] = analysis->mark;
  VECTOR_PUSH(&analysis->candidates, value);
  add_interval(&analysis->lifetimes->ranges[value], block_start(analysis->block), to);
  return true;
}

static void define(Analysis *analysis, VirtualId value, LifePosition position) {
  LiveRange *range = &analysis->lifetimes->ranges[value];
  if (analysis->live_in_block[value] == analysis->mark)
    VECTOR_LAST(&range->intervals).from = position;
  else
    add_interval(range, position, position + 1);
  analysis->live_in_block[value] = 0;
}

static void visit_state(Analysis *analysis, const MachineInstruction *instruction, uint32_t index) {
  VirtualId restored = instruction->restores_first_input ? instruction->inputs[0].value : 0;
  // A state that a later instruction of the block has used is live already.
  for (StateUse *state = instruction->state; state && state->seen_in_block != analysis->mark;
       state = state->outer) {
    state->seen_in_block = analysis->mark;
    VECTOR_EACH (value, &state->values) {
      if (*value != restored) make_live(analysis, *value, position_at(index, POSITION_END));
    }
  }
}

static void visit_inputs(Analysis *analysis, const MachineInstruction *instruction, uint32_t index,
                         bool late) {
  LifePosition position = position_at(index, late ? POSITION_OUTPUT : POSITION_START);
  for (uint32_t i = 0; i < instruction->input_count; i++) {
    const InstructionOperand *input = &instruction->inputs[i];
    if (input->read_late != late || !make_live(analysis, input->value, position + 1)) continue;
    if (input->policy == NEEDS_REGISTER ||
        (input->policy == PREFERS_REGISTER && !analysis->block->deferred))
      add_use(analysis, input->value, position, input->policy == NEEDS_REGISTER);
  }
}

static void visit_instruction(Analysis *analysis, uint32_t index) {
  const MachineInstruction *instruction = analysis->sequence->instructions.items[index];
  analysis->lifetimes->block_of[index] = analysis->block;
  if (instruction->output.value) {
    define(analysis, instruction->output.value, position_at(index, POSITION_OUTPUT));
    add_use(analysis, instruction->output.value, position_at(index, POSITION_OUTPUT), true);
  }
  for (uint32_t i = 0; i < instruction->temporary_count; i++) {
    VirtualId value = instruction->temporaries[i].value;
    add_interval(&analysis->lifetimes->ranges[value], position_at(index, POSITION_START),
                 position_at(index, POSITION_END));
    add_use(analysis, value, position_at(index, POSITION_OUTPUT), true);
  }
  visit_state(analysis, instruction, index);
  visit_inputs(analysis, instruction, index, true);
  visit_inputs(analysis, instruction, index, false);
}

static void visit_successor(Analysis *analysis, const BasicBlock *successor) {
  LifePosition end = block_end(analysis->block);
  VECTOR_EACH (value, &analysis->lifetimes->live_in[successor->index])
    make_live(analysis, *value, end);
  if (!successor->phis.count) return;
  uint32_t edge = 0;
  while (successor->predecessors.items[edge] != analysis->block) edge++;
  VECTOR_EACH (phi, &successor->phis) {
    if (make_live(analysis, phi->inputs[edge], end) && !analysis->block->deferred)
      add_use(analysis, phi->inputs[edge], end - 1, false);
  }
}

static void record_live_in(Analysis *analysis) {
  BasicBlock *block = analysis->block;
  VirtualList *live_in = &analysis->lifetimes->live_in[block->index];
  live_in->items = ARENA_ARRAY(analysis->sequence->arena, VirtualId, analysis->candidates.count);
  VECTOR_EACH (value, &analysis->candidates) {
    if (analysis->live_in_block[*value] != analysis->mark) continue;
    live_in->items[live_in->count++] = *value;
    if (block->loop_last)
      add_interval(&analysis->lifetimes->ranges[*value], block_start(block),
                   block_end(block->loop_last));
  }
}

static void visit_block(Analysis *analysis, BasicBlock *block) {
  analysis->block = block;
  analysis->mark = block->index + 1;
  analysis->candidates.count = 0;
  VECTOR_EACH (successor, &block->successors) visit_successor(analysis, *successor);
  for (uint32_t index = block->end; index-- > block->first;) visit_instruction(analysis, index);
  VECTOR_EACH (phi, &block->phis) {
    define(analysis, phi->output, block_start(block));
    analysis->lifetimes->ranges[phi->output].is_phi = true;
  }
  record_live_in(analysis);
}

static void finish_range(LiveRange *range) {
  if (!range->intervals.count) return;
  VECTOR_REVERSE(&range->intervals);
  VECTOR_REVERSE(&range->uses);
  range->first = (RangePiece){.range = range,
                              .start = range->intervals.items[0].from,
                              .end = VECTOR_LAST(&range->intervals).to,
                              .assigned = IN_SPILL_SLOT};
}

// Most values have one interval and two uses, which is less than a vector would start with.
static LiveRange empty_range(Arena *arena, VirtualId value) {
  return (LiveRange){
      .value = value,
      .intervals = {.items = ARENA_ARRAY(arena, Interval, 1), .capacity = 1, .arena = arena},
      .uses = {.items = ARENA_ARRAY(arena, RegisterUse, 2), .capacity = 2, .arena = arena}};
}

Lifetimes *lifetimes_analyze(Sequence *sequence) {
  Arena *arena = sequence->arena;
  uint32_t value_count = sequence->virtuals.count;
  Lifetimes *lifetimes = ARENA_NEW(arena, Lifetimes);
  *lifetimes =
      (Lifetimes){.sequence = sequence,
                  .ranges = ARENA_ARRAY(arena, LiveRange, value_count),
                  .block_of = ARENA_ARRAY(arena, BasicBlock *, sequence->instructions.count),
                  .live_in = ARENA_ARRAY(arena, VirtualList, sequence->blocks.count)};
  for (VirtualId value = 0; value < value_count; value++)
    if (!sequence_virtual(sequence, value)->is_constant)
      lifetimes->ranges[value] = empty_range(arena, value);

  Analysis analysis = {.lifetimes = lifetimes,
                       .sequence = sequence,
                       .candidates.arena = arena,
                       .live_in_block = ARENA_ARRAY(arena, uint32_t, value_count)};
  for (uint32_t index = sequence->blocks.count; index-- > 0;)
    visit_block(&analysis, sequence->blocks.items[index]);
  CHECK(lifetimes->live_in[0].count == 0); // every use has a definition before it

  for (VirtualId value = 0; value < value_count; value++) finish_range(&lifetimes->ranges[value]);
  return lifetimes;
}
