// Recognizes, records and opens inputs.
#include "cli/input.h"

#include "base/map.h"
#include "cli/terminal.h"
#include "import/import.h"
#include "runner/execute.h"
#include "trace/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

InputKind input_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0)
    fatal("cannot read %s: %s", path, strerror(errno));
  if (S_ISDIR(status.st_mode)) return INPUT_V8;
  char start[512];
  size_t length = S_ISREG(status.st_mode) ? file_read_start(path, start, sizeof start) : 0;
  if (trace_recognizes(start, length) || has_suffix(path, ".tscope")) return INPUT_TRACE;
  if (import_recognizes_archive(start, length) || import_recognizes_compression(start, length))
    fatal("%s is an archive: unpack it first", path);
  return import_recognizes(start, length) || has_suffix(path, ".json") ? INPUT_V8 : INPUT_SCRIPT;
}

void input_program(const Arguments *arguments, const char *const *paths, uint32_t count,
                   Program *program, EngineOptions *options) {
  program_init(program);
  VECTOR_EACH (word, &arguments->engine_options)
    program_add_word(program, &program->options, *word);
  for (uint32_t i = 0; i < count; i++) program_add_word(program, &program->entries, paths[i]);
  Text error = {0};
  if (!program_engine_options(program, options, &error)) usage_error(arguments, "%s", error.chars);
}

static Trace *open_file(const char *path) {
  char *error = NULL;
  Trace *trace = trace_open(path, &error);
  if (!trace) fatal("%s", error);
  return trace;
}

// The engine runs once in a process and may end it, so it gets a child. An interrupt ends only
// that, and what it had recorded is shown.
static int record_in_child(Program *program, const EngineOptions *options, const char *path) {
  fflush(NULL);
  int alive[2]; // the child's writer inherits this, and outlives a child that crashes
  if (pipe2(alive, O_CLOEXEC) != 0) fatal("cannot make a pipe: %s", strerror(errno));
  pid_t child = fork();
  if (child == 0) {
    Text error = {0};
    TraceSink *sink = sink_to_writer_process(path, &error);
    if (!sink) fatal("%s", error.chars);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    exit(program_execute(program, options, (Execution){sink, true}));
  }
  if (child < 0) fatal("cannot start a process: %s", strerror(errno));
  int status = 0;
  sighandler_t previous = signal(SIGINT, SIG_IGN);
  close(alive[1]);
  waitpid(child, &status, 0);
  while (read(alive[0], &(char){0}, 1) > 0) continue;
  close(alive[0]);
  signal(SIGINT, previous);
  if (WIFSIGNALED(status))
    notice("the program was ended by a signal: %s", strsignal(WTERMSIG(status)));
  return status == 0 ? EXIT_OK : EXIT_FAILED;
}

static Input record(const Arguments *arguments, const char *const *paths, uint32_t count) {
  Program program;
  EngineOptions options;
  input_program(arguments, paths, count, &program, &options);
  Text error = {0};
  char *folder = folder_make_scratch(&error), *problem = NULL;
  if (!folder) fatal("%s", error.chars);
  const char *path = arena_printf(&program.arena, "%s/trace.tscope", folder);
  Input input = {.status = record_in_child(&program, &options, path)};
  input.trace = trace_open(path, &problem);
  folder_remove(folder);                                             // the open file stays readable
  if (!input.trace || !input.trace->sources.count) exit(EXIT_USAGE); // the child has said why
  free(folder);
  program_release(&program);
  return input;
}

static void report_damage(const Trace *trace) {
  enum { MOST_LISTED = 5 };
  int count = 0;
  TRACE_EACH (fact, trace->facts) {
    if (strcmp(fact->topic, "damage") == 0 && fact->text && count++ < MOST_LISTED)
      notice("%s: %s", fact->name, fact->text);
  }
  if (count > MOST_LISTED)
    notice("in all, %d files are damaged; `turboscope compilations` lists each.", count);
}

// The others are told of in the list of compilations.
static void report_unreadable_files(const Trace *trace) {
  StringMap listed = {0};
  TRACE_EACH (compilation, trace->compilations) {
    if (compilation->file) string_map_insert(&listed, compilation->file, strlen(compilation->file));
  }
  TRACE_EACH (fact, trace->facts) {
    if (strcmp(fact->topic, "damage") == 0 && fact->text &&
        !string_map_find(&listed, fact->name, strlen(fact->name)))
      notice("%s: %s", fact->name, fact->text);
  }
  map_free(&listed);
}

static Trace *import(const Arguments *arguments, const char *path) {
  Text error = {0};
  terminal_progress_of("reading V8's files");
  Trace *trace =
      import_v8(path,
                &(ImportOptions){.builtins = arguments_get(arguments, "builtins") != NULL,
                                 .read_scripts = true,
                                 .progress = terminal_progress},
                &error);
  terminal_progress_of(NULL);
  if (!trace) fatal("%s", error.chars);
  return trace;
}

Input input_open(const Arguments *arguments, const char *const *paths, uint32_t count) {
  if (count == 0) usage_error(arguments, "no input was given");
  InputKind kind = input_kind(paths[0]);
  for (uint32_t i = 1; i < count; i++)
    if (!arguments_have_script_flag(arguments) || kind != INPUT_SCRIPT ||
        input_kind(paths[i]) != INPUT_SCRIPT)
      usage_error(arguments,
                  "%s is one input too many; only --script makes several files one program",
                  paths[i]);
  Input input = kind == INPUT_SCRIPT  ? record(arguments, paths, count)
                : kind == INPUT_TRACE ? (Input){.trace = open_file(paths[0])}
                                      : (Input){.trace = import(arguments, paths[0])};
  input.name = paths[count - 1];
  const char *state = trace_fact(input.trace, "trace", "state");
  if (kind == INPUT_TRACE && state && strcmp(state, "running") == 0)
    notice(
        "%s was cut short or is still being recorded: it holds the compilations that had finished.",
        paths[0]);
  if (strcmp(arguments->command->name, "compilations") == 0)
    report_unreadable_files(input.trace);
  else
    report_damage(input.trace);
  return input;
}

Input input_open_operands(const Arguments *arguments) {
  Input input = input_open(arguments, arguments->operands.items, arguments->operands.count);
  if (arguments->engine_options.count && input_kind(input.name) != INPUT_SCRIPT)
    notice("%s has no effect on %s, which is recorded already.", arguments->engine_options.items[0],
           input.name);
  return input;
}

void require_replaceable_by_trace(const char *path) {
  struct stat status;
  char start[16];
  if (stat(path, &status) != 0 || (has_suffix(path, ".tscope") && S_ISREG(status.st_mode))) return;
  if (!S_ISREG(status.st_mode) ||
      (status.st_size && !trace_recognizes(start, file_read_start(path, start, sizeof start))))
    fatal("%s exists and is not a trace, so it was left alone", path);
}

void input_save(const Trace *trace, const char *path) {
  require_replaceable_by_trace(path);
  Text error = {0};
  terminal_progress_of("packing compilations");
  bool saved = trace_save(trace, path, NULL, terminal_progress, &error);
  terminal_progress_of(NULL);
  if (!saved) fatal("%s", error.chars);
}
