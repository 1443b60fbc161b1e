// `switch`: a jump table if the cases are enough integers close together, else one test after
// another.
#include "bytegen/generate.h"

#include "number/number.h"

enum { FEWEST_TABLE_CASES = 4, MOST_ENTRIES_PER_CASE = 8 };

typedef struct {
  int32_t first;
  uint32_t count; // 0 if there is to be no table
} CaseRange;

static CaseRange find_case_range(NodeList cases) {
  double lowest = INT32_MAX, highest = INT32_MIN;
  uint32_t count = 0;
  NODE_EACH(clause, cases) {
    const Node *test = clause->clause.test;
    if (!test) continue;
    if (test->kind != NODE_NUMBER || !number_is_int32(test->number)) return (CaseRange){0};
    lowest = MIN(lowest, test->number);
    highest = MAX(highest, test->number);
    count++;
  }
  if (count < FEWEST_TABLE_CASES || highest - lowest >= (double)count * MOST_ENTRIES_PER_CASE)
    return (CaseRange){0};
  return (CaseRange){(int32_t)lowest, (uint32_t)(highest - lowest) + 1};
}

static void jump_to_default(Bytegen *gen, NodeList cases, Label *labels) {
  Label *target = &gen->control->label;
  for (uint32_t i = 0; i < cases.count; i++)
    if (!cases.items[i]->clause.test) target = &labels[i];
  JUMP(gen, Jump, target);
}

static void generate_table(Bytegen *gen, NodeList cases, Register subject, Label *labels,
                           CaseRange range) {
  bool *is_bound = ARENA_ARRAY(gen->scratch, bool, range.count);
  EMIT(gen, Ldar, subject);
  JumpTable table = builder_switch(&gen->builder, range.first, range.count);
  jump_to_default(gen, cases, labels);
  for (uint32_t i = 0; i < cases.count; i++) {
    const Node *test = cases.items[i]->clause.test;
    uint32_t entry = test ? (uint32_t)(test->number - range.first) : 0;
    if (test && !is_bound[entry]) {
      is_bound[entry] = true;
      builder_bind_entry(&gen->builder, &table, entry);
    }
    bind(gen, &labels[i]);
    generate_statements(gen, cases.items[i]->clause.statements);
  }
}

static void generate_tests(Bytegen *gen, NodeList cases, Register subject, Label *labels) {
  for (uint32_t i = 0; i < cases.count; i++) {
    const Node *clause = cases.items[i];
    if (!clause->clause.test) continue;
    generate_value(gen, clause->clause.test);
    EMIT(gen, TestEqualStrict, subject, clause->slots[OWN_SLOT]);
    JUMP(gen, JumpIfTrue, &labels[i]);
  }
  jump_to_default(gen, cases, labels);
  for (uint32_t i = 0; i < cases.count; i++) {
    bind(gen, &labels[i]);
    generate_statements(gen, cases.items[i]->clause.statements);
  }
}

void generate_switch(Bytegen *gen, Node *node) {
  NodeList cases = node->switch_.cases;
  at_statement(gen, node);
  Register subject = generate_register(gen, node->switch_.subject);
  ScopeEntry entry;
  Control exit;
  enter_scope(gen, &entry, node->switch_.scope);
  Resources resources = begin_resources(gen, node->switch_.scope);
  push_control(gen, &exit, EXIT_BREAK, node);
  Label *labels = ARENA_ARRAY(gen->scratch, Label, cases.count);
  CaseRange range = find_case_range(cases);
  if (range.count)
    generate_table(gen, cases, subject, labels, range);
  else
    generate_tests(gen, cases, subject, labels);
  pop_control(gen);
  end_resources(gen, &resources);
  leave_scope(gen, &entry);
}
