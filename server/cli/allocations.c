// turboscope allocations
#include "cli/report.h"

static void print_allocations(const cJSON *allocations) {
  Grid grid;
  grid_begin(&grid, "FATE|WHAT|AT|COMPILATION|BECAUSE");
  const cJSON *allocation;
  cJSON_ArrayForEach (allocation, allocations) {
    bool removed = member_is_true(allocation, "removed");
    grid_add(&grid, removed ? GOOD : PLAIN, removed ? "removed" : "kept");
    grid_add(&grid, PLAIN, "%s", member_string(allocation, "what"));
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, allocation));
    grid_add(&grid, PLAIN, "#%.0f %s", member_number(allocation, "compilation"),
             format_list(&grid.arena, member(allocation, "inlinedAt"), " > "));
    grid_add(&grid, PLAIN, "%s", member_string(allocation, "reason"));
  }
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  return report_list(arguments, "/allocations", print_allocations,
                     "the trace tells of no allocation. V8's traces never do.");
}

const Command allocations_command = {
    .name = "allocations",
    .usage = "INPUT [--function NAME] [--json]",
    .summary = "List the allocations that escape analysis removed or kept",
    .examples = "allocations app.js --function render",
    .options =
        (const Option[]){FUNCTION_OPTION, COMPILATION_OPTION, LIMIT_OPTION, JSON_OPTION, {0}},
    .takes_engine_options = true,
    .run = run};
