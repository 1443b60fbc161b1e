// turboscope diff
#include "cli/report.h"
#include "insight/run_diff.h"

static void print_section(const char *title, Grid *grid, const cJSON *items) {
  if (cJSON_GetArraySize(items)) terminal_print(stdout, BOLD, title, true);
  grid_print(grid);
  if (cJSON_GetArraySize(items)) putchar('\n');
}

static const char *describe_site(Arena *arena, const cJSON *site) {
  if (!cJSON_IsObject(site)) return "-";
  const char *frequency = format_number(arena, member_number(site, "frequency"));
  return arena_printf(arena, "%s%s%s", member_string(site, "reason"), *frequency ? " ×" : "",
                      frequency);
}

static void print_calls(const cJSON *changes) {
  Grid grid;
  grid_begin(&grid, "CHANGE|CALLEE|BEFORE|AFTER|AT|IN");
  const cJSON *change;
  cJSON_ArrayForEach (change, changes) {
    const cJSON *before = member(change, "before"), *after = member(change, "after"),
                *site = cJSON_IsObject(after) ? after : before;
    const char *name = member_string(change, "change"),
               *path = format_list(&grid.arena, member(site, "inlinedAt"), " > ");
    grid_add(&grid,
             strcmp(name, "now-inlined") == 0         ? GOOD
             : strcmp(name, "no-longer-inlined") == 0 ? BAD
                                                      : PLAIN,
             "%s", name);
    grid_add(&grid, PLAIN, "%s", format_callee(&grid.arena, site));
    grid_add(&grid, PLAIN, "%s", describe_site(&grid.arena, before));
    grid_add(&grid, PLAIN, "%s", describe_site(&grid.arena, after));
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, site));
    grid_add(&grid, PLAIN, "%s", *path ? path : member_string(site, "function"));
  }
  print_section("Calls\n", &grid, changes);
}

static void print_deopts(const cJSON *changes) {
  Grid grid;
  grid_begin(&grid, ">BEFORE|>AFTER|REASON|AT|IN");
  const cJSON *change;
  cJSON_ArrayForEach (change, changes) {
    double before = member_number(change, "before"), after = member_number(change, "after");
    grid_add(&grid, PLAIN, "%.0f", before);
    grid_add(&grid, after > before ? BAD : GOOD, "%.0f", after);
    grid_add(&grid, PLAIN, "%s%s", member_string(change, "reason"),
             member_is_true(change, "loop") ? " (a loop)" : "");
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, change));
    grid_add(&grid, PLAIN, "%s",
             member_string(change, *member_string(change, "caller") ? "caller" : "function"));
  }
  print_section("Deoptimizations\n", &grid, changes);
}

static const char *describe_outcome(Arena *arena, const cJSON *outcome) {
  if (!cJSON_IsObject(outcome)) return "not compiled";
  const char *size = format_number(arena, member_number(outcome, "codeSize"));
  return arena_printf(arena, "compiled %.0f×%s%s%s", member_number(outcome, "compilations"),
                      *size ? ", " : "", size, *size ? " bytes" : "");
}

static void print_functions(const cJSON *changes) {
  Grid grid;
  grid_begin(&grid, "FUNCTION|BEFORE|AFTER|AT");
  const cJSON *change;
  cJSON_ArrayForEach (change, changes) {
    grid_add(&grid, PLAIN, "%s", member_string(change, "name"));
    grid_add(&grid, PLAIN, "%s", describe_outcome(&grid.arena, member(change, "before")));
    grid_add(&grid, PLAIN, "%s", describe_outcome(&grid.arena, member(change, "after")));
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, change));
  }
  print_section("Functions\n", &grid, changes);
}

static void print_diff(const cJSON *diff) {
  int changes = 0;
  const cJSON *list;
  cJSON_ArrayForEach (list, diff) changes += cJSON_GetArraySize(list);
  if (!changes) puts("No difference in calls, deoptimizations or compiled functions.");
  print_calls(member(diff, "calls"));
  print_deopts(member(diff, "deopts"));
  print_functions(member(diff, "functions"));
}

static int run(Arguments *arguments) {
  if (arguments->operands.count != 2) usage_error(arguments, "two inputs are needed");
  Input before = input_open(arguments, arguments->operands.items, 1),
        after = input_open(arguments, arguments->operands.items + 1, 1);
  Text diff = {0};
  run_diff_write(&(Json){&diff, false}, NULL, before.trace, after.trace, HOT_FREQUENCY);
  print_answer(arguments, diff, print_diff);
  trace_close(before.trace);
  trace_close(after.trace);
  return MAX(before.status, after.status);
}

const Command diff_command = {
    .name = "diff",
    .usage = "A B [--json]",
    .summary = "Show what changed between two runs",
    .details = "Functions and call sites are matched although lines moved. The engine's options "
               "apply to each\n"
               "input that is a script; to compare options, record one run with `run --trace`.",
    .examples = "diff before.js after.js\ndiff before.tscope app.js --never-inline=clamp",
    .options = (const Option[]){JSON_OPTION, {0}},
    .takes_engine_options = true,
    .run = run};
