// The walk over blocks and instructions, and the helpers for slow paths.
#include "x64/generator.h"

enum { LOOP_ALIGNMENT = 16 };

bool x64_is_supported(void) {
  return __builtin_cpu_supports("avx") && __builtin_cpu_supports("bmi2");
}

void mark_code(CodeGenerator *gen, const Node *node, const char *comment) {
  if (RECORDING)
    VECTOR_PUSH(&gen->marks, (CodeMark){asm_label_here(&gen->masm), node, gen->block, comment});
}

AsmLabel label_on_demand(CodeGenerator *gen, AsmLabel *label) {
  if (!label->index) *label = new_label(gen);
  return *label;
}

void begin_slow_path(CodeGenerator *gen, AsmLabel entry) {
  asm_begin_cold(&gen->masm);
  bind(gen, entry);
  mark_code(gen, gen->instruction ? current_node(gen) : NULL, "slow path");
}

void end_slow_path(CodeGenerator *gen, AsmLabel resume) {
  jump(gen, resume);
  asm_end_cold(&gen->masm);
}

AsmLabel begin_slow_path_if(CodeGenerator *gen, Condition condition) {
  AsmLabel entry = new_label(gen);
  jump_if(gen, condition, entry);
  AsmLabel resume = asm_label_here(&gen->masm);
  begin_slow_path(gen, entry);
  return resume;
}

void call_preserving(CodeGenerator *gen, const void *function, X64Operand first,
                     X64Operand second) {
  bool floats_are_live = gen->instruction->base.live_registers & x64_registers.floating;
  X64(PUSH, second);
  X64(PUSH, first);
  asm_load_constant(&gen->masm, SCRATCH, (uint64_t)function);
  asm_call(&gen->masm,
           floats_are_live ? gen->stubs->call_keeping_all : gen->stubs->call_keeping_general);
}

void test_for_cell(CodeGenerator *gen, X64Register value) {
  X64(TEST, asm_literal(&gen->masm, VALUE_NOT_CELL_MASK), r64(value));
}

static const X64Instruction *instruction_at(const CodeGenerator *gen, uint32_t index) {
  return (const X64Instruction *)gen->selection->sequence.instructions.items[index];
}

static bool only_jumps(const CodeGenerator *gen, const BasicBlock *block) {
  const X64Instruction *first = instruction_at(gen, block->first);
  return first->emitter == &jump_emitter && !first->base.moves && !first->base.late_moves &&
         block->index > 0 && !block_is_loop_header(block);
}

// A block that only jumps shares the label of its target, and is left out.
static void label_blocks(CodeGenerator *gen) {
  const BlockList *blocks = &gen->selection->sequence.blocks;
  gen->block_labels = ARENA_ARRAY(gen->selection->sequence.arena, AsmLabel, blocks->count);
  for (uint32_t i = blocks->count; i-- > 0;) {
    const BasicBlock *block = blocks->items[i];
    const BasicBlock *target = only_jumps(gen, block) ? VECTOR_LAST(&block->successors) : block;
    gen->block_labels[i] = label_on_demand(gen, &gen->block_labels[target->index]);
  }
}

static void emit_instruction(CodeGenerator *gen, uint32_t index) {
  const X64Instruction *instruction = gen->instruction = instruction_at(gen, index);
  gen->index = index;
  mark_code(gen, instruction->base.node, NULL);
  emit_parallel_moves(gen, instruction->base.moves);
  emit_parallel_moves(gen, instruction->base.late_moves);
  if (gen->options.stress_countdown) emit_stress_exit(gen);
  instruction->emitter->emit(gen);
}

static bool enters_loop(const BasicBlock *previous, const BasicBlock *block) {
  return previous && block->loop && !block->deferred && !block_is_in_loop(previous, block->loop);
}

static void emit_blocks(CodeGenerator *gen) {
  BlockList order = {.arena = gen->selection->sequence.arena};
  VECTOR_EACH (block, &gen->selection->schedule->code_order) {
    if (!only_jumps(gen, *block)) VECTOR_PUSH(&order, *block);
  }
  for (uint32_t i = 0; i < order.count; i++) {
    const BasicBlock *block = order.items[i];
    if (enters_loop(gen->block, block)) asm_align(&gen->masm, LOOP_ALIGNMENT);
    gen->block = block;
    gen->next_label =
        i + 1 < order.count ? gen->block_labels[order.items[i + 1]->index] : (AsmLabel){0};
    bind(gen, gen->block_labels[block->index]);
    for (uint32_t index = block->first; index < block->end; index++) emit_instruction(gen, index);
  }
}

static void emit_jump_tables(CodeGenerator *gen) {
  gen->data_offset = asm_offset(&gen->masm);
  VECTOR_EACH (table, &gen->jump_tables) {
    asm_align(&gen->masm, sizeof(int32_t));
    bind(gen, table->label);
    VECTOR_EACH (target, &table->targets) asm_table_entry(&gen->masm, table->label, *target);
  }
}

CodeGenerator *generate_code(Selection *selection, const Lifetimes *lifetimes, MachineCode *code,
                             CodeOptions options) {
  Arena *arena = selection->sequence.arena;
  CodeGenerator *gen = ARENA_NEW(arena, CodeGenerator);
  *gen = (CodeGenerator){.selection = selection,
                         .lifetimes = lifetimes,
                         .code = code,
                         .options = options,
                         .stubs = stubs_get(),
                         .exits.arena = arena,
                         .calls.arena = arena,
                         .jump_tables.arena = arena,
                         .marks.arena = arena};
  asm_init(&gen->masm, arena);
  label_blocks(gen);
  emit_prologue(gen);
  emit_blocks(gen);
  gen->cold_offset = asm_offset(&gen->masm);
  asm_append_cold(&gen->masm);
  emit_exits(gen);
  emit_jump_tables(gen);
  frame_saver_place_values(&selection->frames, lifetimes);
  code->start = asm_install(&gen->masm);
  code->size = asm_offset(&gen->masm);
  return gen;
}
