// A library that `turboscope node` preloads into the user's Node and its child processes.
//
// V8 prints its log on C's `stdout`, which Node's own output does not use, and writes its graphs
// with fopen into the working directory, under names that two threads or processes may share. The
// shim turns tracing on, and sends both to a folder for each isolate. In a program without V8 it
// does nothing.
#include "import/shim/shim.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LINE_SIZE = 2048 };

static char folder[PATH_MAX - NAME_MAX - 32]; // empty unless this process is traced
static bool graphs;
static double start;

// With graphs V8 compiles on each isolate's own thread. Without, threads share one log.
static void isolate_path(char path[PATH_MAX], const char *name) {
  int length = sprintf(path, "%s/%d-%d", folder, getpid(), graphs ? gettid() : 0);
  mkdir(path, 0700);
  size_t name_length = strlen(name), kept = NAME_MAX / 2;
  if (name_length <= NAME_MAX)
    sprintf(path + length, "/%s", name);
  else
    sprintf(path + length, "/%.*s%s", (int)kept, name, name + name_length - kept);
  // V8 puts the function's name in the file's as it is.
  for (char *slash = path + length + 1; (slash = strchr(slash, '/'));) *slash = '_';
}

// ---- The log ----

static void write_line(const char *line, size_t length) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  char path[PATH_MAX], tagged[LINE_SIZE + 64];
  int size =
      snprintf(tagged, sizeof tagged, "@%d %.3f %.*s\n", gettid(),
               (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6 - start, (int)length, line);
  static __thread int log = -1;
  if (log < 0) {
    isolate_path(path, "turbo.log");
    log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  }
  if (write(log, tagged, (size_t)size) < 0) return; // the program must go on regardless
}

// A native addon may print with C's stdout too, and that is the program's output.
static bool called_by_addon(void) {
  void *frames[12];
  int count = backtrace(frames, sizeof frames / sizeof *frames);
  struct dl_find_object object;
  for (int i = 0; i < count && _dl_find_object(frames[i], &object) == 0; i++) {
    const char *name = object.dlfo_link_map->l_name, *ending = strrchr(name, '.');
    if (ending && strcmp(ending, ".node") == 0) return true;
    if (!*name || strstr(name, "/libnode.")) break;
  }
  return false;
}

// With --trace-gc the user asks V8 for lines of "[PID:ISOLATE] ...". Our flags make none such.
static void end_line(const char *line, size_t length) {
  char start[16];
  size_t start_length = (size_t)sprintf(start, "[%d:", getpid());
  if (length < start_length || memcmp(line, start, start_length) != 0)
    return write_line(line, length);
  dprintf(STDOUT_FILENO, "%.*s\n", (int)length, line);
}

static ssize_t write_log(__attribute__((unused)) void *cookie, const char *bytes, size_t size) {
  static __thread char line[LINE_SIZE];
  static __thread size_t length;
  if (length == 0 && called_by_addon()) return write(STDOUT_FILENO, bytes, size);
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] == '\n')
      end_line(line, length), length = 0;
    else if (length < sizeof line)
      line[length++] = bytes[i];
  }
  return (ssize_t)size;
}

// ---- Graph files ----

static FILE *open_file(const char *function, const char *name, const char *mode) {
  FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, function);
  bool is_v8s = *folder && name && strncmp(name, "turbo-", strlen("turbo-")) == 0;
  const char *ending = is_v8s ? strrchr(name, '.') : NULL;
  if (ending && strcmp(ending, ".cfg") == 0) return real("/dev/null", mode);
  if (!ending || strcmp(ending, ".json") != 0) return real(name, mode);
  char path[PATH_MAX];
  isolate_path(path, name);
  return real(path, mode);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
FILE *fopen(const char *name, const char *mode) { return open_file("fopen", name, mode); }
FILE *fopen64(const char *name, const char *mode) { return open_file("fopen64", name, mode); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// ---- Starting ----

// Flags go through V8's API, not the command line, so the program sees no change in execArgv.
static void set_flags(const char *flags) {
  void (*set)(const char *, size_t) = dlsym(RTLD_DEFAULT, "_ZN2v82V818SetFlagsFromStringEPKcm");
  void (*set_old)(const char *, int) = dlsym(RTLD_DEFAULT, "_ZN2v82V818SetFlagsFromStringEPKci");
  if (set)
    set(flags, strlen(flags));
  else if (set_old)
    set_old(flags, (int)strlen(flags));
}

static void turn_tracing_on(long major_version, const char *filter) {
  set_flags("--trace-opt --trace-deopt --trace-turbo-inlining");
  if (major_version >= 9) set_flags("--trace-deopt-verbose"); // earlier ones give lines anyway
  if (!filter) return;
  // A compilation that is under way in the background when the program ends leaves half a file.
  set_flags("--trace-turbo --no-concurrent-recompilation");
  if (major_version >= 10) set_flags("--no-concurrent-osr");
  char flag[LINE_SIZE];
  snprintf(flag, sizeof flag, "--trace-turbo-filter=%s", filter);
  if (major_version >= 7) set_flags(flag);
}

static void log_process(const char *version, char **arguments) {
  char line[LINE_SIZE];
  size_t length = (size_t)snprintf(line, sizeof line, "[process V8 %.64s ", version);
  for (; *arguments; arguments++)
    if (strstr(*arguments, "inlin") && length + strlen(*arguments) + 2 < sizeof line)
      length += (size_t)sprintf(line + length, " %s", *arguments);
  write_line(line, length);
}

static int (*program_main)(int, char **, char **);

static int traced_main(int count, char **arguments, char **environment) {
  const char *(*version)(void) = dlsym(RTLD_DEFAULT, "_ZN2v82V810GetVersionEv");
  const char *wanted = getenv(SHIM_FOLDER), *began = getenv(SHIM_START),
             *filter = getenv(SHIM_GRAPHS);
  // These print with C's stdout and run nothing.
  bool informative =
      count == 2 && (strcmp(arguments[1], "-v") == 0 || strcmp(arguments[1], "--version") == 0 ||
                     strcmp(arguments[1], "--v8-options") == 0);
  if (version && wanted && began && strlen(wanted) < sizeof folder && !informative) {
    memcpy(folder, wanted, strlen(wanted) + 1);
    graphs = filter != NULL;
    start = strtod(began, NULL);
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_log});
    setvbuf(stdout, NULL, _IONBF, 0);
    log_process(version(), arguments);
    turn_tracing_on(strtol(version(), NULL, 10), filter);
  }
  return program_main(count, arguments, environment);
}

// The C library's way into main. A constructor could run before V8's own.
int __libc_start_main(int (*main)(int, char **, char **), int count, char **arguments, void *init,
                      void *fini, void *loader_fini, void *stack_end) {
  __typeof__(__libc_start_main) *real = dlsym(RTLD_NEXT, "__libc_start_main");
  program_main = main;
  return real(traced_main, count, arguments, init, fini, loader_fini, stack_end);
}
