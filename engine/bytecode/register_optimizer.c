// See register_optimizer.h. A register is known here by its *place* in `states`.
#include "bytecode/register_optimizer.h"

enum { NO_PLACE = -1U, FRAME_REGISTER_COUNT = 3 };
enum { LARGEST_SET = 64 }; // keeps walks around a ring short, whatever the source

#define STATE(place) (&optimizer->states.items[place])

static uint32_t place_of(const RegisterOptimizer *optimizer, Register r) {
  if (r >= 0) return optimizer->accumulator + 1 + FRAME_REGISTER_COUNT + r;
  return r > REGISTER_THIS ? optimizer->accumulator - r : (uint32_t)(REGISTER_THIS - r);
}

static Register register_at(const RegisterOptimizer *optimizer, uint32_t place) {
  if (place < optimizer->accumulator) return REGISTER_THIS - (Register)place;
  Register after = (Register)(place - optimizer->accumulator);
  return after <= FRAME_REGISTER_COUNT ? -after : after - FRAME_REGISTER_COUNT - 1;
}

static void add_states_up_to(RegisterOptimizer *optimizer, Register end) {
  uint32_t needed = place_of(optimizer, end);
  VECTOR_RESERVE(&optimizer->states, needed);
  for (; optimizer->states.count < needed; optimizer->states.count++) {
    uint32_t place = optimizer->states.count;
    *STATE(place) = (RegisterState){place, place, optimizer->set_count++, true, true, false};
  }
}

void register_optimizer_init(RegisterOptimizer *optimizer, Arena *scratch, Peephole *peephole,
                             uint32_t parameter_count, uint32_t fixed_register_count) {
  *optimizer = (RegisterOptimizer){.peephole = peephole,
                                   .states.arena = scratch,
                                   .listed.arena = scratch,
                                   .accumulator = 1 + parameter_count,
                                   .first_temporary = (Register)fixed_register_count,
                                   .register_count = fixed_register_count};
  add_states_up_to(optimizer, optimizer->first_temporary);
}

void register_optimizer_set_allocated(RegisterOptimizer *optimizer, Register first, uint32_t count,
                                      bool is_allocated) {
  if (is_allocated) add_states_up_to(optimizer, first + (Register)count);
  RegisterState *states = STATE(place_of(optimizer, first));
  for (uint32_t i = 0; i < count; i++) states[i].is_allocated = is_allocated;
}

// ---- Sets

static void unlink_state(RegisterOptimizer *optimizer, const RegisterState *state) {
  STATE(state->next)->previous = state->previous;
  STATE(state->previous)->next = state->next;
}

static void leave_set(RegisterOptimizer *optimizer, uint32_t place) {
  RegisterState *state = STATE(place);
  unlink_state(optimizer, state);
  state->next = state->previous = place;
  state->set = optimizer->set_count++;
  state->is_materialized = true;
}

static void list_for_flush(RegisterOptimizer *optimizer, uint32_t place) {
  if (!STATE(place)->is_listed) VECTOR_PUSH(&optimizer->listed, place);
  STATE(place)->is_listed = true;
}

static void join_set(RegisterOptimizer *optimizer, uint32_t place, uint32_t member) {
  RegisterState *state = STATE(place);
  unlink_state(optimizer, state);
  state->next = STATE(member)->next;
  state->previous = member;
  STATE(member)->next = STATE(state->next)->previous = place;
  state->set = STATE(member)->set;
  state->is_materialized = false;
  list_for_flush(optimizer, place);
  list_for_flush(optimizer, member);
}

static uint32_t find_materialized(const RegisterOptimizer *optimizer, uint32_t start,
                                  uint32_t unwanted) {
  uint32_t place = start;
  do {
    if (STATE(place)->is_materialized && place != unwanted) return place;
    place = STATE(place)->next;
  } while (place != start);
  return NO_PLACE;
}

// ---- Moves

static void note_written(RegisterOptimizer *optimizer, uint32_t place) {
  uint32_t first_local = place_of(optimizer, 0);
  if (place >= first_local + optimizer->register_count)
    optimizer->register_count = place - first_local + 1;
}

static void emit_move(RegisterOptimizer *optimizer, uint32_t from, uint32_t to,
                      SourcePosition position) {
  Operation move;
  if (from == optimizer->accumulator)
    move = (Operation){BC_Star, position, {register_at(optimizer, to)}};
  else if (to == optimizer->accumulator)
    move = (Operation){BC_Ldar, position, {register_at(optimizer, from)}};
  else
    move =
        (Operation){BC_Mov, position, {register_at(optimizer, from), register_at(optimizer, to)}};
  peephole_write(optimizer->peephole, &move);
  note_written(optimizer, to);
  STATE(to)->is_materialized = true;
}

// There is nothing to copy for a temporary that was never written since its allocation.
static void materialize(RegisterOptimizer *optimizer, uint32_t place) {
  if (STATE(place)->is_materialized) return;
  uint32_t source = find_materialized(optimizer, place, NO_PLACE);
  if (source != NO_PLACE) emit_move(optimizer, source, place, NO_POSITION);
}

// Before a register is overwritten: if it alone holds its set's value, copies that to an heir.
static void hand_on_value(RegisterOptimizer *optimizer, uint32_t owner) {
  if (!STATE(owner)->is_materialized) return;
  uint32_t heir = NO_PLACE;
  for (uint32_t place = STATE(owner)->next; place != owner; place = STATE(place)->next) {
    if (STATE(place)->is_materialized) return;
    if (STATE(place)->is_allocated) heir = MIN(heir, place);
  }
  if (heir != NO_PLACE) emit_move(optimizer, owner, heir, NO_POSITION);
}

static bool is_variable(const RegisterOptimizer *optimizer, uint32_t place) {
  return place != optimizer->accumulator && place < place_of(optimizer, optimizer->first_temporary);
}

// Has later readers take the variable rather than a temporary that equals it.
static void prefer_variable(RegisterOptimizer *optimizer, uint32_t variable) {
  uint32_t first_temporary = place_of(optimizer, optimizer->first_temporary);
  uint32_t size = 0;
  for (uint32_t place = STATE(variable)->next; place != variable;
       place = STATE(place)->next, size++)
    if (place >= first_temporary) STATE(place)->is_materialized = false;
  if (size > LARGEST_SET) register_optimizer_flush(optimizer);
}

static void transfer(RegisterOptimizer *optimizer, uint32_t from, uint32_t to,
                     SourcePosition position) {
  hand_on_value(optimizer, to);
  if (STATE(to)->set != STATE(from)->set) join_set(optimizer, to, from);
  uint32_t source = is_variable(optimizer, to) ? find_materialized(optimizer, from, to) : NO_PLACE;
  if (source != NO_PLACE)
    emit_move(optimizer, source, to, position);
  else if (position.kind)
    peephole_write(optimizer->peephole, &(Operation){BC_Nop, position, {0}});
  if (is_variable(optimizer, from)) prefer_variable(optimizer, from);
}

// ---- Other operations

static void prepare_output(RegisterOptimizer *optimizer, uint32_t place) {
  note_written(optimizer, place);
  if (STATE(place)->next == place && STATE(place)->is_materialized) return;
  hand_on_value(optimizer, place);
  leave_set(optimizer, place);
}

// Gives a register that holds the same value.
static Register prepare_input(RegisterOptimizer *optimizer, Register r) {
  uint32_t place = place_of(optimizer, r);
  uint32_t equal = find_materialized(optimizer, place, optimizer->accumulator);
  if (equal != NO_PLACE) return register_at(optimizer, equal);
  materialize(optimizer, place);
  return r;
}

static void prepare_operand(RegisterOptimizer *optimizer, Operation *operation, uint32_t index) {
  OperandType type = bytecode_infos[operation->bytecode].operands[index];
  uint32_t count = operand_register_count(operation->bytecode, operation->operands, index);
  uint32_t first = place_of(optimizer, operation->operands[index]);
  if (operand_is_output(type))
    for (uint32_t i = 0; i < count; i++) prepare_output(optimizer, first + i);
  else if (count == 1)
    operation->operands[index] = prepare_input(optimizer, operation->operands[index]);
  else
    for (uint32_t i = 0; i < count; i++) materialize(optimizer, first + i);
}

static void prepare_operands(RegisterOptimizer *optimizer, Operation *operation) {
  const BytecodeInfo *info = &bytecode_infos[operation->bytecode];
  if (info->accumulator & ACCUMULATOR_READ) materialize(optimizer, optimizer->accumulator);
  if (info->accumulator & ACCUMULATOR_WRITE) prepare_output(optimizer, optimizer->accumulator);
  for (uint32_t i = 0; i < info->operand_count; i++)
    if (operand_is_register(info->operands[i])) prepare_operand(optimizer, operation, i);
  if (bytecode_changes_context(operation->bytecode))
    prepare_output(optimizer, place_of(optimizer, REGISTER_CONTEXT));
}

void register_optimizer_write(RegisterOptimizer *optimizer, Operation *operation) {
  const int32_t *operands = operation->operands;
  uint32_t accumulator = optimizer->accumulator;
  switch (operation->bytecode) {
  case BC_Ldar:
    transfer(optimizer, place_of(optimizer, operands[0]), accumulator, operation->position);
    break;
  case BC_Star:
    transfer(optimizer, accumulator, place_of(optimizer, operands[0]), operation->position);
    break;
  case BC_Mov:
    transfer(optimizer, place_of(optimizer, operands[0]), place_of(optimizer, operands[1]),
             operation->position);
    break;
  case BC_Debugger:
  case BC_SuspendGenerator: register_optimizer_flush(optimizer); FALLTHROUGH;
  default: prepare_operands(optimizer, operation); peephole_write(optimizer->peephole, operation);
  }
}

// ---- Flushing

static int compare_places(const void *a, const void *b) {
  return (int)(*(const uint32_t *)a - *(const uint32_t *)b);
}

static void dissolve_set(RegisterOptimizer *optimizer, uint32_t source) {
  for (uint32_t place; (place = STATE(source)->next) != source; leave_set(optimizer, place))
    if (STATE(place)->is_allocated && !STATE(place)->is_materialized)
      emit_move(optimizer, source, place, NO_POSITION);
}

void register_optimizer_flush(RegisterOptimizer *optimizer) {
  if (!optimizer->listed.count) return;
  qsort(optimizer->listed.items, optimizer->listed.count, sizeof(uint32_t), compare_places);
  VECTOR_EACH (place, &optimizer->listed)
    if (STATE(*place)->is_materialized) dissolve_set(optimizer, *place);
  VECTOR_EACH (place, &optimizer->listed) {
    if (!STATE(*place)->is_materialized) leave_set(optimizer, *place);
    STATE(*place)->is_listed = false;
  }
  optimizer->listed.count = 0;
}
