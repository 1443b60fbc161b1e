// The graph's edits, the reducer driver, the verifier and graph text.
#include "unit/unit.h"

#include "ir/cursor.h"
#include "ir/graph_text.h"
#include "ir/reducer.h"
#include "ir/verifier.h"

static Arena arena;

static Graph *parse(const char *text) {
  Text problem = {0};
  Graph *graph = graph_parse(&arena, text, &problem);
  assert_string_equal(text_string(&problem), "");
  return graph;
}

static char *print(Graph *graph) {
  Text text = {0};
  graph_print(&text, graph, true);
  char *printed = arena_strdup(&arena, text_string(&text));
  text_free(&text);
  return printed;
}

static const char *fault_of(Graph *graph) {
  Text problem = {0};
  const char *fault = graph_verify(graph, &problem) ? "" : arena_strdup(&arena, problem.chars);
  text_free(&problem);
  return fault;
}

static Node *find(Graph *graph, Opcode opcode) {
  VECTOR_EACH (node, &graph->nodes) {
    if ((*node)->opcode == opcode && !(*node)->removed) return *node;
  }
  return NULL;
}

static const char counting_loop[] = "start = Start\n"
                                    "one = NumberConstant[1]\n"
                                    "loop = Loop(start, again)\n"
                                    "i = Phi(one, next, loop) <Range(1,9)>\n"
                                    "next = NumberAdd(i, one)\n"
                                    "more = NumberLessThan(next, i)\n"
                                    "branch = Branch[True](more, loop)\n"
                                    "again = IfTrue(branch)\n"
                                    "done = IfFalse(branch)\n"
                                    "return = Return(i, start, done)\n"
                                    "end = End(return)\n";

static const char call_in_try[] = "start = Start\n"
                                  "f = Parameter[-5](start)\n"
                                  "state = FrameState[0](f)\n"
                                  "call = JSCall(f, f, state, start, start)\n"
                                  "ok = IfSuccess(call)\n"
                                  "caught = IfException(call, call)\n"
                                  "a = Return(call, call, ok)\n"
                                  "b = Return(caught, caught, caught)\n"
                                  "end = End(a, b)\n";

static void printed_text_parses_to_the_same_graph(UNUSED void **state) {
  char *printed = print(parse(counting_loop));
  assert_non_null(strstr(printed, "<Range(1,9)>"));
  assert_string_equal(print(parse(printed)), printed);
}

static void bad_text_is_refused_with_its_line(UNUSED void **state) {
  Text problem = {0};
  assert_null(graph_parse(&arena, "a = Start\nb = Nonsense(a)\n", &problem));
  assert_string_equal(problem.chars, "cannot read the line: b = Nonsense(a)");
  text_free(&problem);
}

static void uses_survive_growing_and_shrinking(UNUSED void **state) {
  Graph *graph = parse("start = Start");
  Node *merge = GRAPH_ADD(graph, OP_Merge, graph->start), *dead = graph_dead(graph);
  for (uint32_t i = 0; i < 100; i++)
    graph_insert_input(graph, merge, i / 2, i % 2 ? dead : graph->start);
  for (uint32_t i = 0; i < 30; i++) graph_remove_input(graph, merge, i);
  uint32_t uses = 0;
  EACH_USE (use, dead) uses += node_input(merge, edge_index(use)) == dead;
  EACH_USE (use, graph->start) uses += node_input(merge, edge_index(use)) == graph->start;
  assert_int_equal(uses, 71);
  assert_int_equal(node_control_count(merge), 71);
}

static void an_operator_that_cannot_throw_loses_its_handler(UNUSED void **state) {
  Graph *graph = parse(call_in_try);
  Node *call = find(graph, OP_JSCall);
  graph_set_operator(graph, call, OP_ReferenceEqual, NO_PARAM);
  assert_int_equal(call->input_count, 2);
  assert_ptr_equal(node_control(node_input(graph->end, 0)), graph->start);
  assert_ptr_equal(node_effect(node_input(graph->end, 0)), graph->start);
  assert_ptr_equal(node_control(node_input(graph->end, 1)), graph_dead(graph));
}

static void calls_that_replace_a_call_share_its_handler(UNUSED void **state) {
  Graph *graph = parse(call_in_try);
  Node *call = find(graph, OP_JSCall), *f = node_input(call, 0);
  Cursor at = cursor_before(graph, call);
  Node *first = EMIT(&at, OP_JSCall, f, f);
  cursor_replace(&at, call, EMIT(&at, OP_JSCall, first, f));
  Node *caught = node_input(node_input(graph->end, 1), 0);
  assert_int_equal(caught->opcode, OP_Phi);
  assert_ptr_equal(node_control(node_input(caught, 0)), first);
  assert_string_equal(fault_of(graph), "");
}

static Node *fold_addition(Reducer *self, Node *node) {
  if (node->opcode != OP_NumberAdd) return NULL;
  Node *left = node_input(node, 0), *right = node_input(node, 1);
  assert_true(left->opcode == OP_NumberConstant && right->opcode == OP_NumberConstant);
  return reduced(self, RULE_FoldConstants,
                 graph_number(self->graph, left->param.number + right->param.number));
}

static void a_long_chain_is_reduced_inputs_first(UNUSED void **state) {
  Graph *graph = parse("start = Start");
  Node *sum = graph_number(graph, 0);
  for (int i = 0; i < 200000; i++)
    sum = GRAPH_ADD(graph, OP_NumberAdd, sum, graph_number(graph, 2));
  graph_add_exit(graph, GRAPH_ADD(graph, OP_Return, sum, graph->start, graph->start));
  Reducer folding = {.reduce = fold_addition};
  GRAPH_REDUCE(graph, &folding);
  assert_true(node_input(find(graph, OP_Return), 0)->param.number == 400000);
  assert_int_equal(graph_live_nodes(graph).count, 4);
}

static void the_verifier_names_each_fault(UNUSED void **state) {
  assert_string_equal(fault_of(parse(counting_loop)), "");
  Graph *graph = parse(counting_loop);
  graph_remove_input(graph, find(graph, OP_Phi), 1);
  assert_non_null(strstr(fault_of(graph), "does not have one input for each path"));
  graph = parse(counting_loop);
  graph_set_input(graph, find(graph, OP_NumberAdd), 0, graph->start);
  assert_non_null(strstr(fault_of(graph), "has an input of the wrong kind"));
  graph = parse(counting_loop);
  graph_set_input(graph, find(graph, OP_NumberAdd), 0, find(graph, OP_NumberLessThan));
  assert_non_null(strstr(fault_of(graph), "is on a cycle"));
  graph = parse(call_in_try);
  graph_remove_input(graph, graph->end, 1);
  assert_non_null(strstr(fault_of(graph), "needs both IfSuccess and IfException"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(printed_text_parses_to_the_same_graph),
      cmocka_unit_test(bad_text_is_refused_with_its_line),
      cmocka_unit_test(uses_survive_growing_and_shrinking),
      cmocka_unit_test(an_operator_that_cannot_throw_loses_its_handler),
      cmocka_unit_test(calls_that_replace_a_call_share_its_handler),
      cmocka_unit_test(a_long_chain_is_reduced_inputs_first),
      cmocka_unit_test(the_verifier_names_each_fault),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(&arena);
  return failures;
}
