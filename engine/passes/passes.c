// The order of the passes, and the rules that each one runs.
#include "passes/passes.h"

#include "passes/reducers.h"

// What every pass on simplified operators runs after its own changes.
static void simplify(Graph *graph) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer folding = constant_folding_reducer();
  ValueNumbering numbering = value_numbering_reducer();
  GRAPH_REDUCE(graph, &dead_code, &common, &folding, &numbering.reducer);
}

static void run_typer(Graph *graph) { infer_types(graph, false); }

static void run_typed_lowering(Graph *graph) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer folding = constant_folding_reducer(), lowering = typed_lowering_reducer();
  ValueNumbering numbering = value_numbering_reducer();
  GRAPH_REDUCE(graph, &dead_code, &common, &folding, &lowering, &numbering.reducer);
}

static void run_range_analysis(Graph *graph) {
  infer_types(graph, true);
  simplify(graph);
}

static void run_machine_optimization(Graph *graph) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer machine = machine_operator_reducer();
  ValueNumbering numbering = value_numbering_reducer();
  GRAPH_REDUCE(graph, &dead_code, &common, &machine, &numbering.reducer);
}

const GraphPass optimization_passes[] = {
    {"Typer", run_typer, "Infers the values that each node can have."},
    {"TypedLowering", run_typed_lowering,
     "Turns JavaScript's operators into simplified ones, by types and feedback."},
    {"TruncationAnalysis", settle_speculation,
     "Drops the checks for overflow and -0 that no user of the result could notice."},
    {"LoopPeeling", peel_loops,
     "Copies the first iteration of inner loops, so that its checks and loads serve the rest."},
    {"RangeAnalysis", run_range_analysis,
     "Types the graph again, with the bounds of loop counters, and removes the checks that it "
     "proves."},
    {"SimplifiedLowering", select_representations,
     "Chooses a representation and a machine operator for each value."},
    {"GenericLowering", lower_generic_operators, "Turns what is still generic into calls."},
    {"EarlyOptimization", run_machine_optimization,
     "Folds, cheapens and shares machine operators."},
    {0},
};
