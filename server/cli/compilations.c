// turboscope compilations
#include "cli/report.h"

static void print_compilations(const cJSON *compilations) {
  Grid grid;
  grid_begin(&grid, ">ID|FUNCTION|AT|TIER|>PASSES|>CALLS|>INLINED|>CODE|>MS|>DEOPTS");
  const cJSON *compilation;
  cJSON_ArrayForEach (compilation, compilations) {
    grid_add(&grid, PLAIN, "%.0f", member_number(compilation, "id"));
    grid_add(&grid, PLAIN, "%s%s", member_string(compilation, "function"),
             member_is_true(compilation, "osr") ? " (from a loop)" : "");
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, compilation));
    grid_add(&grid, PLAIN, "%s", member_string(compilation, "tier"));
    grid_add(&grid, PLAIN, "%d", cJSON_GetArraySize(member(compilation, "passes")));
    static const char *const numbers[] = {"calls", "inlined", "codeSize", "milliseconds", "deopts"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
      grid_add(&grid, PLAIN, "%s",
               format_number(&grid.arena, member_number(compilation, numbers[i])));
    const char *failure = member_string(compilation, "failure"),
               *damage = member_string(compilation, "damage");
    if (*failure || *damage)
      grid_add_note(&grid, *damage ? damage : arena_printf(&grid.arena, "Failed: %s", failure));
  }
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  return report_list(arguments, "/compilations", print_compilations, "it was never optimized.");
}

const Command compilations_command = {
    .name = "compilations",
    .usage = "INPUT [--function NAME] [--json]",
    .summary = "List the compilations, and any damage to their files",
    .examples = "compilations v8-output/",
    .options = (const Option[]){FUNCTION_OPTION, LIMIT_OPTION, JSON_OPTION, BUILTINS_OPTION, {0}},
    .takes_engine_options = true,
    .run = run};
