// The process and its machine, for lib/process.js and lib/os.js; and the queue of process.nextTick.
#include "host/node/library.h"
#include "runtime/jobs.h"

#include <pwd.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static void put_number(Object *object, const char *name, double number) {
  set_field(object, name, value_from_number(number));
}
static void put_text(Object *object, const char *name, const char *text) {
  set_field(object, name, text_value(text));
}

static Value list_strings(const char *const *strings, size_t count) {
  Array *list = array_new((uint32_t)count);
  for (size_t i = 0; i < count; i++) array_append(list, text_value(strings[i]));
  return value_of(list);
}

BUILTIN(describe_program) {
  const EngineProgram *program = host.program;
  Object *facts = object_new();
  put_text(facts, "path", program->source_count ? program->sources[0].path : "");
  put_text(facts, "version", TURBOSCOPE_VERSION);
  put_number(facts, "pid", getpid());
  put_number(facts, "ppid", getppid());
  put_number(facts, "output", host_descriptor(STREAM_OUTPUT));
  size_t count = 0;
  while (environ && environ[count]) count++; // clearenv leaves it NULL
  set_field(facts, "environment", list_strings((const char *const *)environ, count));
  set_field(facts, "arguments", list_strings(program->arguments, program->argument_count));
  return value_of(facts);
}

BUILTIN(describe_machine) {
  struct utsname names = {0};
  struct sysinfo state = {0};
  cpu_set_t cores = {0};
  uname(&names);
  sysinfo(&state);
  sched_getaffinity(0, sizeof cores, &cores);
  Object *facts = object_new();
  put_text(facts, "type", names.sysname);
  put_text(facts, "hostname", names.nodename);
  put_text(facts, "release", names.release);
  put_text(facts, "version", names.version);
  put_text(facts, "machine", names.machine);
  put_number(facts, "uptime", (double)state.uptime);
  put_number(facts, "totalmem", (double)state.totalram * state.mem_unit);
  put_number(facts, "freemem", (double)state.freeram * state.mem_unit);
  put_number(facts, "availableParallelism", MAX(CPU_COUNT(&cores), 1));
  return value_of(facts);
}

BUILTIN(describe_user) {
  const struct passwd *user = getpwuid(geteuid());
  Object *facts = object_new();
  put_number(facts, "uid", geteuid());
  put_number(facts, "gid", getegid());
  put_text(facts, "username", user ? user->pw_name : "");
  put_text(facts, "homedir", user ? user->pw_dir : "");
  put_text(facts, "shell", user ? user->pw_shell : "");
  return value_of(facts);
}

static double microseconds(struct timeval time) {
  return (double)time.tv_sec * 1e6 + (double)time.tv_usec;
}

BUILTIN(describe_usage) {
  struct rusage usage = {0};
  getrusage(RUSAGE_SELF, &usage);
  Object *facts = object_new();
  put_number(facts, "user", microseconds(usage.ru_utime));
  put_number(facts, "system", microseconds(usage.ru_stime));
  put_number(facts, "peakResident", (double)usage.ru_maxrss * 1024);
  put_number(facts, "heapTotal", (double)heap_statistics().reserved_bytes);
  put_number(facts, "heapUsed", (double)heap_statistics().live_bytes);
  return value_of(facts);
}

int64_t nanoseconds_since_start(void) {
  static int64_t start;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  int64_t now = time.tv_sec * 1000000000 + time.tv_nsec;
  if (!start) start = now;
  return now - start;
}

BUILTIN(process_nanoseconds) { return value_from_double((double)nanoseconds_since_start()); }

BUILTIN(process_exit) {
  node_host.exit(TRY_INT32(ARG(0)));
  UNREACHABLE();
}

BUILTIN(process_create_require) { return node_host.create_require(TRY_STRING(ARG(0))); }

static struct {
  ValueList waiting, running;
  uintptr_t started; // how many of the running ones
} ticks;

BUILTIN(process_enqueue_tick) {
  static bool is_root;
  if (!is_root) heap_add_roots(&ticks, sizeof ticks);
  is_root = true;
  value_list_push(&ticks.waiting, ARG(0));
  return VALUE_UNDEFINED;
}

static Value run_ticks(void) {
  while (ticks.started < ticks.running.count || ticks.waiting.count) {
    if (ticks.started == ticks.running.count) {
      ticks.running = ticks.waiting;
      ticks.waiting = (ValueList){0};
      ticks.started = 0;
    }
    TRY(call(value_list_items(&ticks.running)[ticks.started++], VALUE_UNDEFINED, 0, NULL));
  }
  return VALUE_UNDEFINED;
}

Value node_run_jobs(void) {
  do {
    TRY(run_ticks());
    TRY(jobs_run());
  } while (ticks.waiting.count);
  return VALUE_UNDEFINED;
}

const Member native_process[] = {
    METHOD("createRequire", process_create_require, 1),
    METHOD("describeMachine", describe_machine, 0),
    METHOD("describeProgram", describe_program, 0),
    METHOD("describeUsage", describe_usage, 0),
    METHOD("describeUser", describe_user, 0),
    METHOD("enqueueTick", process_enqueue_tick, 1),
    METHOD("exit", process_exit, 1),
    METHOD("nanoseconds", process_nanoseconds, 0),
    {0},
};
