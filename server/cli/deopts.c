// turboscope deopts
#include "cli/report.h"

#include <math.h>

static void print_field(const char *label, Style style, const char *text) {
  if (!*text) return;
  printf("  %-8s", label);
  terminal_print(stdout, style, text, false);
  putchar('\n');
}

static const char *describe_guard(Arena *arena, const cJSON *guard) {
  if (!cJSON_IsObject(guard)) return "";
  const char *rule = member_string(guard, "rule");
  return arena_printf(arena, "#%.0f %s, from pass %s%s%s", member_number(guard, "node"),
                      member_string(guard, "label"), member_string(guard, "passName"),
                      *rule ? ", rule " : "", rule);
}

static void print_story(const cJSON *deopt, const cJSON *previous) {
  Arena arena = {0};
  const char *path = format_list(&arena, member(deopt, "inlinedAt"), " > "),
             *line = member_string(deopt, "sourceLine");
  double next = member_number(deopt, "nextCompilation");
  terminal_print(stdout, member_is_true(deopt, "loop") ? BAD : BOLD,
                 arena_printf(&arena, "%s, compilation #%s: %s (%s%s)",
                              *path ? path : member_string(deopt, "function"),
                              format_number(&arena, member_number(deopt, "compilation")),
                              member_string(deopt, "reason"), member_string(deopt, "kind"),
                              member_is_true(deopt, "loop") ? ", in a loop" : ""),
                 false);
  putchar('\n');
  print_field("at", PLAIN,
              *line ? arena_printf(&arena, "%s  %s", format_place(&arena, deopt),
                                   line + strspn(line, " \t"))
                    : format_place(&arena, deopt));
  print_field("cause", PLAIN, member_string(deopt, "explanation"));
  print_field("guard", PLAIN, describe_guard(&arena, member(deopt, "guard")));
  print_field("then", PLAIN,
              isnan(next) ? "not optimized again"
                          : arena_printf(&arena, "optimized again, as compilation #%.0f", next));
  const char *advice = member_string(deopt, "advice");
  if (strcmp(advice, member_string(previous, "advice")) != 0) print_field("advice", GOOD, advice);
  arena_free(&arena);
}

static void print_deopts(const cJSON *deopts) {
  const cJSON *deopt, *previous = NULL;
  cJSON_ArrayForEach (deopt, deopts) {
    print_story(deopt, previous);
    previous = deopt;
    if (deopt->next) putchar('\n');
  }
}

static int run(Arguments *arguments) {
  return report_list(arguments, "/deopts", print_deopts, "nothing was deoptimized.");
}

const Command deopts_command = {
    .name = "deopts",
    .usage = "INPUT [--function NAME] [--json]",
    .summary = "List deoptimizations, each with its cause and how to avoid it",
    .examples = "deopts app.js\ndeopts node.tscope --json",
    .options =
        (const Option[]){FUNCTION_OPTION, COMPILATION_OPTION, LIMIT_OPTION, JSON_OPTION, {0}},
    .takes_engine_options = true,
    .run = run};
