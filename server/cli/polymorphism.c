// turboscope polymorphism
#include "cli/report.h"

static void print_sites(const cJSON *sites) {
  Grid grid;
  grid_begin(&grid, "STATE|KIND|NAME|FUNCTION|AT|MET");
  const cJSON *site;
  cJSON_ArrayForEach (site, sites) {
    const char *state = member_string(site, "state");
    grid_add(&grid, strcmp(state, "megamorphic") == 0 ? BAD : PLAIN, "%s", state);
    grid_add(&grid, PLAIN, "%s", member_string(site, "kind"));
    grid_add(&grid, PLAIN, "%s", member_string(site, "name"));
    grid_add(&grid, PLAIN, "%s", member_string(site, "function"));
    grid_add(&grid, PLAIN, "%s", format_place(&grid.arena, site));
    grid_add(&grid, PLAIN, "%s", format_list(&grid.arena, member(site, "shapes"), " | "));
  }
  grid_print(&grid);
}

static int run(Arguments *arguments) {
  return report_list(arguments, "/polymorphism", print_sites,
                     "the trace tells of no such site. V8's traces never do.");
}

const Command polymorphism_command = {
    .name = "polymorphism",
    .usage = "INPUT [--function NAME] [--json]",
    .summary = "List accesses and calls that met several shapes or targets",
    .examples = "polymorphism app.js",
    .options =
        (const Option[]){
            {"function", "NAME", "Only sites in this function"}, LIMIT_OPTION, JSON_OPTION, {0}},
    .takes_engine_options = true,
    .run = run};
