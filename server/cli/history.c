// turboscope history
#include "cli/report.h"

#include <math.h>

static void print_history(const cJSON *events) {
  Grid grid;
  grid_begin(&grid, "PASS|>STEP|RULE|EVENT|NODE");
  const cJSON *event;
  cJSON_ArrayForEach (event, events) {
    double replacement = member_number(event, "replacedBy");
    const char *type = member_string(event, "type");
    grid_add(&grid, PLAIN, "%.0f %s", member_number(event, "pass"),
             member_string(event, "passName"));
    grid_add(&grid, PLAIN, "%s", format_number(&grid.arena, member_number(event, "step")));
    grid_add(&grid, PLAIN, "%s", member_string(event, "rule"));
    grid_add(&grid, PLAIN, "%s",
             isnan(replacement) ? member_string(event, "event")
                                : arena_printf(&grid.arena, "replaced by #%.0f", replacement));
    grid_add(&grid, PLAIN, "#%.0f %s(%s)%s%s", member_number(event, "node"),
             member_string(event, "label"), format_list(&grid.arena, member(event, "inputs"), ", "),
             *type ? " : " : "", type);
  }
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  const char *pass = arguments_get(arguments, "pass");
  int32_t node = NO_ID;
  if (!query_number(arguments_query(arguments), "node", &node) || node == NO_ID)
    usage_error(arguments, "--node with a node's number is needed");
  Input input = input_open_operands(arguments);
  const TraceCompilation *compilation = choose_compilation(arguments, input.trace);
  if (pass)
    arguments_set(arguments, "pass",
                  arena_printf(&arguments->arena, "%d", choose_pass(compilation, pass)->index));
  print_answer(arguments,
               ask(arguments, input, "/compilations/%d/nodes/%d/history", compilation->id, node),
               print_history);
  trace_close(input.trace);
  return input.status;
}

const Command history_command = {
    .name = "history",
    .usage = "INPUT --node N [--function NAME]",
    .summary = "Show what happened to one node, in every pass",
    .examples = "history app.tscope --function render --node 41",
    .options =
        (const Option[]){{"node", "N", "The node's id"},
                         FUNCTION_OPTION,
                         COMPILATION_OPTION,
                         {"pass", "P", "The pass in which it has that id, for Turboshaft's nodes"},
                         JSON_OPTION,
                         BUILTINS_OPTION,
                         {0}},
    .takes_engine_options = true,
    .run = run};
