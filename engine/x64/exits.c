// The ways out of optimized code other than a return: exceptions and deoptimization.
//
// An exit is one call, whose return address tells the deoptimizer which it was. The deoptimizer
// finishes the function in the interpreter, and the code then returns that result.
#include "x64/code_space.h"
#include "x64/generator.h"

DeoptPoint current_deopt_point(const CodeGenerator *gen) {
  const Node *node =
      node_frame_state(current_node(gen)) ? current_node(gen) : gen->instruction->subject;
  return (DeoptPoint){.position = position_at(gen->index, POSITION_OUTPUT),
                      .frame = gen->instruction->frame,
                      .node = node->id,
                      .source = node->position};
}

static const SavedValue *save_guard_input(CodeGenerator *gen, uint32_t index) {
  const X64Instruction *instruction = gen->instruction;
  if (index >= instruction->base.input_count) return NULL;
  bool is_lost = index == 1 && (input_is_output(gen, index) ||
                                instruction->subject_emitter == &bounds_in_memory_test);
  if (is_lost) return NULL;
  SavedValue *saved = ARENA_NEW(&gen->code->arena, SavedValue);
  saved->rep = node_input(instruction->subject, index ^ instruction->reversed)->rep;
  if (input_is_constant(gen, index)) {
    saved->bits = input_bits(gen, index);
    return saved;
  }
  saved->kind = SAVED_IN_FRAME;
  saved->place_count = 1;
  saved->places = arena_copy(&gen->code->arena, &(ValuePlace){0, input_location(gen, index)},
                             sizeof(ValuePlace));
  return saved;
}

static const Guard *save_guard(CodeGenerator *gen) {
  const Node *subject = gen->instruction->subject;
  Guard *guard = ARENA_NEW(&gen->code->arena, Guard);
  guard->test = subject->opcode;
  if (gen->instruction->subject_emitter == &bit_test) return guard;
  for (uint32_t i = 0; i < MIN(subject->value_count, 2); i++)
    guard->inputs[i ^ gen->instruction->reversed] = save_guard_input(gen, i);
  if (subject->opcode == OP_CheckShapes || subject->opcode == OP_CompareShapes) {
    const ShapeSet *shapes = node_shapes(subject);
    guard->shapes =
        arena_copy(&gen->code->arena, shapes, sizeof *shapes + shapes->count * sizeof(Shape *));
  }
  return guard;
}

static AsmLabel add_exit(CodeGenerator *gen, DeoptExit exit) {
  VECTOR_PUSH(&gen->exits, (PendingExit){new_label(gen), exit, gen->block});
  return VECTOR_LAST(&gen->exits).label;
}

AsmLabel deopt_exit(CodeGenerator *gen, DeoptReason reason) {
  DeoptPoint point = current_deopt_point(gen);
  const PendingExit *last = gen->exits.count ? &VECTOR_LAST(&gen->exits) : NULL;
  if (last && last->exit.point.position == point.position && last->exit.reason == reason &&
      !last->exit.is_stress)
    return last->label;
  return add_exit(gen, (DeoptExit){point, reason, .guard = RECORDING ? save_guard(gen) : NULL});
}

void emit_stress_exit(CodeGenerator *gen) {
  if (!gen->instruction->frame || node_has(current_node(gen), MAY_CALL | CONTROL_OUT)) return;
  X64(DEC, mem_global(4, gen->options.stress_countdown));
  jump_if(gen, CC_EQUAL, add_exit(gen, (DeoptExit){current_deopt_point(gen), .is_stress = true}));
}

static void emit_shared_exits(CodeGenerator *gen, AsmLabel deoptimize) {
  AsmLabel leave = new_label(gen);
  gen->block = NULL;
  mark_code(gen, NULL, "call the deoptimizer");
  gen->code->deoptimizer_offset = asm_offset(&gen->masm);
  bind(gen, deoptimize);
  asm_load_constant(&gen->masm, SCRATCH, (uint64_t)gen->options.deoptimizer);
  asm_call(&gen->masm, gen->stubs->deoptimize);
  X64(POP, r64(SCRATCH));
  jump(gen, leave);
  mark_code(gen, NULL, "leave with an exception");
  bind(gen, gen->unwind);
  X64(MOV, r32(RAX), imm(BITS_EXCEPTION));
  bind(gen, leave);
  emit_epilogue(gen);
}

static void mark_exit(CodeGenerator *gen, const PendingExit *pending) {
#define DEOPT_REASON(name, ...) "deoptimize: " #name,
  static const char *const comments[] = {
#include "ir/deopt_reasons.def"
  };
  gen->block = pending->block;
  mark_code(gen, gen->selection->schedule->graph->nodes.items[pending->exit.point.node],
            pending->exit.is_stress ? "deoptimize: stress" : comments[pending->exit.reason]);
}

void emit_exits(CodeGenerator *gen) {
  MachineCode *code = gen->code;
  AsmLabel deoptimize = new_label(gen);
  DeoptExit *exits = ARENA_ARRAY(&code->arena, DeoptExit, gen->exits.count);
  VECTOR_EACH (pending, &gen->exits) {
    if (RECORDING) mark_exit(gen, pending);
    bind(gen, pending->label);
    asm_call_label(&gen->masm, deoptimize);
    pending->exit.point.offset = asm_offset(&gen->masm);
    exits[code->exit_count++] = pending->exit;
  }
  emit_shared_exits(gen, deoptimize);
  code->exits = exits;
  code->calls = arena_copy(&code->arena, gen->calls.items, gen->calls.count * sizeof(CallPoint));
  code->call_count = gen->calls.count;
}

// What follows each call is a test for an exception, which is longer than the patch.
void machine_code_invalidate(const MachineCode *code) {
  if (!code->call_count) return;
  code_space_make_writable(code->start, code->size);
  for (uint32_t i = 0; i < code->call_count; i++)
    asm_patch_call(code->start + code->calls[i].point.offset - ASM_CALL_SIZE,
                   code->start + code->deoptimizer_offset);
  code_space_make_executable(code->start, code->size);
}
