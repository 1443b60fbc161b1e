// The order of the passes, and the rules that each one runs.
#include "passes/passes.h"

#include "passes/reducers.h"

// Runs a pass, and then simplifies what it has touched.
static void run_and_simplify(Graph *graph, void (*pass)(Graph *graph)) {
  graph_follow_edits(graph);
  pass(graph);
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer folding = constant_folding_reducer();
  GRAPH_REDUCE(graph, &dead_code, &common, &folding);
}

static void run_typed_lowering(Graph *graph) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer folding = constant_folding_reducer(), lowering = typed_lowering_reducer();
  ValueNumbering numbering = value_numbering_reducer();
  GRAPH_REDUCE(graph, &dead_code, &common, &folding, &lowering, &numbering.reducer);
}

static void run_load_elimination(Graph *graph) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer folding = constant_folding_reducer();
  ValueNumbering numbering = value_numbering_reducer();
  CheckElimination checks = check_elimination_reducer(graph);
  LoadElimination loads = load_elimination_reducer(graph);
  GRAPH_REDUCE(graph, &dead_code, &common, &folding, &numbering.reducer, &checks.reducer,
               &loads.reducer);
}

// Each round frees one more level of nested objects, and may bring loads and checks together.
static void run_escape_analysis(Graph *graph) {
  enum { MOST_ROUNDS = 4 };
  for (int round = 0; round < MOST_ROUNDS; round++) {
    merge_allocations(graph);
    if (!replace_unescaped_objects(graph)) break;
    run_load_elimination(graph);
  }
  record_escapes(graph);
}

static void run_jump_threading(Graph *graph) { run_and_simplify(graph, thread_jumps); }
static void run_range_analysis(Graph *graph) { run_and_simplify(graph, infer_types); }
static void run_branch_elimination(Graph *graph) { run_and_simplify(graph, eliminate_branches); }

static void run_machine_optimization(Graph *graph) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer machine = machine_operator_reducer();
  ValueNumbering numbering = value_numbering_reducer();
  GRAPH_REDUCE(graph, &dead_code, &common, &machine, &numbering.reducer);
}

const GraphPass optimization_passes[] = {
    {"Typer", narrow_types, "Infers the values that each node can have."},
    {"TypedLowering", run_typed_lowering,
     "Turns JavaScript's operators into simplified ones, by types and feedback."},
    {"TruncationAnalysis", settle_speculation,
     "Drops the checks for overflow and -0 that no user of the result could notice."},
    {"JumpThreading", run_jump_threading,
     "Gives paths that meet only to branch again a branch each."},
    {"LoopPeeling", peel_loops,
     "Copies the first iteration of inner loops from which checks cannot simply be moved."},
    {"LoopInvariantCodeMotion", hoist_invariants,
     "Moves checks and loads that never change out of loops."},
    {"LoadElimination", run_load_elimination,
     "Removes loads and checks whose outcome is known from earlier ones."},
    {"EscapeAnalysis", run_escape_analysis,
     "Replaces objects that never leave the function by their fields."},
    {"CheckForwarding", forward_checked_values,
     "Uses the unboxed results of checks in place of the boxed values."},
    {"RangeAnalysis", run_range_analysis,
     "Types the graph again, with the bounds of loop counters, and removes the checks that it "
     "proves."},
    {"BranchElimination", run_branch_elimination,
     "Removes branches, bounds checks and overflow checks that earlier branches decide."},
    {"ValueDeferral", defer_values, "Takes values that are dear to make out of frame states."},
    {"SimplifiedLowering", select_representations,
     "Chooses a representation and a machine operator for each value."},
    {"GenericLowering", lower_generic_operators, "Turns what is still generic into calls."},
    {"EarlyOptimization", run_machine_optimization,
     "Folds, cheapens and shares machine operators."},
    {"StoreStoreElimination", eliminate_stores, "Removes stores that are overwritten unseen."},
    {"ControlFlowOptimization", build_switches, "Turns chains of comparisons into switches."},
    {"MemoryOptimization", optimize_memory,
     "Folds shapes into allocations, and drops needless write barriers."},
    {0},
};
