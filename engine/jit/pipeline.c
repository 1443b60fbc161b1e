// The passes in order. Those between inlining and scheduling are listed in passes/passes.c.
#include "jit/pipeline.h"

#include "backend/register_allocator.h"
#include "builder/builder.h"
#include "ir/verifier.h"
#include "object/vm.h"
#include "passes/passes.h"
#include "passes/specialization.h"
#include "x64/listing.h"

static void build(Graph *graph) { build_graph(graph->compilation); }
static void inline_calls(Graph *graph) { run_inlining(graph->compilation); }
static void lower_creations(Graph *graph) { lower_creation(graph->compilation); }

static const GraphPass front_passes[] = {
    {"BytecodeGraphBuilder", build,
     "Turns bytecode into nodes, and gives each call its frequency."},
    {"Inlining", inline_calls,
     "Specializes to what the interpreter has seen, and inlines the most frequent calls."},
    {"CreateLowering", lower_creations,
     "Turns closures, contexts and literals into allocations and stores."},
    {0},
};

static void verify(Graph *graph, const GraphPass *after) {
  Text problem = {0};
  text_printf(&problem, "bad graph after %s: ", after->name);
  if (!graph_verify(graph, &problem)) internal_error(__FILE__, __LINE__, text_string(&problem));
  text_free(&problem);
}

static void run_graph_passes(Compilation *compilation, const GraphPass *passes) {
  for (const GraphPass *pass = passes; pass->name && !compilation->bailout; pass++) {
    RECORD(pass_begin, pass->name, PASS_GRAPH, pass->help);
    pass->run(compilation->graph);
    RECORD(pass_end);
    if (vm.options.verify_graph && !compilation->bailout) verify(compilation->graph, pass);
  }
}

// Runs `work`, and `report` too while recording.
#define BACKEND_PASS(name, kind, help, work, report)                                               \
  do {                                                                                             \
    RECORD(pass_begin, name, kind, help);                                                          \
    work;                                                                                          \
    if (RECORDING) report;                                                                         \
    RECORD(pass_end);                                                                              \
  } while (0)

void run_pipeline(Compilation *compilation, CodeOptions options, MachineCode *code) {
  run_graph_passes(compilation, front_passes);
  run_graph_passes(compilation, optimization_passes);
  if (compilation->bailout) return;

  Schedule *schedule;
  Selection *selection;
  Lifetimes *lifetimes;
  CodeGenerator *generator;
  BACKEND_PASS("Scheduling", PASS_SCHEDULE,
               "Places nodes in basic blocks, out of loops where it can, and orders the blocks.",
               schedule = schedule_graph(compilation->graph), schedule_record(schedule));
  BACKEND_PASS("InstructionSelection", PASS_SEQUENCE,
               "Chooses instructions, merging comparisons and loads into their users.",
               selection = select_instructions(schedule, code),
               record_sequence(&selection->sequence, NULL));
  BACKEND_PASS("RegisterAllocation", PASS_SEQUENCE,
               "Gives each value a register or a spill slot, by linear scan over its live range.",
               lifetimes = allocate_registers(&selection->sequence, &x64_registers),
               record_sequence(&selection->sequence, lifetimes));
  BACKEND_PASS("AssembleCode", PASS_CODE,
               "Emits x86-64 code, with slow paths and deoptimization exits out of line.",
               generator = generate_code(selection, lifetimes, code, options),
               record_code(generator));
  if (!code->start) compilation->bailout = "there is no room for more code";
}
