// turboscope calls
#include "cli/report.h"

#include <math.h>

#define SITE_TITLES ">FREQUENCY|>MEASURED|CALLEE|VERDICT|>SIZE|AT"

// Every refusal that the programmer can do something about is explained beneath its row.
static void add_site(Grid *grid, const cJSON *site, const char *indent, const char *last_cell) {
  Arena *arena = &grid->arena;
  bool misleading = member_is_true(site, "misleading");
  const char *remedy = member_string(site, "remedy");
  bool worth_a_note =
      misleading || (*remedy && strcmp(member_string(site, "reason"), "too-cold") != 0);
  grid_add(grid, PLAIN, "%s",
           isnan(member_number(site, "frequency"))
               ? "?"
               : format_number(arena, member_number(site, "frequency")));
  grid_add(grid, misleading ? BAD : PLAIN, "%s",
           format_number(arena, member_number(site, "measuredFrequency")));
  grid_add(grid, PLAIN, "%s%s", indent, format_callee(arena, site));
  grid_add(grid,
           member_is_true(site, "inlined") ? GOOD
           : worth_a_note                  ? BAD
                                           : PLAIN,
           "%s%s", member_string(site, "reason"),
           member_is_true(site, "inferred") ? " (inferred)" : "");
  grid_add(grid, PLAIN, "%s", format_number(arena, member_number(site, "size")));
  grid_add(grid, PLAIN, "%s", format_place(arena, site));
  if (last_cell) grid_add(grid, PLAIN, "%s", last_cell);
  if (worth_a_note)
    grid_add_note(grid, arena_printf(arena, "%s%s%s", member_string(site, "explanation"),
                                     *remedy ? " " : "", remedy));
}

static void print_calls(const cJSON *sites) {
  Grid grid;
  grid_begin(&grid, SITE_TITLES "|COMPILATION");
  const cJSON *site;
  cJSON_ArrayForEach (site, sites) {
    const char *path = format_list(&grid.arena, member(site, "inlinedAt"), " > ");
    add_site(&grid, site, "",
             arena_printf(&grid.arena, "#%.0f %s", member_number(site, "compilation"),
                          *path ? path : member_string(site, "function")));
  }
  grid_print(&grid);
}

static void add_body(Grid *grid, const cJSON *body, const char *indent) {
  const cJSON *site, *inlined;
  cJSON_ArrayForEach (site, member(body, "calls")) {
    add_site(grid, site, indent, NULL);
    cJSON_ArrayForEach (inlined, member(site, "bodies"))
      add_body(grid, inlined, arena_printf(&grid->arena, "%s  ", indent));
  }
}

static void print_tree(const cJSON *tree) {
  Grid grid;
  grid_begin(&grid, SITE_TITLES);
  terminal_print(stdout, BOLD, member_string(tree, "function"), false);
  if (member_number(tree, "budgetUsed") >= 0 && member_number(tree, "budget") >= 0)
    printf(": %.0f bytes inlined, with a budget of %.0f", member_number(tree, "budgetUsed"),
           member_number(tree, "budget"));
  putchar('\n');
  add_body(&grid, tree, "");
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  if (arguments_get(arguments, "refused")) arguments_set(arguments, "inlined", "false");
  if (!arguments_get(arguments, "tree"))
    return report_list(arguments, "/calls", print_calls, "no optimized function has such a call.");
  Input input = input_open_operands(arguments);
  print_answer(arguments,
               ask(arguments, input, "/compilations/%d/inlining",
                   choose_compilation(arguments, input.trace)->id),
               print_tree);
  trace_close(input.trace);
  return input.status;
}

const Command calls_command = {
    .name = "calls",
    .usage = "INPUT [--function NAME] [--json]",
    .summary = "List call sites, hottest first, each with its verdict",
    .details = "A frequency is the estimated number of calls for each invocation of the compiled "
               "function.\n"
               "SIZE is the callee's bytecode, in bytes. A callee with a '?' is only what the "
               "source says.",
    .examples =
        "calls app.js --refused --limit 20\ncalls app.js --measure --function render --tree",
    .options =
        (const Option[]){FUNCTION_OPTION,
                         COMPILATION_OPTION,
                         {"refused", NULL, "Only calls that were not inlined"},
                         {"reason", "CODE", "Only this verdict, such as over-budget"},
                         {"tree", NULL, "Show the inlining tree of the last such compilation"},
                         LIMIT_OPTION,
                         JSON_OPTION,
                         BUILTINS_OPTION,
                         {0}},
    .takes_engine_options = true,
    .run = run};
