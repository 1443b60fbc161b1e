// A program's life: its sources, the event loop, and its exit status.
#include "host/event_loop.h"
#include "host/files.h"
#include "host/loader.h"
#include "host/node/node.h"
#include "host/setup.h"
#include "host/uncaught.h"
#include "language/compile.h"
#include "runtime/jobs.h"
#include "runtime/promise.h"

enum { STATUS_FAILED = 1, STATUS_UNREADABLE = 2, STATUS_UNSETTLED_AWAIT = 13 };

static Value run_script(const char *path, Value source) {
  return script_run(script_new(string_from_c(path), as_string(source)));
}

BUILTIN(print) {
  StringBuilder line = {0};
  for (uint32_t i = 0; i < argc; i++) {
    if (i) string_builder_add_unit(&line, ' ');
    string_builder_add(&line,
                       is_symbol(argv[i]) ? string_from_c(describe(argv[i])) : TRY_STRING(argv[i]));
  }
  host_write_string(STREAM_OUTPUT, as_string(TRY(string_builder_result(&line))), "\n");
  return VALUE_UNDEFINED;
}

BUILTIN(load) {
  const char *path = TRY_UTF8(ARG(0));
  TRY(run_script(path, TRY(file_read_source(path))));
  return VALUE_UNDEFINED;
}

static void exit_now(int status) {
  host_end(status, NULL);
  exit(status);
}

static Value create_require(String *filename) {
  const char *path = string_to_utf8(filename, NULL);
  return loader_make_require(strncmp(path, "file://", 7) == 0 ? path_from_url(path + 7) : path);
}

static void install_globals(void) {
  static const Member shell_globals[] = {METHOD("print", print, 1), METHOD("load", load, 1), {0}};
  event_loop_install();
  loader_install();
  node_install(&(NodeHost){exit_now, create_require});
  if (vm.options.script) builtin_add_members(vm.global, "globalThis", shell_globals);
}

static int end_with(int status, const char *failure) {
  if (failure) host_write_string(STREAM_ERROR, string_from_c(failure), "\n");
  host_end(status, failure);
  return status;
}

// All are read before any runs, so that a misspelt name fails at once.
static Value read_sources(ValueList *texts) {
  for (uint32_t i = 0; i < host.program->source_count; i++) {
    const EngineSource *source = &host.program->sources[i];
    value_list_push(texts, TRY(source->text
                                   ? file_decode_source(source->path, source->text, source->length)
                                   : file_read_source(source->path)));
  }
  return VALUE_UNDEFINED;
}

// A module that fails has thrown: a listener for unhandled rejections must not hide that.
static Value throw_if_rejected(UNUSED Value data, Value result, bool is_rejected) {
  return is_rejected ? throw_value(result) : VALUE_UNDEFINED;
}

static Value run_main(const char *path, Value source) {
  Value evaluation = TRY(loader_run_main(path_absolute(path), as_string(source)));
  if (!is_promise(evaluation)) return evaluation;
  promise_subscribe(as_pointer(evaluation), throw_if_rejected, VALUE_UNDEFINED);
  TRY(jobs_run()); // Node runs a module from a job, so its jobs come before its ticks
  return evaluation;
}

// Gives the promise of an ES module's evaluation, or undefined.
static Value run_sources(const Value *texts) {
  const EngineSource *sources = host.program->sources;
  if (!vm.options.script) return run_main(sources->path, *texts);
  for (uint32_t i = 0; i < host.program->source_count; i++)
    TRY(run_script(sources[i].path, texts[i]));
  return VALUE_UNDEFINED;
}

// Goes on after each exception that a listener on `process` takes.
static Value run_to_the_end(Value completion) {
  do {
    if (is_exception(completion)) {
      Value thrown = take_exception();
      if (!TRY_BOOL(node_emit("uncaughtException", thrown, STRING("uncaughtException"))))
        return throw_value(thrown);
    }
  } while (is_exception(completion = event_loop_run()));
  return completion;
}

static int run_program(UNUSED void *data) {
  install_globals();
  ValueList texts = {0};
  if (is_exception(read_sources(&texts))) {
    Value message = object_own_value(as_object(take_exception()), KEY("message"));
    return end_with(STATUS_UNREADABLE,
                    host_format("turboscope: %s", string_to_utf8(as_string(message), NULL)));
  }
  Value evaluation = run_sources(value_list_items(&texts));
  int status = 0;
  const char *failure = NULL;
  if (is_exception(run_to_the_end(evaluation))) {
    status = STATUS_FAILED;
    failure = uncaught_describe(take_exception());
  } else if (is_promise(evaluation) &&
             ((Promise *)as_pointer(evaluation))->state == PROMISE_PENDING) {
    status = STATUS_UNSETTLED_AWAIT;
    failure = "turboscope: the program ended while a top-level await was still waiting";
  }
  if (failure) host_write_string(STREAM_ERROR, string_from_c(failure), "\n");
  Value final_status = node_finish(status == STATUS_FAILED);
  if (is_exception(final_status))
    return end_with(STATUS_FAILED, uncaught_describe(take_exception()));
  if (status != STATUS_UNSETTLED_AWAIT || as_int32(final_status)) status = as_int32(final_status);
  host_end(status, failure);
  return status;
}

// Running out of memory exits from wherever it happens.
static void end_abruptly(int status, UNUSED void *data) {
  if (host.is_running && host.program->on_end)
    host.program->on_end(status, "the program ran out of memory");
}

int engine_run(const EngineOptions *options, const EngineProgram *program) {
  host = (Host){program, program->files ? program->files : &engine_disk_files, true};
  on_exit(end_abruptly, NULL);
  return setup_run(options, run_program, NULL);
}
