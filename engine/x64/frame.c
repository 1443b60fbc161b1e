// Entering and leaving the frame of optimized code.
#include "x64/generator.h"

#include "ir/compilation.h"
#include "object/frame.h"
#include "runtime/errors.h"

enum { STACK_ALIGNMENT = 16 };

static int32_t saved_size(const CodeGenerator *gen) {
  return 8 * __builtin_popcount(gen->saved_registers);
}

static void lay_out_frame(CodeGenerator *gen) {
  const Sequence *sequence = &gen->selection->sequence;
  gen->saved_registers = (sequence->used_registers & x64_registers.callee_saved) | 1U << TAG;
  gen->code->first_slot = -saved_size(gen) - 8;
  gen->frame_size = (int32_t)ALIGN_UP(
      saved_size(gen) + 8 * (sequence->slot_count + gen->selection->outgoing_count),
      STACK_ALIGNMENT);
}

// The stack has room below its limit for any one frame, so code that calls nothing need not look.
static void emit_stack_check(CodeGenerator *gen) {
  X64(CMP, r64(RSP), mem_global(8, &vm.stack_limit));
  begin_slow_path_if(gen, CC_BELOW);
  asm_call(&gen->masm, throw_stack_overflow);
  end_slow_path(gen, gen->unwind);
}

static void read_interpreter_frame(CodeGenerator *gen) {
  X64Register frame = argument_registers[0];
  X64(MOV, r64(argument_registers[INCOMING_RECEIVER]), FIELD(frame, Frame, registers));
  X64(MOV, r32(argument_registers[INCOMING_ARGUMENT_COUNT]), FIELD(frame, Frame, argc));
  X64(MOV, r64(argument_registers[INCOMING_ARGUMENT_VECTOR]), FIELD(frame, Frame, argv));
}

static void receive_incoming_values(CodeGenerator *gen) {
  const Selection *selection = gen->selection;
  // The C convention leaves the upper half of a 32-bit argument undefined. Only what compares the
  // count with a parameter's index can do without clearing it.
  X64Register count = argument_registers[INCOMING_ARGUMENT_COUNT];
  if (selection->frames.argument_count) X64(MOV, r32(count), r32(count));
  Move moves[INCOMING_COUNT], *list = NULL;
  for (int i = 0; i < INCOMING_COUNT; i++) {
    if (!selection->incoming[i]) continue;
    moves[i] = (Move){lifetimes_location(gen->lifetimes, selection->incoming[i], 0),
                      location_of_register(argument_registers[i]), list};
    list = &moves[i];
  }
  emit_parallel_moves(gen, list);
}

void emit_prologue(CodeGenerator *gen) {
  const Graph *graph = gen->selection->schedule->graph;
  lay_out_frame(gen);
  gen->entry = asm_label_here(&gen->masm);
  gen->unwind = new_label(gen);
  mark_code(gen, graph->start, "prologue");
  X64(PUSH, r64(RBP));
  X64(MOV, r64(RBP), r64(RSP));
  EACH_REGISTER (name, gen->saved_registers) X64(PUSH, r64(name));
  if (gen->frame_size > saved_size(gen)) X64(SUB, r64(RSP), imm(gen->frame_size - saved_size(gen)));
  asm_load_constant(&gen->masm, TAG, VALUE_INT32_TAG);
  // In the middle of a function, an overflow reported from here would skip its handlers.
  if (graph->compilation->osr_offset != NO_OSR)
    read_interpreter_frame(gen);
  else if (gen->selection->makes_calls)
    emit_stack_check(gen);
  receive_incoming_values(gen);
}

void emit_epilogue(CodeGenerator *gen) {
  if (gen->frame_size > saved_size(gen)) X64(ADD, r64(RSP), imm(gen->frame_size - saved_size(gen)));
  for (int name = R15; name >= 0; name--)
    if (gen->saved_registers >> name & 1) X64(POP, r64(name));
  X64(POP, r64(RBP));
  ASM0(&gen->masm, RET);
}
