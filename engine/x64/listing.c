// Instructions and locations as text. It avoids printf, which would double the cost of recording.
#include "x64/listing.h"

#include "number/number.h"

static void print_numbered(Text *out, const char *prefix, uint32_t number) {
  char digits[NUMBER_CHARS_MAX];
  text_add(out, prefix);
  text_append(out, digits, number_int32_to_chars((int32_t)number, digits));
}

static void print_location(Text *out, const Sequence *sequence, Location location) {
  static const char *const general[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                        "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
  if (location.kind == LOCATION_SLOT) {
    print_numbered(out, "stack ", location.index);
  } else if (location.kind == LOCATION_CONSTANT) {
    const Node *node = sequence_virtual(sequence, location.index)->node;
    text_add_char(out, '#');
    param_print(out, node->opcode, node->param);
  } else if (location.index >= XMM0) {
    print_numbered(out, "xmm", location.index - XMM0);
  } else {
    text_add(out, general[location.index]);
  }
}

static void print_operand(Text *out, const Sequence *sequence, const InstructionOperand *operand) {
  if (sequence_virtual(sequence, operand->value)->is_constant) {
    print_location(out, sequence, (Location){LOCATION_CONSTANT, operand->value});
    return;
  }
  print_numbered(out, "v", operand->value);
  if (operand->location.kind == LOCATION_NONE) return;
  text_add_char(out, '(');
  print_location(out, sequence, operand->location);
  text_add_char(out, ')');
}

static void print_name(Text *out, const X64Instruction *instruction) {
  if (instruction->emitter == &jump_emitter) return text_add(out, "Jump");
  if (instruction->emitter == &constant_emitter) return text_add(out, "Move");
  if (instruction->subject_emitter == &exception_test) return text_add(out, "BranchOnException");
  text_add(out, operators[instruction->base.node->opcode].name);
  if (instruction->subject == instruction->base.node) return;
  text_add(out, instruction->negated != (instruction->base.node->opcode == OP_DeoptimizeIf)
                    ? " not "
                    : " ");
  text_add(out, operators[instruction->subject->opcode].name);
}

static void print_instruction(Text *out, const Sequence *sequence,
                              const MachineInstruction *instruction) {
  if (instruction->output.value) {
    print_operand(out, sequence, &instruction->output);
    text_add(out, " = ");
  }
  print_name(out, (const X64Instruction *)instruction);
  for (uint32_t i = 0; i < instruction->input_count; i++) {
    text_add(out, i ? ", " : " ");
    print_operand(out, sequence, &instruction->inputs[i]);
  }
}

static void print_moves(Text *out, const Sequence *sequence, const Move *moves) {
  for (const Move *move = moves; move; move = move->next) {
    if (out->length) text_add(out, "; ");
    print_location(out, sequence, move->to);
    text_add(out, " = ");
    print_location(out, sequence, move->from);
  }
}

static void record_instructions(const Sequence *sequence) {
  Text text = {0}, moves = {0};
  BasicBlock *const *block = sequence->blocks.items;
  for (uint32_t i = 0; i < sequence->instructions.count; i++) {
    if (i == (*block)->end) block++;
    const MachineInstruction *instruction = sequence->instructions.items[i];
    text_clear(&text);
    text_clear(&moves);
    print_instruction(&text, sequence, instruction);
    print_moves(&moves, sequence, instruction->moves);
    print_moves(&moves, sequence, instruction->late_moves);
    RECORD(instruction,
           &(RecordedInstruction){(int32_t)(*block)->index, (int32_t)instruction->node->id,
                                  text_string(&text), moves.length ? text_string(&moves) : NULL});
  }
  text_free(&text);
  text_free(&moves);
}

// ---- Live ranges ----

typedef VECTOR(double) Positions;

static void add_position(Positions *positions, LifePosition position) {
  VECTOR_PUSH(positions, (double)position / POSITIONS_PER_INSTRUCTION);
}

static void record_piece(const Sequence *sequence, const RangePiece *piece, Text *location) {
  const LiveRange *range = piece->range;
  Positions bounds = {.arena = sequence->arena}, uses = {.arena = sequence->arena};
  for (const Interval *interval = intervals_find(&range->intervals, piece->start);
       interval <= &VECTOR_LAST(&range->intervals) && interval->from < piece->end; interval++) {
    add_position(&bounds, MAX(interval->from, piece->start));
    add_position(&bounds, MIN(interval->to, piece->end));
  }
  for (const RegisterUse *use = range_next_use(range, piece->start);
       use && use <= &VECTOR_LAST(&range->uses) && use->position < piece->end; use++)
    add_position(&uses, use->position);
  text_clear(location);
  print_location(location, sequence, piece_location(piece));
  const Node *node = sequence_virtual(sequence, range->value)->node;
  RECORD(live_range,
         &(RecordedLiveRange){(int32_t)range->value, (int32_t)node->id, text_string(location),
                              bounds.items, bounds.count, uses.items, uses.count});
}

void record_sequence(const Sequence *sequence, const Lifetimes *lifetimes) {
  record_instructions(sequence);
  Text location = {0};
  for (VirtualId value = 0; lifetimes && value < sequence->virtuals.count; value++) {
    const LiveRange *range = &lifetimes->ranges[value];
    for (const RangePiece *piece = &range->first; piece && range->piece_count; piece = piece->next)
      record_piece(sequence, piece, &location);
  }
  text_free(&location);
}

// ---- Machine code ----

typedef struct {
  uint32_t offset;
  const CodeMark *mark;
} PlacedMark;

// The marks of slow paths were made in among the others, but their code comes after.
static PlacedMark *sorted_marks(const CodeGenerator *gen) {
  PlacedMark *marks = ARENA_ARRAY(gen->selection->sequence.arena, PlacedMark, gen->marks.count);
  PlacedMark *next = marks;
  for (int before_cold = 1; before_cold >= 0; before_cold--) {
    VECTOR_EACH (mark, &gen->marks) {
      uint32_t offset = asm_label_offset(&gen->masm, mark->label);
      if ((offset < gen->cold_offset) == before_cold) *next++ = (PlacedMark){offset, mark};
    }
  }
  return marks;
}

void record_code(CodeGenerator *gen) {
  if (!gen->code->start) return;
  const PlacedMark *marks = sorted_marks(gen);
  for (uint32_t i = 0; i < gen->marks.count; i++) {
    const CodeMark *mark = marks[i].mark;
    uint32_t end = i + 1 < gen->marks.count ? marks[i + 1].offset : gen->data_offset;
    if (end == marks[i].offset) continue;
    RECORD(machine_code, &(RecordedMachineCode){mark->block ? (int32_t)mark->block->index : NO_ID,
                                                mark->node ? (int32_t)mark->node->id : NO_ID,
                                                gen->code->start + marks[i].offset,
                                                end - marks[i].offset, mark->comment});
  }
}
