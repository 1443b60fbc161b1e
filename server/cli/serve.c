// turboscope serve
#include "cli/input.h"
#include "http/jobs.h"
#include "http/server.h"
#include "render/render.h"
#include "trace/files.h"
#include "worker/worker.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

#define DEFAULT_PORT "8177"

static uint16_t parse_port(const Arguments *arguments) {
  const char *given = arguments_get(arguments, "port"), *text = given ? given : DEFAULT_PORT;
  char *end = NULL;
  long port = strtol(text, &end, 10);
  if (end == text || *end || port < 0 || port > UINT16_MAX)
    usage_error(arguments, "--port takes a number from 0 to 65535");
  return (uint16_t)port;
}

// What the command line names, made ready before anything starts, so that a mistake ends it
// cleanly.
typedef struct {
  Job *job; // for scripts
  Trace *trace;
  const char *name;
} Served;

typedef VECTOR(Served) ServedList;

static void add_script(const Arguments *arguments, ServedList *inputs, const char *path) {
  VECTOR_EACH (input, inputs) {
    if (!input->job || !arguments_have_script_flag(arguments)) continue;
    input->name = path;
    return program_add_word(&input->job->program, &input->job->program.entries, path);
  }
  Job *job = job_new(JOB_OWN_SCRIPT);
  EngineOptions checked;
  input_program(arguments, &path, 1, &job->program, &checked);
  VECTOR_PUSH(inputs, ((Served){.job = job, .name = path}));
}

static ServedList open_inputs(Arguments *arguments) {
  ServedList inputs = {.arena = &arguments->arena};
  VECTOR_EACH (path, &arguments->operands) {
    if (input_kind(*path) == INPUT_SCRIPT)
      add_script(arguments, &inputs, *path);
    else
      VECTOR_PUSH(&inputs,
                  ((Served){.trace = input_open(arguments, path, 1).trace, .name = *path}));
  }
  return inputs;
}

static const char *short_name(Arena *arena, const char *path) {
  char *name = arena_strdup(arena, path);
  for (size_t length = strlen(name); length > 1 && name[length - 1] == '/';) name[--length] = 0;
  return *path_base_name(name) ? path_base_name(name) : name;
}

static void list_input(const Served *input, uint32_t number, const DataFolder *data, Arena *arena) {
  const char *id = arena_printf(arena, "%u", number), *name = short_name(arena, input->name);
  if (input->trace)
    return library_release(library_add(&(NewEntry){id, name, .trace = input->trace}, NULL));
  Answer problem = answer_new();
  snprintf(input->job->id, sizeof input->job->id, "%s", id);
  if (!job_begin(input->job, data, name, &problem)) fatal("%s", problem.body.chars);
  job_run_in_background(input->job);
}

static void open_browser(const char *address) {
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes; // with no signal blocked, and in a session that our Ctrl-C spares
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);
  char *words[] = {"xdg-open", (char *)address, NULL};
  int failure = posix_spawnp(&(pid_t){0}, words[0], &quiet, &attributes, words, environ);
  if (failure) notice("cannot open a browser with xdg-open: %s", strerror(failure));
  posix_spawn_file_actions_destroy(&quiet);
  posix_spawnattr_destroy(&attributes);
}

static void announce(const Arguments *arguments, const Server *server, const char *token) {
  Text address = {0};
  server_add_address(server, token, &address);
  puts(address.chars);
  fflush(stdout);
  if (!server_is_on_loopback(server))
    notice("other machines can reach this server, and nothing that it sends is encrypted.");
  if (isatty(STDERR_FILENO)) notice("open that address in a browser. Ctrl-C stops the server.");
  if (arguments_get(arguments, "open")) open_browser(address.chars);
  text_free(&address);
}

// Before any thread starts, so that all of them leave these signals to sigwait.
static sigset_t block_stop_signals(void) {
  sigset_t stop;
  sigemptyset(&stop);
  sigaddset(&stop, SIGINT);
  sigaddset(&stop, SIGTERM);
  sigaddset(&stop, SIGHUP);
  sigprocmask(SIG_BLOCK, &stop, NULL);
  signal(SIGPIPE, SIG_IGN);
  return stop;
}

static int run(Arguments *arguments) {
  const char *host = arguments_get(arguments, "host");
  uint16_t port = parse_port(arguments);
  worker_start(render_prepare);
  Text error = {0};
  Server *server = server_listen(host ? host : "127.0.0.1", port, &error);
  if (!server) fatal("%s", error.chars);
  ServedList inputs = open_inputs(arguments);
  sigset_t stop = block_stop_signals();
  DataFolder data;
  if (!data_folder_open(&data, arguments_get(arguments, "data"), &error)) fatal("%s", error.chars);
  for (uint32_t i = 0; i < inputs.count; i++)
    list_input(&inputs.items[i], i + 1, &data, &arguments->arena);
  library_add_stored(data.traces, &error);
  if (error.length) notice("these stored traces are left out:\n%s", error.chars);
  text_clear(&error);
  if (!server_start(server, &data, &error)) fatal("%s", error.chars);
  announce(arguments, server, data.token);
  sigwait(&stop, &(int){0});
  sigprocmask(SIG_UNBLOCK, &stop, NULL); // a second signal ends a slow shutdown
  server_stop(server);
  data_folder_close(&data);
  text_free(&error);
  return EXIT_OK;
}

const Command serve_command = {
    .name = "serve",
    .usage = "[--host H] [--port N] [--data DIR] [INPUT...]",
    .summary = "Serve the viewer and the API",
    .details = "It prints the address to visit. Inputs are served until it stops; uploads are "
               "stored in the\n"
               "data folder. The token is TURBOSCOPE_TOKEN, or else one kept in the data folder.",
    .examples = "serve --open app.js\nserve --port 0 before.tscope after.tscope\nserve v8-output/",
    .options = (const Option[]){{"host", "H", "The address to listen on (127.0.0.1)"},
                                {"port", "N", "The port (" DEFAULT_PORT "); 0 picks a free one"},
                                {"data", "DIR", "The data folder (~/.local/share/turboscope)"},
                                {"open", NULL, "Open the viewer in the default browser"},
                                BUILTINS_OPTION,
                                {0}},
    .takes_engine_options = true,
    .run = run};
