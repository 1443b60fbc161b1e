// What the interpreter and the graph builder rely on, checked in every function of the test
// programs; and the liveness analysis.
#include "unit/unit.h"

#include "bytecode/liveness.h"
#include "bytegen/bytegen.h"
#include "bytegen/inspect.h"

#include <glob.h>

static Program *parse(const char *text) {
  Text message = {0};
  Program *program =
      inspect_parse(&message, "test", 1, chars_from_utf8(text, strlen(text)), PARSE_SCRIPT);
  if (!program) fail_msg("%s", message.chars);
  return program;
}

static void release(Program *program) {
  void *source = (void *)program->source.data;
  program_free(program);
  free(source);
}

// ---- Invariants

static void check_operands(const BytecodeFunction *code, const Instruction *instruction) {
  const BytecodeInfo *info = &bytecode_infos[instruction->bytecode];
  for (uint32_t i = 0; i < info->operand_count; i++) {
    int32_t operand = instruction->operands[i];
    int32_t count = (int32_t)instruction_register_count(instruction, i);
    if (info->operands[i] == OPERAND_SLOT) assert_non_null(bytecode_find_slot(code, operand));
    if (info->operands[i] == OPERAND_CONSTANT)
      assert_in_range(operand, 0, code->constant_count - 1);
    if (!count) continue;
    assert_true(operand + count <= (int32_t)code->register_count);
    assert_true(operand >= (count > 1 ? 0 : REGISTER_THIS - (int32_t)code->parameter_count));
  }
}

// An edge may lead into a loop only at its header.
static void check_edge(const Liveness *liveness, uint32_t from, uint32_t to) {
  assert_true(to == 0 || liveness->index_of_offset[to]);
  assert_true(to < liveness->function->length);
  for (const BytecodeLoop *loop = liveness_loop_around(liveness, to); loop; loop = loop->parent)
    assert_true(to == loop->header || (from >= loop->header && from < loop->end));
}

static void check_instruction(const Liveness *liveness, const Instruction *instruction) {
  const BytecodeFunction *code = liveness->function;
  check_operands(code, instruction);
  for (uint32_t i = 0; i < instruction_target_count(instruction); i++) {
    uint32_t target = instruction_target(code, instruction, i);
    assert_int_equal(target <= instruction->offset, instruction->bytecode == BC_JumpLoop);
    check_edge(liveness, instruction->offset, target);
  }
  const HandlerEntry *entry = bytecode_find_handler(code, instruction->offset);
  if (entry) assert_true(entry->handler >= entry->end);
  if (entry) check_edge(liveness, instruction->offset, entry->handler);
  if (instruction->next == code->length)
    assert_true(bytecode_is(instruction->bytecode, BYTECODE_ENDS_BLOCK));
  if (instruction->bytecode == BC_ToNumber)
    assert_in_range(bytecode_decode(code, instruction->next).bytecode, BC_Inc, BC_Dec);
}

static bool check_function(UNUSED FunctionNode *function, const BytecodeFunction *code,
                           void *count) {
  Arena arena = {0};
  const Liveness *liveness = liveness_analyze(&arena, code);
  BYTECODE_EACH (instruction, code) check_instruction(liveness, &instruction);
  for (uint32_t i = 1; i < liveness->loop_count; i++)
    assert_true(liveness->loops[i - 1].header < liveness->loops[i].header);
  assert_false(liveness_has_accumulator(liveness, liveness_in(liveness, 0)));
  arena_free(&arena);
  ++*(uint32_t *)count;
  return true;
}

static uint32_t check_source(const char *text) {
  uint32_t count = 0;
  Program *program = parse(text);
  inspect_functions(program->root, check_function, &count);
  release(program);
  return count;
}

static void the_test_programs_keep_the_invariants(UNUSED void **state) {
  glob_t found;
  uint32_t function_count = 0;
  assert_int_equal(glob("tests/js/*/*.js", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    Text source = {0};
    assert_true(text_read_file(&source, found.gl_pathv[i]));
    function_count += check_source(source.chars);
    text_free(&source);
  }
  assert_true(function_count > found.gl_pathc);
  globfree(&found);
}

// Past 256 and 65,536 constants, jumps and their constants need wider operands.
static void jumps_over_huge_bodies_keep_the_invariants(UNUSED void **state) {
  for (uint32_t size = 60; size < 70000; size *= 33) {
    Text source = {0};
    text_add(&source, "function* f(a) { while (a) { if (a.skip) continue;");
    for (uint32_t i = 0; i < size + 600; i++) text_printf(&source, "if (a) a = %u.5;", i);
    text_add(&source, "yield a; } }");
    assert_int_equal(check_source(source.chars), 2);
    text_free(&source);
  }
}

// ---- Liveness

static const Liveness *analyze_first_function(Program *program) {
  FunctionNode *function =
      program->root->body->scope->functions.items[0]->declared_function.function;
  return liveness_analyze(&program->arena, bytegen_function(function));
}

static BitSet live_before(const Liveness *liveness, Bytecode bytecode) {
  BYTECODE_EACH (instruction, liveness->function)
    if (instruction.bytecode == bytecode) return liveness_in(liveness, instruction.offset);
  fail_msg("there is no %s", bytecode_infos[bytecode].name);
  return (BitSet){0};
}

static void a_variable_stays_live_around_a_loop(UNUSED void **state) {
  Program *program = parse("function f(n, unused) { var kept = 1, spent = 2, i = spent;"
                           "while (i < n) { while (kept) debugger; i = i * 3; } }");
  const Liveness *liveness = analyze_first_function(program);
  BitSet live = live_before(liveness, BC_Debugger);
  assert_true(liveness_has(liveness, live, 0) && liveness_has(liveness, live, 2));
  assert_true(liveness_has(liveness, live, register_of_argument(0)));
  assert_false(liveness_has(liveness, live, 1));
  assert_false(liveness_has(liveness, live, register_of_argument(1)));

  assert_int_equal(liveness->loop_count, 2);
  const BytecodeLoop *outer = &liveness->loops[0], *inner = &liveness->loops[1];
  assert_ptr_equal(inner->parent, outer);
  assert_true(loop_assigns(liveness, outer, 2));
  assert_false(loop_assigns(liveness, inner, 2) || loop_assigns(liveness, outer, 0));
  release(program);
}

static void a_handler_keeps_alive_what_a_throwing_load_would_replace(UNUSED void **state) {
  Program *program = parse("function f(o) { var v = 1; try { v = o.p; } catch { return v; } }");
  const Liveness *liveness = analyze_first_function(program);
  assert_true(liveness_has(liveness, live_before(liveness, BC_LdrNamedProperty), 0));
  release(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_test_programs_keep_the_invariants),
      cmocka_unit_test(jumps_over_huge_bodies_keep_the_invariants),
      cmocka_unit_test(a_variable_stays_live_around_a_loop),
      cmocka_unit_test(a_handler_keeps_alive_what_a_throwing_load_would_replace),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
