// turboscope search
#include "cli/report.h"

#include <math.h>

static void print_hits(const cJSON *hits) {
  Grid grid;
  grid_begin(&grid, "KIND|AT|FUNCTION|NODE|TEXT");
  const cJSON *hit;
  cJSON_ArrayForEach (hit, hits) {
    double node = member_number(hit, "node");
    const char *text = member_string(hit, "text");
    grid_add(&grid, PLAIN, "%s", member_string(hit, "kind"));
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, hit));
    grid_add(&grid, PLAIN, "%s", member_string(hit, "function"));
    grid_add(&grid, PLAIN, "%s",
             isnan(node) ? ""
                         : arena_printf(&grid.arena, "#%.0f from pass %.0f", node,
                                        member_number(hit, "pass")));
    grid_add(&grid, PLAIN, "%s", text + strspn(text, " \t"));
  }
  if (!cJSON_GetArraySize(hits)) notice("nothing matches.");
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  if (arguments->operands.count < 2) usage_error(arguments, "an input and a pattern are needed");
  arguments_set(arguments, "q", VECTOR_POP(&arguments->operands));
  Input input = input_open_operands(arguments);
  const char *pass = arguments_get(arguments, "pass");
  if (pass || arguments_get(arguments, "function") || arguments_get(arguments, "compilation")) {
    const TraceCompilation *compilation = choose_compilation(arguments, input.trace);
    arguments_set(arguments, "compilation", arena_printf(&arguments->arena, "%d", compilation->id));
    if (pass)
      arguments_set(arguments, "pass",
                    arena_printf(&arguments->arena, "%d", choose_pass(compilation, pass)->index));
  }
  print_answer(arguments, ask(arguments, input, "/search"), print_hits);
  trace_close(input.trace);
  return input.status;
}

const Command search_command = {
    .name = "search",
    .usage = "INPUT PATTERN [--function NAME]",
    .summary = "Search the names of functions, the source and a compilation's nodes",
    .details = "PATTERN is a POSIX extended regular expression, and case is ignored.",
    .examples = "search app.tscope 'Check(Bounds|Shapes)' --function render",
    .options =
        (const Option[]){{"function", "NAME", "Also search the nodes of its last compilation"},
                         {"compilation", "ID", "Also search the nodes of this compilation"},
                         {"pass", "P", "Search the nodes of this pass only"},
                         LIMIT_OPTION,
                         JSON_OPTION,
                         BUILTINS_OPTION,
                         {0}},
    .takes_engine_options = true,
    .run = run};
