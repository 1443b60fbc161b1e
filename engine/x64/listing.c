// Instructions as text, and disassembly through Zydis.
#include "x64/listing.h"

#include <Zydis/Zydis.h>
#include <inttypes.h>

static void print_location(Text *out, const Sequence *sequence, Location location) {
  static const char *const general[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                        "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
  if (location.kind == LOCATION_SLOT) {
    text_printf(out, "stack %u", location.index);
  } else if (location.kind == LOCATION_CONSTANT) {
    const Node *node = sequence_virtual(sequence, location.index)->node;
    text_add_char(out, '#');
    param_print(out, node->opcode, node->param);
  } else if (location.index >= XMM0) {
    text_printf(out, "xmm%u", location.index - XMM0);
  } else {
    text_add(out, general[location.index]);
  }
}

static void print_operand(Text *out, const Sequence *sequence, const InstructionOperand *operand) {
  if (sequence_virtual(sequence, operand->value)->is_constant) {
    print_location(out, sequence, (Location){LOCATION_CONSTANT, operand->value});
    return;
  }
  text_printf(out, "v%u", operand->value);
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
  if (instruction->subject != instruction->base.node)
    text_printf(out, " %s%s", instruction->negated ? "not " : "",
                operators[instruction->subject->opcode].name);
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

static void record_instructions(const Sequence *sequence, const BasicBlock *block) {
  Text text = {0}, moves = {0};
  for (uint32_t i = block->first; i < block->end; i++) {
    const MachineInstruction *instruction = sequence->instructions.items[i];
    text_clear(&text);
    text_clear(&moves);
    print_instruction(&text, sequence, instruction);
    print_moves(&moves, sequence, instruction->moves);
    print_moves(&moves, sequence, instruction->late_moves);
    RECORD(instruction,
           &(RecordedInstruction){(int32_t)block->index, (int32_t)instruction->node->id,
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
  VECTOR_EACH (block, &sequence->blocks) record_instructions(sequence, *block);
  Text location = {0};
  for (VirtualId value = 0; lifetimes && value < sequence->virtuals.count; value++) {
    const LiveRange *range = &lifetimes->ranges[value];
    for (const RangePiece *piece = &range->first; piece && range->piece_count; piece = piece->next)
      record_piece(sequence, piece, &location);
  }
  text_free(&location);
}

// ---- Disassembly ----

typedef struct {
  uint32_t offset;
  const CodeMark *mark;
} PlacedMark;

static int compare_marks(const void *first, const void *second) {
  const PlacedMark *a = first, *b = second;
  if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
  return a->mark < b->mark ? -1 : 1;
}

static PlacedMark *sorted_marks(const CodeGenerator *gen) {
  PlacedMark *marks = ARENA_ARRAY(gen->selection->sequence.arena, PlacedMark, gen->marks.count);
  for (uint32_t i = 0; i < gen->marks.count; i++)
    marks[i] =
        (PlacedMark){asm_label_offset(&gen->masm, gen->marks.items[i].label), &gen->marks.items[i]};
  qsort(marks, gen->marks.count, sizeof *marks, compare_marks);
  return marks;
}

typedef struct {
  ZydisDecoder decoder;
  ZydisFormatter formatter;
  char text[128];
} Disassembler;

static void disassembler_init(Disassembler *disassembler) {
  ZydisFormatter *formatter = &disassembler->formatter;
  ZydisDecoderInit(&disassembler->decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisFormatterInit(formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  ZydisFormatterSetProperty(formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  ZydisFormatterSetProperty(formatter, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
                            ZYDIS_PADDING_DISABLED);
}

// Addresses count from the start of the code. Returns the instruction's length.
static uint32_t disassemble(Disassembler *disassembler, const MachineCode *code, uint32_t offset) {
  ZydisDecodedInstruction instruction;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  CHECK(ZYAN_SUCCESS(ZydisDecoderDecodeFull(&disassembler->decoder, code->start + offset,
                                            code->size - offset, &instruction, operands)));
  CHECK(ZYAN_SUCCESS(ZydisFormatterFormatInstruction(
      &disassembler->formatter, &instruction, operands, instruction.operand_count_visible,
      disassembler->text, sizeof disassembler->text, offset, NULL)));
  return instruction.length;
}

void record_code(CodeGenerator *gen) {
  if (!gen->code->start) return;
  Disassembler disassembler;
  disassembler_init(&disassembler);
  const PlacedMark *current = sorted_marks(gen), *last = current + gen->marks.count - 1;
  for (uint32_t offset = 0, length; offset < gen->data_offset; offset += length) {
    while (current < last && current[1].offset <= offset) current++;
    const CodeMark *mark = current->mark;
    length = disassemble(&disassembler, gen->code, offset);
    RECORD(code_line,
           &(RecordedCodeLine){.offset = (int32_t)offset,
                               .block = mark->block ? (int32_t)mark->block->index : NO_ID,
                               .node = mark->node ? (int32_t)mark->node->id : NO_ID,
                               .text = disassembler.text,
                               .comment = current->offset == offset ? mark->comment : NULL});
  }
}
