// turboscope run
#include "cli/input.h"
#include "runner/execute.h"

#include <errno.h>
#include <unistd.h>

// An earlier trace is given up only once the program is known to be there.
static TraceSink *begin_trace(const char *path, const Program *program) {
  VECTOR_EACH (entry, &program->entries) input_kind(*entry);
  require_replaceable_by_trace(path);
  if (unlink(path) != 0 && errno != ENOENT) fatal("cannot replace %s: %s", path, strerror(errno));
  Text error = {0};
  TraceSink *sink = sink_to_writer_process(path, &error);
  if (!sink) fatal("%s: %s", path, error.chars);
  return sink;
}

static int run(Arguments *arguments) {
  const Words *operands = &arguments->operands;
  if (!operands->count) usage_error(arguments, "no program was given");
  uint32_t files = arguments_have_script_flag(arguments) ? operands->count : 1;
  static Program program; // the engine uses it until the process ends
  EngineOptions options;
  input_program(arguments, operands->items, files, &program, &options);
  for (uint32_t i = files; i < operands->count; i++)
    program_add_word(&program, &program.arguments, operands->items[i]);
  const char *trace = arguments_get(arguments, "trace");
  return program_execute(&program, &options,
                         (Execution){.sink = trace ? begin_trace(trace, &program) : NULL});
}

const Command run_command = {
    .name = "run",
    .usage = "[--trace OUT.tscope] FILE [ARG...]\n--script FILE...",
    .summary = "Run a program, and record it if asked",
    .details =
        "FILE is CommonJS or an ES module, by Node's rules. Options go before it: what follows is\n"
        "the program's. The exit status is the program's too.",
    .examples =
        "run app.js input.txt\nrun --trace app.tscope app.js\nrun --script base.js richards.js",
    .options =
        (const Option[]){{"trace", "OUT.tscope", "Record every compilation in this file"}, {0}},
    .takes_engine_options = true,
    .passes_arguments_on = true,
    .run = run};
