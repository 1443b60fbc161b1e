// Runs a pattern's program, instruction by instruction.
#include "regexp/program.h"

#include <unicode/utf16.h>

RegExpStackEntry *regexp_stack(void) {
  static RegExpStackEntry *stack; // the system supplies its pages as they are touched
  if (!stack) stack = xmalloc(REGEXP_STACK_SIZE * sizeof *stack);
  return stack;
}

ALWAYS_INLINE uint32_t unit_at(Chars subject, int32_t position) {
  return chars_at(subject, (uint32_t)position);
}

ALWAYS_INLINE bool splits_pair(Chars subject, int32_t position) {
  return subject.wide && position > 0 && position < (int32_t)subject.length &&
         U16_IS_TRAIL(unit_at(subject, position)) && U16_IS_LEAD(unit_at(subject, position - 1));
}

// Reads the character after `*position` and steps over it.
ALWAYS_INLINE uint32_t read_forward(Chars subject, int32_t *position, bool code_points) {
  uint32_t unit = unit_at(subject, (*position)++);
  if (!code_points || !splits_pair(subject, *position)) return unit;
  return (uint32_t)U16_GET_SUPPLEMENTARY(unit, unit_at(subject, (*position)++));
}

ALWAYS_INLINE uint32_t read_backward(Chars subject, int32_t *position, bool code_points) {
  uint32_t unit = unit_at(subject, --*position);
  if (!code_points || !splits_pair(subject, *position)) return unit;
  return (uint32_t)U16_GET_SUPPLEMENTARY(unit_at(subject, --*position), unit);
}

ALWAYS_INLINE bool take(const RegExpInstruction *instruction, Chars subject, int32_t *position) {
  int32_t moved = *position;
  if (moved == (instruction->backward ? 0 : (int32_t)subject.length)) return false;
  uint32_t c = instruction->backward ? read_backward(subject, &moved, instruction->code_points)
                                     : read_forward(subject, &moved, instruction->code_points);
  if (!regexp_set_has(instruction->set, c)) return false;
  *position = moved;
  return true;
}

ALWAYS_INLINE int32_t scan(const RegExpInstruction *instruction, Chars subject, int32_t *position) {
  int32_t count = 0;
  while (count < instruction->value && take(instruction, subject, position)) count++;
  return count;
}

ALWAYS_INLINE bool is_member_at(const RegExpSet *set, Chars subject, int32_t position,
                                bool at_edge) {
  return (uint32_t)position < subject.length ? regexp_set_has(set, unit_at(subject, position))
                                             : at_edge;
}

static bool equal_ignoring_case(Chars a, Chars b, bool code_points) {
  for (int32_t i = 0, j = 0; i < (int32_t)a.length;) {
    uint32_t x = read_forward(a, &i, code_points), y = read_forward(b, &j, code_points);
    if (i != j || (x != y && code_point_canonicalize(x, code_points) !=
                                 code_point_canonicalize(y, code_points)))
      return false;
  }
  return true;
}

int32_t regexp_match_backreference(const void *units, int32_t length, int32_t position,
                                   const RegExpProgram *program,
                                   const RegExpInstruction *instruction) {
  Chars subject = {units, (uint32_t)length, program->wide};
  int32_t start = program->registers[instruction->reg],
          end = program->registers[instruction->reg + 1];
  if (start < 0 || end < 0) return position;
  int32_t moved = instruction->backward ? position - (end - start) : position + (end - start);
  if (moved < 0 || moved > length || (instruction->code_points && splits_pair(subject, moved)))
    return -1;
  Chars captured = chars_slice(subject, (uint32_t)start, (uint32_t)end);
  Chars here = chars_slice(subject, (uint32_t)MIN(position, moved), (uint32_t)MAX(position, moved));
  if (!instruction->value && here.length && chars_at(captured, 0) != chars_at(here, 0)) return -1;
  bool equal = instruction->value ? equal_ignoring_case(captured, here, instruction->code_points)
                                  : chars_equal(captured, here);
  return equal ? moved : -1;
}

typedef struct {
  const RegExpProgram *program;
  Chars subject;
  RegExpStackEntry *bottom, *top;
  int32_t position, scan_start;
} Machine;

ALWAYS_INLINE void push(Machine *machine, int32_t instruction, int32_t value) {
  *machine->top++ = (RegExpStackEntry){instruction, value};
}

ALWAYS_INLINE void write_register(Machine *machine, int32_t index, int32_t value) {
  const RegExpInstruction *instruction = &machine->program->code[index];
  int32_t *reg = &machine->program->registers[instruction->reg];
  if (instruction->undo) push(machine, index, *reg);
  *reg = value;
}

// Returns the instruction to go on from, or RE_FAIL when no way is left.
ALWAYS_INLINE int32_t backtrack(Machine *machine) {
  while (machine->top > machine->bottom) {
    RegExpStackEntry entry = *--machine->top;
    const RegExpInstruction *instruction = &machine->program->code[entry.instruction];
    if (instruction->undo) {
      machine->program->registers[instruction->reg] = entry.value;
      continue;
    }
    machine->position = entry.value;
    if (instruction->opcode == RE_FORK) return instruction->target;
    // RE_GIVE_BACK has a second entry, with the start of its scan.
    read_backward(machine->subject, &machine->position, instruction->code_points);
    if (machine->position > machine->top[-1].value)
      push(machine, entry.instruction, machine->position);
    else
      machine->top--;
    return entry.instruction + 1;
  }
  return RE_FAIL;
}

// Returns whether to go on with the next instruction rather than this one's target.
ALWAYS_INLINE bool step(Machine *machine, int32_t index) {
  const RegExpInstruction *in = &machine->program->code[index];
  int32_t *registers = machine->program->registers, position = machine->position;
  Chars subject = machine->subject;
  switch ((RegExpOpcode)in->opcode) {
  case RE_NEED: return (uint32_t)(position + in->offset) <= subject.length;
  case RE_UNIT: return unit_at(subject, position + in->offset) == (uint32_t)in->value;
  case RE_SET: return regexp_set_has(in->set, unit_at(subject, position + in->offset));
  case RE_PEEK: return is_member_at(in->set, subject, position - in->backward, in->value);
  case RE_BOUNDARY:
    return (is_member_at(in->set, subject, position - 1, false) !=
            is_member_at(in->set, subject, position, false)) == in->value;
  case RE_OUTSIDE_PAIR: return !splits_pair(subject, position);
  case RE_BELOW: return registers[in->reg] < in->value;
  case RE_AT_LEAST: return registers[in->reg] >= in->value;
  case RE_MOVED: return registers[in->reg] != position;
  case RE_ADVANCE: machine->position += in->offset; return true;
  case RE_TAKE: return take(in, subject, &machine->position);
  case RE_SCAN:
    machine->scan_start = position;
    scan(in, subject, &machine->position);
    return true;
  case RE_SCAN_EXACTLY: return scan(in, subject, &machine->position) == in->value;
  case RE_BACKREFERENCE:
    machine->position = regexp_match_backreference(subject.data, (int32_t)subject.length, position,
                                                   machine->program, in);
    return machine->position >= 0;
  case RE_FORK: push(machine, index, position); return true;
  case RE_GIVE_BACK:
    if (position == machine->scan_start) return true;
    push(machine, index, machine->scan_start);
    push(machine, index, position);
    return true;
  case RE_SAVE: write_register(machine, index, position); return true;
  case RE_STORE: write_register(machine, index, in->value); return true;
  case RE_INCREMENT: write_register(machine, index, registers[in->reg] + 1); return true;
  case RE_MARK:
    registers[in->reg] = (int32_t)(machine->top - machine->bottom);
    registers[in->reg + 1] = position;
    return true;
  case RE_CUT:
    machine->top = machine->bottom + registers[in->reg];
    machine->position = registers[in->reg + 1];
    return true;
  case RE_JUMP:
  case RE_MATCH: return false;
  }
  __builtin_unreachable();
}

ALWAYS_INLINE RegExpResult attempt(Machine *machine) {
  for (int32_t index = 0; index != RE_FAIL;) {
    while (step(machine, index)) index++;
    const RegExpInstruction *instruction = &machine->program->code[index];
    if (instruction->opcode == RE_MATCH) return REGEXP_MATCH;
    if (machine->top - machine->bottom > REGEXP_STACK_LIMIT) return REGEXP_TOO_COMPLEX;
    index = instruction->target == RE_FAIL ? backtrack(machine) : instruction->target;
  }
  return REGEXP_NO_MATCH;
}

ALWAYS_INLINE bool passes_filters(const RegExpProgram *program, Chars subject, uint32_t start) {
  if (!program->min_length && (start == 0 || start == subject.length)) return true;
  for (uint32_t i = 0; i < program->filter_count; i++)
    if (!regexp_set_has(&program->filters[i].set,
                        chars_at(subject, start + program->filters[i].offset)))
      return false;
  return true;
}

RegExpResult regexp_interpret(const RegExpProgram *program, Chars subject, uint32_t start,
                              uint32_t last_start) {
  Machine machine = {program, subject, .bottom = regexp_stack()};
  int32_t *registers = program->registers;
  memset(registers, 0xFF, program->capture_count * 2UL * sizeof *registers);
  for (; start <= last_start; start++) {
    if (!passes_filters(program, subject, start)) continue;
    machine.top = machine.bottom;
    machine.position = registers[0] = registers[program->attempt_register] = (int32_t)start;
    RegExpResult result = attempt(&machine);
    registers[1] = machine.position;
    if (result != REGEXP_NO_MATCH) return result;
    start = (uint32_t)registers[program->attempt_register];
  }
  return REGEXP_NO_MATCH;
}
