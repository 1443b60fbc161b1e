// Jumps, the users of conditions, and the ways into and out of a function.
#include "x64/generator.h"

#include "bytecode/bytecode.h"
#include "object/vm.h"

// Comparisons are predicted better than a jump through a table, so a table pays only for many
// cases, and not if most of its entries would be the default.
enum { MAX_CASES_IN_A_ROW = 3, MIN_TABLE_CASES = 16, MAX_TABLE_ENTRIES_PER_CASE = 8 };

static AsmLabel successor_label(const CodeGenerator *gen, uint32_t index) {
  return gen->block_labels[gen->block->successors.items[index]->index];
}

static void go_to(CodeGenerator *gen, AsmLabel target) {
  if (target.index != gen->next_label.index) jump(gen, target);
}

// After a throw, the handler is the last successor.
static void emit_jump(CodeGenerator *gen) {
  go_to(gen, successor_label(gen, gen->block->successors.count - 1));
}

static void bind_if_used(CodeGenerator *gen, AsmLabel label) {
  if (label.index) bind(gen, label);
}

static Condition run_test(CodeGenerator *gen, TestExits *exits) {
  if (!gen->instruction->negated) return current_emitter(gen)->test(gen, exits);
  TestExits opposite = {exits->if_false, exits->if_true};
  Condition condition = current_emitter(gen)->test(gen, &opposite);
  *exits = (TestExits){opposite.if_false, opposite.if_true};
  return condition_negate(condition);
}

static void emit_branch(CodeGenerator *gen) {
  TestExits exits = {successor_label(gen, 0), successor_label(gen, 1)};
  Condition condition = run_test(gen, &exits);
  BasicBlock *const *successors = gen->block->successors.items;
  bool jumps_if_true = exits.if_false.index == gen->next_label.index ||
                       (exits.if_true.index != gen->next_label.index &&
                        successors[0]->frequency >= successors[1]->frequency);
  jump_if(gen, jumps_if_true ? condition : condition_negate(condition),
          jumps_if_true ? exits.if_true : exits.if_false);
  go_to(gen, jumps_if_true ? exits.if_false : exits.if_true);
}

static void deoptimize_unless(CodeGenerator *gen, DeoptReason reason) {
  TestExits exits = {.if_false = deopt_exit(gen, reason)};
  jump_if(gen, condition_negate(run_test(gen, &exits)), exits.if_false);
  bind_if_used(gen, exits.if_true);
}

void emit_check(CodeGenerator *gen) { deoptimize_unless(gen, gen->instruction->emitter->reason); }

static void emit_conditional_deoptimize(CodeGenerator *gen) {
  deoptimize_unless(gen, (DeoptReason)current_node(gen)->param.integer);
}

static void emit_deoptimize(CodeGenerator *gen) {
  jump(gen, deopt_exit(gen, (DeoptReason)current_node(gen)->param.integer));
}

static void choose_by_jumps(CodeGenerator *gen, Condition condition, TestExits exits,
                            Location if_true, Location if_false) {
  AsmLabel done = new_label(gen);
  jump_if(gen, condition_negate(condition), label_on_demand(gen, &exits.if_false));
  bind_if_used(gen, exits.if_true);
  emit_move(gen, output_location(gen), if_true);
  jump(gen, done);
  bind(gen, exits.if_false);
  emit_move(gen, output_location(gen), if_false);
  bind(gen, done);
}

void emit_bit(CodeGenerator *gen) {
  TestExits exits = {0};
  Condition condition = run_test(gen, &exits);
  if (exits.if_true.index || exits.if_false.index) {
    choose_by_jumps(gen, condition, exits, constant_location(gen, 1), constant_location(gen, 0));
    return;
  }
  asm_set_if(&gen->masm, condition, output_register(gen));
  X64(MOVZX, r32(output_register(gen)), r8(output_register(gen)));
}

static void emit_select(CodeGenerator *gen) {
  uint32_t count = gen->instruction->base.input_count;
  Location if_true = input_location(gen, count - 2), if_false = input_location(gen, count - 1);
  TestExits exits = {0};
  Condition condition = run_test(gen, &exits);
  if (exits.if_true.index || exits.if_false.index || current_node(gen)->rep == REP_FLOAT64) {
    choose_by_jumps(gen, condition, exits, if_true, if_false);
    return;
  }
  emit_move(gen, output_location(gen), if_false);
  if (if_true.kind == LOCATION_CONSTANT) {
    emit_move(gen, location_of_register(SCRATCH), if_true);
    if_true = location_of_register(SCRATCH);
  }
  asm_move_if(&gen->masm, condition, r64(output_register(gen)), location_operand(gen, if_true, 8));
}

// ---- Switch ----

typedef struct {
  int64_t value;
  AsmLabel target;
} SwitchCase;

static int compare_cases(const void *a, const void *b) {
  return ((const SwitchCase *)a)->value < ((const SwitchCase *)b)->value ? -1 : 1;
}

static void jump_through_table(CodeGenerator *gen, const SwitchCase *cases, uint32_t count,
                               AsmLabel otherwise) {
  JumpTable table = {new_label(gen), {.arena = gen->selection->sequence.arena}};
  for (const SwitchCase *next = cases; next < cases + count;) {
    bool is_case = next->value == cases[0].value + table.targets.count;
    VECTOR_PUSH(&table.targets, is_case ? (next++)->target : otherwise);
  }
  VECTOR_PUSH(&gen->jump_tables, table);
  X64Register entry = gen->instruction->base.temporaries[0].location.index;
  X64(MOV, r32(entry), r32(input_register(gen, 0)));
  if (cases[0].value) X64(SUB, r32(entry), imm(cases[0].value));
  X64(CMP, r32(entry), imm(table.targets.count));
  jump_if(gen, CC_ABOVE_EQUAL, otherwise);
  X64(LEA, r64(SCRATCH), mem_label(8, table.label));
  X64(MOVSXD, r64(entry), mem_indexed(4, SCRATCH, entry, 4, 0));
  X64(ADD, r64(entry), r64(SCRATCH));
  X64(JMP, r64(entry));
}

static void search_cases(CodeGenerator *gen, const SwitchCase *cases, uint32_t count,
                         AsmLabel otherwise) {
  X64Operand value = r32(input_register(gen, 0));
  if (count <= MAX_CASES_IN_A_ROW) {
    for (uint32_t i = 0; i < count; i++) {
      X64(CMP, value, imm(cases[i].value));
      jump_if(gen, CC_EQUAL, cases[i].target);
    }
    jump(gen, otherwise);
  } else if (count >= MIN_TABLE_CASES && cases[count - 1].value - cases[0].value <
                                             (int64_t)count * MAX_TABLE_ENTRIES_PER_CASE) {
    jump_through_table(gen, cases, count, otherwise);
  } else {
    AsmLabel upper_half = new_label(gen);
    X64(CMP, value, imm(cases[count / 2].value));
    jump_if(gen, CC_GREATER_EQUAL, upper_half);
    search_cases(gen, cases, count / 2, otherwise);
    bind(gen, upper_half);
    search_cases(gen, cases + count / 2, count - count / 2, otherwise);
  }
}

static void emit_switch(CodeGenerator *gen) {
  const BlockList *successors = &gen->block->successors;
  SwitchCase *cases = ARENA_ARRAY(gen->selection->sequence.arena, SwitchCase, successors->count);
  AsmLabel otherwise = successor_label(gen, 0);
  uint32_t count = 0;
  for (uint32_t i = 0; i < successors->count; i++) {
    const Node *head = successors->items[i]->head;
    if (head->opcode == OP_IfDefault)
      otherwise = successor_label(gen, i);
    else
      cases[count++] = (SwitchCase){head->param.integer, successor_label(gen, i)};
  }
  qsort(cases, count, sizeof *cases, compare_cases);
  search_cases(gen, cases, count, otherwise);
}

// ---- Values that come in and go out ----

static void emit_copy(CodeGenerator *gen) {
  emit_move(gen, output_location(gen), input_location(gen, 0));
}

static void emit_argument(CodeGenerator *gen) {
  int32_t index = register_of_argument(0) - (int32_t)current_node(gen)->param.integer;
  AsmLabel missing = new_label(gen), done = new_label(gen);
  X64(CMP, input_operand(gen, 0, 4), imm(index));
  jump_if(gen, CC_BELOW_EQUAL, missing);
  X64(MOV, r64(output_register(gen)), mem(8, input_register(gen, 1), 8 * index));
  bind(gen, done);
  begin_slow_path(gen, missing);
  X64(MOV, r32(output_register(gen)), imm(BITS_UNDEFINED));
  end_slow_path(gen, done);
}

static void emit_osr_value(CodeGenerator *gen) {
  X64(MOV, r64(output_register(gen)),
      mem(8, input_register(gen, 0), 8 * (int32_t)current_node(gen)->param.integer));
}

static void emit_return(CodeGenerator *gen) {
  emit_move(gen, location_of_register(RAX), input_location(gen, 0));
  emit_epilogue(gen);
}

static void emit_set_exception(CodeGenerator *gen) {
  store_location(gen, mem_global(8, &vm.exception), input_location(gen, 0));
}

static void emit_take_exception(CodeGenerator *gen) {
  X64(MOV, r64(output_register(gen)), mem_global(8, &vm.exception));
  X64(MOV, mem_global(8, &vm.exception), imm(BITS_HOLE));
}

static void emit_unwind(CodeGenerator *gen) { jump(gen, gen->unwind); }

const Emitter constant_emitter = {.emit = emit_copy};
const Emitter jump_emitter = {.emit = emit_jump};

const Emitter control_emitters[] = {
    {OP_Branch, .emit = emit_branch},
    {OP_Switch, emit_switch, {IN_REGISTER}, .traits = NEEDS_TEMPORARY},
    {OP_Select, .emit = emit_select},
    {OP_Deoptimize, .emit = emit_deoptimize},
    {OP_DeoptimizeIf, .emit = emit_conditional_deoptimize},
    {OP_DeoptimizeUnless, .emit = emit_conditional_deoptimize},
    {OP_Parameter, .emit = emit_argument},
    {OP_OsrValue, .emit = emit_osr_value},
    {OP_Return, .emit = emit_return},
    {OP_JSThrow, .emit = emit_set_exception},
    {OP_IfException, .emit = emit_take_exception},
    {OP_Throw, .emit = emit_unwind},
    {0},
};
