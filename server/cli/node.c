// turboscope node
#include "import/node.h"

#include "cli/input.h"
#include "cli/terminal.h"
#include "import/import.h"
#include "trace/files.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// So that a long run is not wasted on a path that cannot be written.
static void check_output(const char *path) {
  require_replaceable_by_trace(path);
  Text error = {0};
  char *draft = file_draft(path, &error);
  if (!draft) fatal("%s", error.chars);
  unlink(draft);
  free(draft);
}

static bool pack(const Arguments *arguments, const NodeRun *node, const char *output, Text *error) {
  terminal_progress_of("reading V8's files");
  Trace *trace =
      import_v8(node->folder,
                &(ImportOptions){.builtins = arguments_get(arguments, "builtins") != NULL,
                                 .read_scripts = true,
                                 .mode = node->graphs ? "synchronous" : "concurrent",
                                 .script_hints = node->arguments,
                                 .progress = terminal_progress},
                error);
  terminal_progress_of("packing compilations");
  bool saved = trace && trace_save(trace, output, NULL, terminal_progress, error);
  terminal_progress_of(NULL);
  if (!trace) {
    text_clear(error);
    text_printf(error,
                "nothing was recorded: %s ran no JavaScript, or is not a Node.js that is linked "
                "dynamically with glibc",
                node->node);
  }
  if (saved && isatty(STDERR_FILENO))
    notice("recorded %u compilations and %u deoptimizations. Next: turboscope serve %s",
           trace->compilations.count, trace->deopts.count, output);
  trace_close(trace);
  return saved;
}

// Ends as Node did.
static int exit_like(int status) {
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  signal(WTERMSIG(status), SIG_DFL);
  raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

static int run(Arguments *arguments) {
  if (!arguments->operands.count) usage_error(arguments, "no arguments for Node were given");
  VECTOR_PUSH(&arguments->operands, NULL);
  const char *output = arguments_get(arguments, "output"), *path = arguments_get(arguments, "node");
  const char *filter = arguments_get(arguments, "function");
  check_output(output = output ? output : "node.tscope");
  Text error = {0};
  char *folder = folder_make_scratch(&error);
  if (!folder) fatal("%s", error.chars);
  NodeRun node = {path ? path : "node", arguments->operands.items,
                  arguments_get(arguments, "no-graphs") ? NULL
                  : filter                              ? filter
                                                        : "*",
                  folder};
  int status = node_run(&node, &error);
  sighandler_t previous = signal(SIGINT, SIG_IGN); // a second Ctrl-C would lose what the first kept
  bool saved = status != -1 && pack(arguments, &node, output, &error);
  signal(SIGINT, previous);
  folder_remove(folder);
  free(folder);
  if (!saved) notice("%s", error.chars);
  text_free(&error);
  return status == -1 || (!saved && status == 0) ? EXIT_USAGE : exit_like(status);
}

const Command node_command = {
    .name = "node",
    .usage = "[-o OUT.tscope] [--node PATH] -- ARG...",
    .summary = "Run the real Node.js, and record what V8 did",
    .details =
        "The program's input, output and exit status are its own. Worker threads and child "
        "processes\n"
        "are recorded too. Ctrl-C keeps what was recorded. To write graphs V8 must compile\n"
        "synchronously, which can change what it inlines; --no-graphs leaves it undisturbed.",
    .examples = "node -o app.tscope -- app.js input.txt\nnode --no-graphs -- "
                "--max-old-space-size=4096 app.js",
    .options = (const Option[]){{"output", "OUT.tscope", "Where to write the trace (node.tscope)"},
                                {"node", "PATH", "The Node.js to run (the one in PATH)"},
                                {"no-graphs", NULL, "Record only verdicts and deoptimizations"},
                                {"function", "NAME",
                                 "Record graphs only for this function; NAME* is a prefix"},
                                BUILTINS_OPTION,
                                {0}},
    .passes_arguments_on = true,
    .run = run};
