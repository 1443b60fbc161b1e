// turboscope check
#include "cli/report.h"
#include "insight/run_diff.h"

static double hot_frequency(const Arguments *arguments) {
  const char *given = arguments_get(arguments, "hot");
  char *end = NULL;
  double frequency = given ? strtod(given, &end) : HOT_FREQUENCY;
  if (given && (end == given || *end || !(frequency >= 0)))
    usage_error(arguments, "--hot takes a number, 0 or more");
  return frequency;
}

static void print_regressions(const cJSON *diff) {
  const cJSON *sentence, *regressions = member(diff, "regressions");
  cJSON_ArrayForEach (sentence, regressions) {
    terminal_print(stdout, BAD, "Regression: ", false);
    terminal_print(stdout, PLAIN, sentence->valuestring, false);
    putchar('\n');
  }
}

// A run that failed or was cut short proves nothing.
static bool ended_well(Input input) {
  bool done = strcmp(subject_state(input_subject(input)), "done") == 0;
  if (!done) notice("the run of %s failed or was cut short, so the check fails.", input.name);
  return done;
}

static int run(Arguments *arguments) {
  const char *path = arguments_get(arguments, "baseline");
  if (!path) usage_error(arguments, "--baseline is needed");
  double hot = hot_frequency(arguments);
  Input baseline = input_open(arguments, &path, 1), input = input_open_operands(arguments);
  Text diff = {0};
  run_diff_write(&(Json){&diff, false}, NULL, baseline.trace, input.trace, hot);
  cJSON *parsed = json_parse_text(&diff);
  bool passed = ended_well(input) && ended_well(baseline) &&
                !cJSON_GetArraySize(member(parsed, "regressions"));
  cJSON_Delete(parsed);
  print_answer(arguments, diff, print_regressions);
  if (passed && !arguments_get(arguments, "json"))
    terminal_print(stdout, GOOD, "No regression.\n", true);
  trace_close(baseline.trace);
  trace_close(input.trace);
  return passed ? EXIT_OK : EXIT_FAILED;
}

const Command check_command = {
    .name = "check",
    .usage = "INPUT --baseline BASE",
    .summary = "Fail if a hot call is no longer inlined or a deoptimization loop is new",
    .details = "A gate for continuous integration: it exits with 1 on a regression or a failed "
               "run. Record the\n"
               "baseline with `turboscope run --trace BASE.tscope`.",
    .examples = "check bench.js --baseline bench.tscope",
    .options = (const Option[]){{"baseline", "BASE", "The run to compare with"},
                                {"hot", "X", "The lowest frequency that counts as hot (0.5)"},
                                JSON_OPTION,
                                {0}},
    .takes_engine_options = true,
    .run = run};
