// Turns the allocator's decisions into operand locations and moves.
//
// A value never changes, so its slot needs one store on each path. That store goes either right
// after the definition or wherever the value leaves a register, whichever runs less often.
#include "backend/register_allocator.h"

typedef struct {
  const LiveRange *range;
  Location from;
  Move **list;
} Store;

typedef struct {
  Lifetimes *lifetimes;
  Sequence *sequence;
  VECTOR(Store) stores;   // wherever a value leaves a register for its slot
  float *store_frequency; // by virtual register: the sum over those stores
  uint32_t *seen_on_edge; // by virtual register
  uint32_t edge_mark;
} Commit;

static MachineInstruction *instruction_at(const Commit *commit, LifePosition position) {
  return commit->sequence->instructions.items[position_instruction(position)];
}

static void add_move(Commit *commit, Move **list, Location to, Location from) {
  if (location_equal(to, from)) return;
  Move *move = ARENA_NEW(commit->sequence->arena, Move);
  *move = (Move){to, from, *list};
  *list = move;
}

static void connect(Commit *commit, Move **list, const RangePiece *from, const RangePiece *to,
                    float frequency) {
  if (from->assigned == to->assigned) return;
  if (to->assigned != IN_SPILL_SLOT) {
    add_move(commit, list, piece_location(to), piece_location(from));
    return;
  }
  VECTOR_PUSH(&commit->stores, (Store){from->range, piece_location(from), list});
  commit->store_frequency[from->range->value] += frequency;
}

static void connect_within_blocks(Commit *commit, const LiveRange *range) {
  for (const RangePiece *piece = range->first.next; piece; piece = piece->next) {
    const BasicBlock *block = lifetimes_block_at(commit->lifetimes, piece->start);
    if (piece->start == block_start(block)) continue;
    MachineInstruction *instruction = instruction_at(commit, piece->start);
    bool at_start = piece->start == position_start(piece->start);
    connect(commit, at_start ? &instruction->moves : &instruction->late_moves, piece->previous,
            piece, block->frequency);
  }
}

static bool stores_at_definition(const Commit *commit, const LiveRange *range) {
  return range->first.assigned == IN_SPILL_SLOT ||
         lifetimes_block_at(commit->lifetimes, range->first.start)->frequency <=
             commit->store_frequency[range->value];
}

static void connect_phis(Commit *commit, Move **list, const BasicBlock *to, uint32_t edge) {
  const Lifetimes *lifetimes = commit->lifetimes;
  LifePosition exit = block_end(to->predecessors.items[edge]) - 1;
  VECTOR_EACH (phi, &to->phis) {
    add_move(commit, list, lifetimes_location(lifetimes, phi->output, block_start(to)),
             lifetimes_location(lifetimes, phi->inputs[edge], exit));
  }
}

static void connect_edge(Commit *commit, const BasicBlock *to, uint32_t edge) {
  const BasicBlock *from = to->predecessors.items[edge];
  LifePosition exit = block_end(from) - 1, entry = block_start(to);
  Move **list = from->successors.count == 1 ? &instruction_at(commit, exit)->late_moves
                                            : &instruction_at(commit, entry)->moves;
  commit->edge_mark++;
  for (const BasicBlock *scope = to; scope;
       scope = block_is_loop_header(scope) ? scope->outer_loop : scope->loop) {
    VECTOR_EACH (value, &commit->lifetimes->live_in[scope->index]) {
      if (commit->seen_on_edge[*value] == commit->edge_mark) continue;
      commit->seen_on_edge[*value] = commit->edge_mark;
      const LiveRange *range = &commit->lifetimes->ranges[*value];
      if (range->first.next)
        connect(commit, list, range_piece_at(range, exit), range_piece_at(range, entry),
                MIN(from->frequency, to->frequency));
    }
  }
  connect_phis(commit, list, to, edge);
}

static void place_stores(Commit *commit) {
  VECTOR_EACH (store, &commit->stores) {
    if (!stores_at_definition(commit, store->range))
      add_move(commit, store->list, store->range->bundle->home, store->from);
  }
  for (VirtualId value = 0; value < commit->sequence->virtuals.count; value++) {
    const LiveRange *range = &commit->lifetimes->ranges[value];
    if (commit->store_frequency[value] == 0 || !stores_at_definition(commit, range)) continue;
    LifePosition after = range->first.start + (range->is_phi ? 0 : POSITIONS_PER_INSTRUCTION);
    add_move(commit, &instruction_at(commit, after)->moves, range->bundle->home,
             piece_location(&range->first));
  }
}

static void locate(const Commit *commit, InstructionOperand *operand, uint32_t index, bool late) {
  LifePosition position = position_at(index, late ? POSITION_OUTPUT : POSITION_START);
  operand->location = lifetimes_location(commit->lifetimes, operand->value, position);
  CHECK(operand->policy != NEEDS_REGISTER || operand->location.kind == LOCATION_REGISTER);
}

static void locate_operands(const Commit *commit, uint32_t index) {
  MachineInstruction *instruction = commit->sequence->instructions.items[index];
  if (instruction->output.value) locate(commit, &instruction->output, index, true);
  for (uint32_t i = 0; i < instruction->input_count; i++)
    locate(commit, &instruction->inputs[i], index, instruction->inputs[i].read_late);
  for (uint32_t i = 0; i < instruction->temporary_count; i++)
    locate(commit, &instruction->temporaries[i], index, true);
}

// The first instruction whose POSITION_CLOBBER is not before the position.
static uint32_t first_clobber_from(LifePosition position) {
  return position_instruction(position + POSITIONS_PER_INSTRUCTION - 1 - POSITION_CLOBBER);
}

// `changes` has, for each instruction, the registers that become live or dead there.
static void mark_register_changes(const RangePiece *piece, RegisterSet *changes) {
  const Intervals *intervals = &piece->range->intervals;
  for (const Interval *interval = intervals_find(intervals, piece->start);
       interval <= &VECTOR_LAST(intervals) && interval->from < piece->end; interval++) {
    changes[first_clobber_from(MAX(interval->from, piece->start))] ^= 1U << piece->assigned;
    changes[first_clobber_from(MIN(interval->to, piece->end))] ^= 1U << piece->assigned;
  }
}

static void find_live_registers(const Commit *commit) {
  Sequence *sequence = commit->sequence;
  RegisterSet *changes =
      ARENA_ARRAY(sequence->arena, RegisterSet, sequence->instructions.count + 1);
  for (VirtualId value = 0; value < sequence->virtuals.count; value++) {
    const LiveRange *range = &commit->lifetimes->ranges[value];
    for (const RangePiece *piece = &range->first; piece && range->piece_count; piece = piece->next)
      if (piece->assigned != IN_SPILL_SLOT) mark_register_changes(piece, changes);
  }
  RegisterSet live = 0;
  for (uint32_t i = 0; i < sequence->instructions.count; i++)
    sequence->instructions.items[i]->live_registers = live ^= changes[i];
}

void commit_allocation(Lifetimes *lifetimes) {
  Sequence *sequence = lifetimes->sequence;
  uint32_t value_count = sequence->virtuals.count;
  Commit commit = {.lifetimes = lifetimes,
                   .sequence = sequence,
                   .stores.arena = sequence->arena,
                   .store_frequency = ARENA_ARRAY(sequence->arena, float, value_count),
                   .seen_on_edge = ARENA_ARRAY(sequence->arena, uint32_t, value_count)};
  for (uint32_t i = 0; i < sequence->instructions.count; i++) locate_operands(&commit, i);
  for (VirtualId value = 0; value < value_count; value++)
    connect_within_blocks(&commit, &lifetimes->ranges[value]);
  VECTOR_EACH (block, &sequence->blocks) {
    for (uint32_t edge = 0; edge < (*block)->predecessors.count; edge++)
      connect_edge(&commit, *block, edge);
  }
  place_stores(&commit);
  find_live_registers(&commit);
}
