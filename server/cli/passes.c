// turboscope passes
#include "cli/report.h"

static void print_passes(const cJSON *compilation) {
  static const char *const numbers[] = {"milliseconds", "steps",   "nodes",
                                        "added",        "removed", "changed"};
  Grid grid;
  grid_begin(&grid, ">INDEX|PASS|>MS|>STEPS|>NODES|>ADDED|>REMOVED|>CHANGED");
  const cJSON *pass;
  cJSON_ArrayForEach (pass, member(compilation, "passes")) {
    bool idle =
        strcmp(member_string(pass, "kind"), "graph") == 0 && member_number(pass, "steps") == 0;
    grid_add(&grid, PLAIN, "%.0f", member_number(pass, "index"));
    grid_add(&grid, idle ? DIM : PLAIN, "%s", member_string(pass, "name"));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
      grid_add(&grid, idle ? DIM : PLAIN, "%s",
               format_number(&grid.arena, member_number(pass, numbers[i])));
  }
  grid_print(&grid);
}

static void add_node(Grid *grid, Style style, const char *sign, const cJSON *node) {
  const char *type = member_string(node, "type");
  grid_add(grid, style, "%s", sign);
  grid_add(grid, style, "#%.0f", member_number(node, "id"));
  grid_add(grid, style, "%s(%s)%s%s", member_string(node, "label"),
           format_list(&grid->arena, member(node, "inputs"), ", "), *type ? " : " : "", type);
}

static void print_difference(const cJSON *diff) {
  Grid grid;
  grid_begin(&grid, "CHANGE|>NODE|OPERATOR(INPUTS) : TYPE");
  const cJSON *node;
  cJSON_ArrayForEach (node, member(diff, "removed")) add_node(&grid, BAD, "removed", node);
  cJSON_ArrayForEach (node, member(diff, "added")) add_node(&grid, GOOD, "added", node);
  cJSON_ArrayForEach (node, member(diff, "changed")) {
    add_node(&grid, DIM, "was", member(node, "before"));
    add_node(&grid, PLAIN, "now", member(node, "after"));
  }
  grid_print(&grid);
}

static void print_steps(const cJSON *steps) {
  static const char *const lists[] = {"added", "removed", "changed"};
  Grid grid;
  grid_begin(&grid, ">STEP|RULE|>NODE|ADDED|REMOVED|CHANGED");
  const cJSON *step;
  cJSON_ArrayForEach (step, steps) {
    grid_add(&grid, PLAIN, "%.0f", member_number(step, "index"));
    grid_add(&grid, PLAIN, "%s", member_string(step, "rule"));
    grid_add(&grid, PLAIN, "%s", format_number(&grid.arena, member_number(step, "node")));
    for (size_t i = 0; i < COUNT_OF(lists); i++)
      grid_add(&grid, PLAIN, "%s", format_list(&grid.arena, member(step, lists[i]), " "));
  }
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  const char *pass = arguments_get(arguments, "pass"), *from = arguments_get(arguments, "from");
  bool steps = arguments_get(arguments, "steps");
  arguments_set(arguments, "fromStep", arguments_get(arguments, "from-step"));
  if (!pass &&
      (from || steps || arguments_get(arguments, "step") || arguments_get(arguments, "fromStep")))
    usage_error(arguments, "--pass is needed too");
  Input input = input_open_operands(arguments);
  const TraceCompilation *compilation = choose_compilation(arguments, input.trace);
  if (from)
    arguments_set(arguments, "from",
                  arena_printf(&arguments->arena, "%d", choose_pass(compilation, from)->index));
  if (pass)
    print_answer(arguments,
                 ask(arguments, input, "/compilations/%d/passes/%d/%s", compilation->id,
                     choose_pass(compilation, pass)->index, steps ? "steps" : "diff"),
                 steps ? print_steps : print_difference);
  else
    print_answer(arguments, ask(arguments, input, "/compilations/%d", compilation->id),
                 print_passes);
  trace_close(input.trace);
  return input.status;
}

const Command passes_command = {
    .name = "passes",
    .usage = "INPUT [--function NAME] [--pass P [--from P | --steps]]",
    .summary = "List a compilation's passes, or what one of them changed",
    .details = "It takes the last compilation that the options allow. P is a pass's index, its "
               "name or a part of it.",
    .examples =
        "passes app.js --function render\npasses app.js --function render --pass inlining --steps",
    .options =
        (const Option[]){FUNCTION_OPTION,
                         COMPILATION_OPTION,
                         {"pass", "P", "Show the nodes that this pass added, removed and changed"},
                         {"from", "P", "Compare with the graph after this pass instead"},
                         {"step", "N", "Stop after N steps of --pass"},
                         {"from-step", "N", "Compare with the graph after N steps"},
                         {"steps", NULL, "List the pass's rewrites instead"},
                         JSON_OPTION,
                         BUILTINS_OPTION,
                         {0}},
    .takes_engine_options = true,
    .run = run};
