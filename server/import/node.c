// Starts Node with the shim preloaded, and waits for it.
#include "import/node.h"

#include "base/vector.h"
#include "import/shim/shim.h"
#include "trace/files.h"

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "shim_start: .incbin \"shim.so\"\n"
        "shim_end:\n"
        ".popsection");
extern const char shim_start[] __attribute__((visibility("hidden")));
extern const char shim_end[] __attribute__((visibility("hidden")));

static volatile pid_t child;

// The terminal's signals reach the whole group. Only those sent to us alone need passing on.
static void pass_on(int number, siginfo_t *info, UNUSED void *context) {
  if (child > 0 && info->si_code != SI_KERNEL) kill(child, number);
}

static bool prepare_environment(const NodeRun *run, Arena *arena, Text *error) {
  const char *shim = arena_printf(arena, "%s/shim.so", run->folder), *others = getenv("LD_PRELOAD");
  if (strpbrk(shim, " :"))
    return text_add(error, "TMPDIR must have no space or colon in it, for LD_PRELOAD's sake"),
           false;
  if (!file_write_whole(shim, shim_start, (size_t)(shim_end - shim_start), error)) return false;
  setenv("LD_PRELOAD", others && *others ? arena_printf(arena, "%s:%s", others, shim) : shim, true);
  setenv(SHIM_FOLDER, run->folder, true);
  setenv(SHIM_START, arena_printf(arena, "%.3f", clock_milliseconds()), true);
  run->graphs ? setenv(SHIM_GRAPHS, run->graphs, true) : unsetenv(SHIM_GRAPHS);
  return true;
}

static int spawn_and_wait(char *const *arguments, Text *error) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  struct sigaction previous[COUNT_OF(signals)];
  struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
  for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, &previous[i]);
  pid_t started = 0;
  int status = -1, failure = posix_spawnp(&started, arguments[0], NULL, NULL, arguments, environ);
  child = started;
  if (failure)
    text_printf(error, "cannot run %s: %s", arguments[0], strerror(failure));
  else
    waitpid(started, &status, 0);
  child = 0;
  for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &previous[i], NULL);
  return status;
}

int node_run(const NodeRun *run, Text *error) {
  Arena arena = {0};
  VECTOR(char *) arguments = {.arena = &arena};
  VECTOR_PUSH(&arguments, (char *)run->node);
  for (const char *const *next = run->arguments; *next; next++)
    VECTOR_PUSH(&arguments, (char *)*next);
  VECTOR_PUSH(&arguments, NULL);
  int status =
      prepare_environment(run, &arena, error) ? spawn_and_wait(arguments.items, error) : -1;
  arena_free(&arena);
  return status;
}
