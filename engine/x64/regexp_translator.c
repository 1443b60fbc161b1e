// Each instruction of a pattern's program becomes a few of the processor's. The stack is the
// interpreter's, but an entry names the code to resume at, as an offset from TABLES, and failing is
// an indirect jump there with the entry's value as the position.
#include "x64/regexp_translator.h"

#include "x64/code_space.h"
#include "x64/regexp_sets.h"

#include <unicode/utf16.h>

#define STACK R8
#define REGISTERS R9
#define SCAN_START R11

#define ENTRY_SIZE ((int32_t)sizeof(RegExpStackEntry))
#define VALUE_OFFSET ((int32_t)offsetof(RegExpStackEntry, value))
#define CODE_BYTES_MAX (1 << 20)

typedef struct {
  RegExpEmitter emitter;
  Assembler *masm;
  const RegExpProgram *program;
  AsmLabel *starts, *resumes; // for each instruction
  AsmLabel tables, backtrack, next_attempt, too_complex, leave;
  uint32_t first_stacked; // before this instruction the stack is empty
} Translator;

static X64Operand register_at(int32_t reg) { return mem(4, REGISTERS, reg * 4); }

static AsmLabel target_of(const Translator *translator, uint32_t index) {
  int32_t target = translator->program->code[index].target;
  if (target != RE_FAIL) return translator->starts[target];
  return index < translator->first_stacked ? translator->next_attempt : translator->backtrack;
}

static void push(Translator *translator, AsmLabel resume, X64Register value) {
  Assembler *masm = translator->masm;
  ASM(masm, LEA, r64(RAX), mem_label(8, resume));
  ASM(masm, SUB, r32(RAX), r32(TABLES));
  ASM(masm, MOV, mem(4, STACK, 0), r32(RAX));
  ASM(masm, MOV, mem(4, STACK, VALUE_OFFSET), r32(value));
  ASM(masm, ADD, r64(STACK), imm(ENTRY_SIZE));
}

static void backtrack(Assembler *masm) {
  ASM(masm, SUB, r64(STACK), imm(ENTRY_SIZE));
  ASM(masm, MOVSXD, r64(RAX), mem(4, STACK, 0));
  ASM(masm, MOV, r32(POSITION), mem(4, STACK, VALUE_OFFSET));
  ASM(masm, ADD, r64(RAX), r64(TABLES));
  ASM(masm, JMP, r64(RAX));
}

static void compare_and_jump(Assembler *masm, X64Operand a, Condition condition, X64Operand b,
                             AsmLabel target) {
  ASM(masm, CMP, a, b);
  asm_jump_if(masm, condition, target);
}

static void require_units(Assembler *masm, int32_t offset, AsmLabel otherwise) {
  if (offset < 0) return compare_and_jump(masm, r32(POSITION), CC_BELOW, imm(-offset), otherwise);
  if (offset == 1)
    return compare_and_jump(masm, r32(POSITION), CC_ABOVE_EQUAL, r32(LENGTH), otherwise);
  ASM(masm, LEA, r32(RAX), mem(8, POSITION, offset));
  compare_and_jump(masm, r32(RAX), CC_ABOVE, r32(LENGTH), otherwise);
}

// Compares up to four bytes' worth of consecutive RE_UNITs at once, and returns how many.
static uint32_t compare_units(Translator *translator, uint32_t index) {
  const RegExpInstruction *first = &translator->program->code[index];
  int unit_size = 1 << translator->emitter.wide, size = 0;
  uint32_t bytes = 0;
  for (const RegExpInstruction *unit = first; size < 4 && unit->opcode == RE_UNIT;
       unit++, size += unit_size)
    bytes |= (uint32_t)unit->value << 8 * size;
  if (size == 3) size = 2;
  X64Operand units = subject_at(&translator->emitter, size, first->offset);
  if (size == 2) { // a 16-bit immediate stalls the decoder
    ASM(translator->masm, MOVZX, r32(RAX), units);
    units = r32(RAX);
    bytes &= 0xFFFF;
  }
  compare_and_jump(translator->masm, units, CC_NOT_EQUAL, imm(bytes), target_of(translator, index));
  return (uint32_t)(size / unit_size);
}

// Jumps if whether the adjacent unit is in the set, or else `at_edge`, equals `member`.
static void jump_on_neighbour(Translator *translator, const RegExpSet *set, bool backward,
                              bool at_edge, bool member, AsmLabel target) {
  AsmLabel done = asm_label(translator->masm);
  require_units(translator->masm, backward ? -1 : 1, at_edge == member ? target : done);
  load_unit(&translator->emitter, RAX, -backward);
  regexp_jump_on_member(&translator->emitter, set, member, target);
  asm_bind(translator->masm, done);
}

static void test_boundary(Translator *translator, const RegExpInstruction *instruction,
                          AsmLabel otherwise) {
  AsmLabel after_member = asm_label(translator->masm), done = asm_label(translator->masm);
  jump_on_neighbour(translator, instruction->set, true, false, true, after_member);
  jump_on_neighbour(translator, instruction->set, false, false, !instruction->value, otherwise);
  asm_jump(translator->masm, done);
  asm_bind(translator->masm, after_member);
  jump_on_neighbour(translator, instruction->set, false, false, instruction->value, otherwise);
  asm_bind(translator->masm, done);
}

// Falls through if the units at `offset` and the next are a surrogate pair. Overwrites RCX.
static void require_pair(Translator *translator, int32_t offset, AsmLabel otherwise) {
  if (offset < 0) require_units(translator->masm, offset, otherwise);
  if (offset > -2) {
    ASM(translator->masm, LEA, r32(RCX), mem(8, POSITION, offset + 2));
    compare_and_jump(translator->masm, r32(RCX), CC_ABOVE, r32(LENGTH), otherwise);
  }
  ASM(translator->masm, MOV, r32(RCX), subject_at(&translator->emitter, 4, offset));
  ASM(translator->masm, AND, r32(RCX), imm(0xFC00FC00));
  compare_and_jump(translator->masm, r32(RCX), CC_NOT_EQUAL, imm(0xDC00D800), otherwise);
}

// Steps over one member and goes to `taken`, or stays and falls through.
static void try_take(Translator *translator, const RegExpInstruction *instruction, AsmLabel taken) {
  Assembler *masm = translator->masm;
  int32_t direction = instruction->backward ? -1 : 1;
  AsmLabel refused = asm_label(masm), single = asm_label(masm);
  require_units(masm, direction, refused);
  if (instruction->code_points) {
    int32_t lead = instruction->backward ? -2 : 0;
    require_pair(translator, lead, single);
    load_unit(&translator->emitter, RAX, lead);
    load_unit(&translator->emitter, RCX, lead + 1);
    ASM(masm, SHL, r32(RAX), imm(10));
    ASM(masm, LEA, r32(RAX), mem_indexed(8, RAX, RCX, 1, -U16_SURROGATE_OFFSET));
    regexp_jump_on_member(&translator->emitter, instruction->set, false, refused);
    ASM(masm, ADD, r32(POSITION), imm(2 * direction));
    asm_jump(masm, taken);
  }
  asm_bind(masm, single);
  load_unit(&translator->emitter, RAX, -instruction->backward);
  regexp_jump_on_member(&translator->emitter, instruction->set, false, refused);
  ASM(masm, ADD, r32(POSITION), imm(direction));
  asm_jump(masm, taken);
  asm_bind(masm, refused);
}

static void scan_unbounded_units(Translator *translator, const RegExpSet *set) {
  Assembler *masm = translator->masm;
  // Sets such as [^"] or a dot tend to make long runs.
  if (regexp_set_has(set, 0xFF) && regexp_suits_vectors(&translator->emitter, set, false))
    regexp_skip_by_vectors(&translator->emitter, &(RegExpFilter){0, *set}, 1, false, LENGTH);
  ASM(masm, SUB, r32(POSITION), imm(1));
  AsmLabel next = asm_label_here(masm);
  ASM(masm, ADD, r32(POSITION), imm(1));
  jump_on_neighbour(translator, set, false, false, true, next);
}

static void scan(Translator *translator, const RegExpInstruction *instruction, AsmLabel too_few) {
  Assembler *masm = translator->masm;
  bool bounded = instruction->value != INT32_MAX || instruction->opcode == RE_SCAN_EXACTLY;
  ASM(masm, MOV, r32(SCAN_START), r32(POSITION));
  if (!bounded && !instruction->code_points)
    return scan_unbounded_units(translator, instruction->set);
  X64Operand remaining = mem(4, RSP, -8); // in the red zone
  ASM(masm, MOV, remaining, imm(instruction->value));
  AsmLabel done = asm_label(masm), next = asm_label_here(masm);
  ASM(masm, SUB, remaining, imm(1));
  asm_jump_if(masm, CC_BELOW, done);
  try_take(translator, instruction, next);
  if (instruction->opcode == RE_SCAN_EXACTLY) asm_jump(masm, too_few);
  asm_bind(masm, done);
}

static void call_backreference(Translator *translator, const RegExpInstruction *instruction,
                               AsmLabel otherwise) {
  static const X64Register saved[] = {SUBJECT, LENGTH, STACK, REGISTERS, LAST_START, SCAN_START};
  Assembler *masm = translator->masm;
  for (size_t i = 0; i < COUNT_OF(saved); i++) ASM(masm, PUSH, r64(saved[i]));
  asm_load_constant(masm, RCX, (uintptr_t)translator->program);
  asm_load_constant(masm, R8, (uintptr_t)instruction);
  asm_call(masm, regexp_match_backreference);
  for (size_t i = COUNT_OF(saved); i-- > 0;) ASM(masm, POP, r64(saved[i]));
  ASM(masm, MOV, r32(POSITION), r32(RAX));
  compare_and_jump(masm, r32(RAX), CC_LESS, imm(0), otherwise);
}

static void write_register(Translator *translator, uint32_t index) {
  const RegExpInstruction *instruction = &translator->program->code[index];
  X64Operand reg = register_at(instruction->reg);
  if (instruction->undo) {
    ASM(translator->masm, MOV, r32(RCX), reg);
    push(translator, translator->resumes[index], RCX);
  }
  if (instruction->opcode == RE_INCREMENT)
    ASM(translator->masm, ADD, reg, imm(1));
  else
    ASM(translator->masm, MOV, reg,
        instruction->opcode == RE_SAVE ? r32(POSITION) : imm(instruction->value));
}

// A mark holds the low half of the stack's address.
static void cut(Assembler *masm, int32_t reg) {
  ASM(masm, MOV, r32(RAX), r32(STACK));
  ASM(masm, SUB, r32(RAX), register_at(reg));
  ASM(masm, SUB, r64(STACK), r64(RAX));
  ASM(masm, MOV, r32(POSITION), register_at(reg + 1));
}

static void jump(Translator *translator, uint32_t index) {
  if ((uint32_t)translator->program->code[index].target > index)
    return asm_jump(translator->masm, target_of(translator, index));
  X64Operand limit =
      asm_literal(translator->masm, (uintptr_t)(regexp_stack() + REGEXP_STACK_LIMIT));
  compare_and_jump(translator->masm, r64(STACK), CC_BELOW, limit, target_of(translator, index));
  asm_jump(translator->masm, translator->too_complex);
}

static void leave_with(Translator *translator, RegExpResult result) {
  ASM(translator->masm, MOV, r32(RAX), imm(result));
  ASM(translator->masm, POP, r64(TABLES));
  ASM0(translator->masm, RET);
}

// Returns how many instructions it dealt with.
static uint32_t translate_instruction(Translator *translator, uint32_t index) {
  Assembler *masm = translator->masm;
  const RegExpInstruction *in = &translator->program->code[index];
  AsmLabel target = target_of(translator, index), next = translator->starts[index + 1];
  switch ((RegExpOpcode)in->opcode) {
  case RE_NEED: require_units(masm, in->offset, target); break;
  case RE_UNIT: return compare_units(translator, index);
  case RE_SET:
    load_unit(&translator->emitter, RAX, in->offset);
    regexp_jump_on_member(&translator->emitter, in->set, false, target);
    break;
  case RE_PEEK:
    jump_on_neighbour(translator, in->set, in->backward, in->value, false, target);
    break;
  case RE_BOUNDARY: test_boundary(translator, in, target); break;
  case RE_OUTSIDE_PAIR:
    require_pair(translator, -1, next);
    asm_jump(masm, target);
    break;
  case RE_BELOW:
    compare_and_jump(masm, register_at(in->reg), CC_GREATER_EQUAL, imm(in->value), target);
    break;
  case RE_AT_LEAST:
    compare_and_jump(masm, register_at(in->reg), CC_LESS, imm(in->value), target);
    break;
  case RE_MOVED:
    compare_and_jump(masm, register_at(in->reg), CC_EQUAL, r32(POSITION), target);
    break;
  case RE_ADVANCE: ASM(masm, ADD, r32(POSITION), imm(in->offset)); break;
  case RE_TAKE:
    try_take(translator, in, next);
    asm_jump(masm, target);
    break;
  case RE_SCAN:
  case RE_SCAN_EXACTLY: scan(translator, in, target); break;
  case RE_BACKREFERENCE: call_backreference(translator, in, target); break;
  case RE_FORK: push(translator, target, POSITION); break;
  case RE_GIVE_BACK:
    compare_and_jump(masm, r32(POSITION), CC_EQUAL, r32(SCAN_START), next);
    ASM(masm, MOV, mem(4, STACK, VALUE_OFFSET), r32(SCAN_START));
    ASM(masm, ADD, r64(STACK), imm(ENTRY_SIZE));
    push(translator, translator->resumes[index], POSITION);
    break;
  case RE_SAVE:
  case RE_STORE:
  case RE_INCREMENT: write_register(translator, index); break;
  case RE_MARK:
    ASM(masm, MOV, register_at(in->reg), r32(STACK));
    ASM(masm, MOV, register_at(in->reg + 1), r32(POSITION));
    break;
  case RE_CUT: cut(masm, in->reg); break;
  case RE_JUMP: jump(translator, index); break;
  case RE_MATCH:
    ASM(masm, MOV, register_at(1), r32(POSITION));
    leave_with(translator, REGEXP_MATCH);
    break;
  }
  return 1;
}

static void resume_giving_back(Translator *translator, uint32_t index) {
  Assembler *masm = translator->masm;
  AsmLabel stepped = asm_label(masm), exhausted = asm_label(masm);
  ASM(masm, SUB, r32(POSITION), imm(1));
  if (translator->program->code[index].code_points) {
    require_pair(translator, -1, stepped);
    ASM(masm, SUB, r32(POSITION), imm(1));
  }
  asm_bind(masm, stepped);
  compare_and_jump(masm, r32(POSITION), CC_BELOW_EQUAL, mem(4, STACK, VALUE_OFFSET - ENTRY_SIZE),
                   exhausted);
  ASM(masm, MOV, mem(4, STACK, VALUE_OFFSET), r32(POSITION));
  ASM(masm, ADD, r64(STACK), imm(ENTRY_SIZE));
  asm_jump(masm, translator->starts[index + 1]);
  asm_bind(masm, exhausted);
  ASM(masm, SUB, r64(STACK), imm(ENTRY_SIZE));
  asm_jump(masm, translator->starts[index + 1]);
}

static void translate_resume(Translator *translator, uint32_t index) {
  const RegExpInstruction *instruction = &translator->program->code[index];
  asm_bind(translator->masm, translator->resumes[index]);
  if (instruction->opcode == RE_GIVE_BACK) return resume_giving_back(translator, index);
  if (!instruction->undo) return;
  ASM(translator->masm, MOV, register_at(instruction->reg), r32(POSITION));
  backtrack(translator->masm);
}

// Finds the next start that passes the filters, or leaves.
static void find_start(Translator *translator, AsmLabel passed_over) {
  const RegExpProgram *program = translator->program;
  RegExpFilter suited[COUNT_OF(program->filters)];
  uint32_t count = 0;
  for (uint32_t i = 0; i < program->filter_count; i++)
    if (regexp_suits_vectors(&translator->emitter, &program->filters[i].set, true))
      suited[count++] = program->filters[i];
  AsmLabel found = asm_label(translator->masm);
  bool edges_are_exempt = program->filter_count && !program->min_length;
  if (edges_are_exempt) compare_and_jump(translator->masm, r32(POSITION), CC_EQUAL, imm(0), found);
  if (count) regexp_skip_by_vectors(&translator->emitter, suited, count, true, LAST_START);
  compare_and_jump(translator->masm, r32(POSITION), CC_ABOVE, r32(LAST_START), translator->leave);
  if (edges_are_exempt)
    compare_and_jump(translator->masm, r32(POSITION), CC_EQUAL, r32(LENGTH), found);
  for (uint32_t i = 0; i < program->filter_count; i++) {
    load_unit(&translator->emitter, RAX, (int32_t)program->filters[i].offset);
    regexp_jump_on_member(&translator->emitter, &program->filters[i].set, false, passed_over);
  }
  asm_bind(translator->masm, found);
}

// The stack's first entry ends an attempt, and stays there for the next.
static void translate_search(Translator *translator) {
  Assembler *masm = translator->masm;
  X64Operand attempt = register_at((int32_t)translator->program->attempt_register);
  AsmLabel stack_emptied = asm_label(masm), search = asm_label(masm);
  ASM(masm, PUSH, r64(TABLES));
  ASM(masm, LEA, r64(TABLES), mem_label(8, translator->tables));
  ASM(masm, MOV, r32(POSITION), r32(POSITION));
  ASM(masm, MOV, r32(LAST_START), r32(RCX));
  asm_load_constant(masm, REGISTERS, (uintptr_t)translator->program->registers);
  asm_load_constant(masm, STACK, (uintptr_t)regexp_stack());
  for (int32_t capture = 1; capture < (int32_t)translator->program->capture_count; capture++)
    ASM(masm, MOV, mem(8, REGISTERS, capture * 8), imm(-1));
  push(translator, stack_emptied, POSITION);
  asm_jump(masm, search);
  asm_bind(masm, stack_emptied);
  ASM(masm, ADD, r64(STACK), imm(ENTRY_SIZE));
  asm_bind(masm, translator->next_attempt);
  ASM(masm, MOV, r32(POSITION), attempt);
  AsmLabel passed_over = asm_label_here(masm);
  ASM(masm, ADD, r32(POSITION), imm(1));
  asm_bind(masm, search);
  find_start(translator, passed_over);
  ASM(masm, MOV, register_at(0), r32(POSITION));
  ASM(masm, MOV, attempt, r32(POSITION));
}

static uint32_t find_first_stacked(const RegExpProgram *program) {
  uint32_t first = program->length;
  for (uint32_t i = program->length; i-- > 0;) {
    const RegExpInstruction *instruction = &program->code[i];
    if (instruction->undo || instruction->opcode == RE_FORK || instruction->opcode == RE_GIVE_BACK)
      first = MIN(first, i);
  }
  for (uint32_t i = first; i < program->length; i++)
    first = MIN(first, (uint32_t)program->code[i].target);
  return first;
}

static void translate_ending(Translator *translator) {
  Assembler *masm = translator->masm;
  for (uint32_t i = 0; i < translator->program->length; i++) translate_resume(translator, i);
  asm_bind(masm, translator->backtrack);
  backtrack(masm);
  asm_bind(masm, translator->leave);
  leave_with(translator, REGEXP_NO_MATCH);
  asm_bind(masm, translator->too_complex);
  leave_with(translator, REGEXP_TOO_COMPLEX);
  asm_align(masm, 16);
  asm_bind(masm, translator->tables);
  if (translator->emitter.tables.count)
    asm_data(masm, translator->emitter.tables.items, translator->emitter.tables.count);
}

static AsmLabel *new_labels(RegExpEmitter *emitter, uint32_t count) {
  AsmLabel *labels = ARENA_ARRAY(&emitter->arena, AsmLabel, count);
  for (uint32_t i = 0; i < count; i++) labels[i] = asm_label(&emitter->masm);
  return labels;
}

static void translate(RegExpProgram *program) {
  Translator translator = {.emitter.wide = program->wide,
                           .program = program,
                           .first_stacked = find_first_stacked(program)};
  RegExpEmitter *emitter = &translator.emitter;
  Assembler *masm = translator.masm = &emitter->masm;
  asm_init(masm, emitter->tables.arena = emitter->table_offsets.arena = &emitter->arena);
  translator.starts = new_labels(emitter, program->length + 1);
  translator.resumes = new_labels(emitter, program->length);
  AsmLabel *named[] = {&translator.tables, &translator.backtrack, &translator.next_attempt,
                       &translator.too_complex, &translator.leave};
  for (size_t i = 0; i < COUNT_OF(named); i++) *named[i] = asm_label(masm);
  translate_search(&translator);
  uint32_t index = 0;
  while (index < program->length && asm_offset(masm) < CODE_BYTES_MAX) {
    asm_bind(masm, translator.starts[index]);
    index += translate_instruction(&translator, index);
  }
  if (index == program->length) {
    translate_ending(&translator);
    program->native = asm_install(masm);
    program->native_size = asm_offset(masm);
  }
  arena_free(&emitter->arena);
}

static void release(RegExpProgram *program) {
  code_space_free(program->native, program->native_size);
}

const RegExpTranslator x64_regexp_translator = {translate, release};
