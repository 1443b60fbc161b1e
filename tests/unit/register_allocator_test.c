// Random structured programs run twice: on virtual registers, and on the locations and moves that
// the allocator chose. Every operand and every frame-state value must be the same in both.
#include "unit/unit.h"

#include "backend/parallel_move.h"
#include "backend/register_allocator.h"
#include "base/map.h"

enum { MAX_BLOCKS = 400, VARIABLES = 14, SCRATCH = 31, MAX_STEPS = 300, GARBAGE = 0xBAD };
static const RegisterFile registers = {.general = 0x7F, .floating = 0x1F00, .callee_saved = 0x60};
enum { CALL_CLOBBERS = 0x1F1F, DIVISION_CLOBBERS = 0x3 };

typedef struct {
  VirtualId values[VARIABLES];
} Variables;

typedef struct {
  Sequence sequence;
  BasicBlock *block, *loop;
  float frequency;
  Variables variables;
  uint64_t random;
} Generator;

static uint32_t below(uint64_t *random, uint32_t bound) { return hash_word(++*random) % bound; }
static bool is_float_variable(uint32_t variable) { return variable % 3 == 0; }

static MachineInstruction *add_instruction(Generator *generator) {
  MachineInstruction *instruction = ARENA_NEW(generator->sequence.arena, MachineInstruction);
  VECTOR_PUSH(&generator->sequence.instructions, instruction);
  generator->block->end = generator->sequence.instructions.count;
  return instruction;
}

static BasicBlock *start_block(Generator *generator) {
  BasicBlock *block = generator->block = block_new(generator->sequence.arena);
  block->index = generator->sequence.blocks.count;
  VECTOR_PUSH(&generator->sequence.blocks, block);
  block->first = generator->sequence.instructions.count;
  block->loop = generator->loop;
  block->frequency = generator->frequency;
  return block;
}

static BasicBlock *end_block(Generator *generator) {
  add_instruction(generator);
  return generator->block;
}

static void add_inputs(Generator *generator, MachineInstruction *instruction, bool is_call) {
  uint64_t *random = &generator->random;
  instruction->input_count = below(random, is_call ? 8 : 4);
  instruction->inputs = ARENA_ARRAY(generator->sequence.arena, InstructionOperand, 8);
  for (uint32_t i = 0; i < instruction->input_count; i++) {
    VirtualId value = generator->variables.values[below(random, VARIABLES)];
    bool anywhere = is_call || sequence_virtual(&generator->sequence, value)->is_constant;
    instruction->inputs[i] = (InstructionOperand){
        value, anywhere ? TAKES_ANYTHING : below(random, 3), !below(random, 3)};
  }
}

static void add_computation(Generator *generator) {
  Sequence *sequence = &generator->sequence;
  uint64_t *random = &generator->random;
  MachineInstruction *instruction = add_instruction(generator);
  bool is_call = !below(random, 8);
  add_inputs(generator, instruction, is_call);
  instruction->clobbers = is_call ? CALL_CLOBBERS : below(random, 8) ? 0 : DIVISION_CLOBBERS;
  if (!is_call && !below(random, 4)) {
    instruction->temporaries = ARENA_NEW(sequence->arena, InstructionOperand);
    instruction->temporaries[instruction->temporary_count++].value =
        sequence_new_virtual(sequence, NULL, false);
  }
  if (!below(random, 4)) {
    instruction->state = ARENA_NEW(sequence->arena, StateUse);
    instruction->state->values.arena = sequence->arena;
    for (uint32_t i = below(random, VARIABLES); i < VARIABLES; i++)
      VECTOR_PUSH(&instruction->state->values, generator->variables.values[i]);
  }
  uint32_t variable = below(random, VARIABLES);
  VirtualId output = sequence_new_virtual(sequence, NULL, is_float_variable(variable));
  if (instruction->input_count)
    sequence_virtual(sequence, output)->twin = instruction->inputs[0].value;
  generator->variables.values[variable] = instruction->output.value = output;
}

static void add_phi(Generator *generator, uint32_t variable, VirtualId first) {
  Sequence *sequence = &generator->sequence;
  BlockPhi phi = {sequence_new_virtual(sequence, NULL, is_float_variable(variable)),
                  ARENA_ARRAY(sequence->arena, VirtualId, 2)};
  phi.inputs[0] = first;
  phi.inputs[1] = generator->variables.values[variable];
  VECTOR_PUSH(&generator->block->phis, phi);
  generator->variables.values[variable] = phi.output;
}

static void add_statements(Generator *generator, int depth);

static void add_diamond(Generator *generator, int depth) {
  Variables before = generator->variables;
  BasicBlock *branch = end_block(generator);
  block_add_edge(branch, start_block(generator));
  generator->block->deferred = !below(&generator->random, 4);
  add_statements(generator, depth + 1);
  BasicBlock *left_end = end_block(generator);
  Variables left = generator->variables;
  generator->variables = before;
  block_add_edge(branch, start_block(generator));
  add_statements(generator, depth + 1);
  BasicBlock *right_end = end_block(generator), *merge = start_block(generator);
  block_add_edge(left_end, merge);
  block_add_edge(right_end, merge);
  for (uint32_t i = 0; i < VARIABLES; i++)
    if (left.values[i] != generator->variables.values[i]) add_phi(generator, i, left.values[i]);
}

static void add_loop(Generator *generator, int depth) {
  BasicBlock *entry = end_block(generator);
  generator->frequency *= 8;
  BasicBlock *header = start_block(generator);
  block_add_edge(entry, header);
  header->outer_loop = generator->loop;
  header->loop = generator->loop = header;
  uint32_t changing = below(&generator->random, VARIABLES);
  for (uint32_t i = 0; i < changing; i++) add_phi(generator, i, generator->variables.values[i]);
  add_statements(generator, depth + 1);
  Variables at_exit = generator->variables;
  BasicBlock *branch = end_block(generator);
  block_add_edge(branch, start_block(generator));
  add_statements(generator, depth + 1);
  header->loop_last = end_block(generator);
  block_add_edge(header->loop_last, header);
  for (uint32_t i = 0; i < changing; i++)
    header->phis.items[i].inputs[1] = generator->variables.values[i];
  generator->loop = header->outer_loop;
  generator->frequency /= 8;
  generator->variables = at_exit;
  block_add_edge(branch, start_block(generator));
}

static void add_statements(Generator *generator, int depth) {
  for (uint32_t count = below(&generator->random, depth ? 7 : 30); count > 0; count--) {
    uint32_t choice = below(&generator->random, 12);
    bool may_nest = depth < 4 && generator->sequence.blocks.count < MAX_BLOCKS;
    uint32_t to = below(&generator->random, VARIABLES), from = below(&generator->random, VARIABLES);
    if (choice == 0 && may_nest)
      add_diamond(generator, depth);
    else if (choice == 1 && may_nest)
      add_loop(generator, depth);
    else if (choice == 2 && is_float_variable(to) == is_float_variable(from))
      generator->variables.values[to] = generator->variables.values[from];
    else
      add_computation(generator);
  }
}

static void generate(Generator *generator, Arena *arena) {
  sequence_init(&generator->sequence, arena, (BlockList){.arena = arena});
  start_block(generator);
  for (uint32_t i = 0; i < VARIABLES; i++)
    generator->variables.values[i] = sequence_new_constant(&generator->sequence, NULL, i);
  add_statements(generator, 0);
  end_block(generator);
}

typedef struct {
  const Lifetimes *lifetimes;
  uint64_t *values, *slots, registers[MAX_REGISTERS];
  uint64_t next_result;
} Machine;

static uint64_t *cell(Machine *machine, Location location) {
  if (location.kind == LOCATION_CONSTANT) return &machine->values[location.index];
  return (location.kind == LOCATION_SLOT ? machine->slots : machine->registers) + location.index;
}

static void make_move(void *machine, Location to, Location from) {
  *cell(machine, to) = *cell(machine, from);
}

static void check_inputs(Machine *machine, const MachineInstruction *instruction, bool late) {
  for (uint32_t i = 0; i < instruction->input_count; i++)
    if (instruction->inputs[i].read_late == late)
      assert_int_equal(*cell(machine, instruction->inputs[i].location),
                       machine->values[instruction->inputs[i].value]);
}

static void run_instruction(Machine *machine, uint32_t index) {
  const MachineInstruction *instruction = machine->lifetimes->sequence->instructions.items[index];
  MoveEmitter emitter = {make_move, machine, location_of_register(SCRATCH)};
  parallel_move_resolve(instruction->moves, &emitter);
  parallel_move_resolve(instruction->late_moves, &emitter);
  if (!instruction->output.value) return; // a jump
  if (instruction->temporary_count) *cell(machine, instruction->temporaries[0].location) = GARBAGE;
  check_inputs(machine, instruction, false);
  EACH_REGISTER (name, instruction->clobbers | ~instruction->live_registers)
    machine->registers[name] = GARBAGE;
  *cell(machine, instruction->output.location) = machine->values[instruction->output.value] =
      ++machine->next_result;
  check_inputs(machine, instruction, true);
  if (!instruction->state) return;
  VECTOR_EACH (value, &instruction->state->values) {
    LifePosition position = position_at(index, POSITION_OUTPUT);
    assert_int_equal(*cell(machine, lifetimes_location(machine->lifetimes, *value, position)),
                     machine->values[*value]);
  }
}

static void run_phis(Machine *machine, const BasicBlock *from, const BasicBlock *to) {
  uint64_t inputs[VARIABLES];
  uint32_t edge = to->predecessors.items[0] != from;
  for (uint32_t i = 0; i < to->phis.count; i++)
    inputs[i] = machine->values[to->phis.items[i].inputs[edge]];
  for (uint32_t i = 0; i < to->phis.count; i++)
    machine->values[to->phis.items[i].output] = inputs[i];
}

static void run(const Lifetimes *lifetimes, uint64_t *random) {
  Sequence *sequence = lifetimes->sequence;
  Machine machine = {lifetimes, ARENA_ARRAY(sequence->arena, uint64_t, sequence->virtuals.count),
                     ARENA_ARRAY(sequence->arena, uint64_t, sequence->slot_count),
                     .next_result = 0x10000};
  for (VirtualId value = 0; value < sequence->virtuals.count; value++)
    machine.values[value] = sequence_virtual(sequence, value)->bits;
  const BasicBlock *block = sequence->blocks.items[0];
  for (int step = 0; step < MAX_STEPS; step++) {
    for (uint32_t i = block->first; i < block->end; i++) run_instruction(&machine, i);
    if (!block->successors.count) return;
    const BasicBlock *next = block->successors.items[below(random, block->successors.count)];
    run_phis(&machine, block, next);
    block = next;
  }
}

static void values_arrive_where_they_are_read(void **state) {
  uint32_t programs_with_spills = 0;
  for (uint64_t seed = 0; seed < 1500; seed++) {
    Arena arena = {0};
    Generator generator = {.frequency = 1, .random = seed << 32};
    generate(&generator, &arena);
    Lifetimes *lifetimes = allocate_registers(&generator.sequence, &registers);
    for (int path = 0; path < 4; path++) run(lifetimes, &generator.random);
    programs_with_spills += generator.sequence.slot_count > 0;
    arena_free(&arena);
  }
  assert_true(programs_with_spills > 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(values_arrive_where_they_are_read)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
