// Runs test262 against a list of known failures:
//
//   test262 CHECKOUT KNOWN_FAILURES [--jobs=N] [--update] [--verbose] [--ENGINE-FLAG...]
//   [FILTER...]
//
// The engine starts once, and each run of a test is a fork of it. A file passes if it passes in
// every mode that it asks for. A crash is never a known failure.
#include "conformance/realm.h"
#include "host/setup.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_JOBS = 256, CPU_SECONDS = 60, WALL_SECONDS = 300 };

typedef enum { PASSED, SKIPPED, FAILED, CRASHED, OUTCOME_COUNT } Outcome;

typedef struct {
  Outcome outcome;
  char *message;
} Result;

// In memory that the child shares.
typedef struct {
  pid_t process; // 0 while free
  uint32_t test;
  bool is_strict;
  char message[MESSAGE_SIZE];
} Job;

typedef struct {
  Suite suite;
  const char *known_path;
  Strings known;
  Result *results;
  Job *jobs;
  long job_count;
  bool updates, is_verbose;
} Runner;

// ---- Running

static void record(Runner *runner, const Job *job, int status) {
  Result *result = &runner->results[job->test];
  Outcome outcome = !WIFEXITED(status) ? CRASHED : WEXITSTATUS(status) ? FAILED : PASSED;
  if (outcome <= result->outcome) return;
  Text message = {0};
  text_printf(&message, "%s%s", job->is_strict ? "(strict) " : "",
              outcome == CRASHED ? strsignal(WTERMSIG(status)) : job->message);
  free(result->message);
  *result = (Result){outcome, text_take(&message)};
}

static Job *find_job(const Runner *runner, pid_t process) {
  for (long i = 0; i < runner->job_count; i++)
    if (runner->jobs[i].process == process) return &runner->jobs[i];
  return NULL;
}

// Gives the job that has become free, or NULL if none was running.
static Job *wait_for_job(Runner *runner) {
  int status;
  Job *job = find_job(runner, wait(&status));
  if (!job) return NULL;
  record(runner, job, status);
  job->process = 0;
  return job;
}

static void start_job(Runner *runner, const Test *test, uint32_t index, bool is_strict) {
  Job *job = find_job(runner, 0);
  if (!job) job = wait_for_job(runner);
  *job = (Job){.test = index, .is_strict = is_strict};
  pid_t process = fork();
  CHECK(process >= 0);
  if (process) {
    job->process = process;
    return;
  }
  setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS + 1});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  alarm(WALL_SECONDS);
  _exit(!realm_run(&runner->suite, test, is_strict, job->message));
}

static bool start_test(Runner *runner, uint32_t index) {
  Test test;
  if (!test_read(&test, &runner->suite, runner->suite.paths.items[index])) return false;
  const Strings *flags = &test.flags;
  if (!test_is_in_scope(&test, &runner->suite)) {
    runner->results[index].outcome = SKIPPED;
  } else {
    if (!strings_have(flags, "onlyStrict")) start_job(runner, &test, index, false);
    if (!strings_have(flags, "noStrict") && !strings_have(flags, "raw") &&
        !strings_have(flags, "module"))
      start_job(runner, &test, index, true);
  }
  test_free(&test);
  return true;
}

// ---- Reporting

static int compare_with_string(const void *string, const void *item) {
  return strcmp(string, *(char *const *)item);
}

static bool is_listed(const Strings *sorted, const char *path) {
  return sorted->count &&
         bsearch(path, sorted->items, sorted->count, sizeof(char *), compare_with_string);
}

// Keeps the entries for tests that did not run.
static bool write_known_failures(const Runner *runner) {
  const Strings *paths = &runner->suite.paths;
  Strings failures = {0};
  VECTOR_EACH (path, &runner->known)
    if (!is_listed(paths, *path)) VECTOR_PUSH(&failures, *path);
  for (uint32_t i = 0; i < paths->count; i++)
    if (runner->results[i].outcome == FAILED) VECTOR_PUSH(&failures, paths->items[i]);
  strings_sort(&failures);
  FILE *file = fopen(runner->known_path, "w");
  if (!file) return perror(runner->known_path), false;
  fputs(
      "# The test262 files that fail. `make test262 TEST262_FLAGS=--update` rewrites this list.\n",
      file);
  VECTOR_EACH (path, &failures) fprintf(file, "%s\n", *path);
  VECTOR_FREE(&failures);
  return fclose(file) == 0;
}

// Gives the number of failures that the list does not excuse.
static uint32_t report(const Runner *runner) {
  uint32_t counts[OUTCOME_COUNT] = {0}, new_failures = 0;
  for (uint32_t i = 0; i < runner->suite.paths.count; i++) {
    const char *path = runner->suite.paths.items[i];
    const Result *result = &runner->results[i];
    bool is_known = is_listed(&runner->known, path);
    bool is_new = result->outcome == CRASHED || (result->outcome == FAILED && !is_known);
    counts[result->outcome]++;
    new_failures += is_new;
    if (is_new || (result->outcome == FAILED && runner->is_verbose))
      printf("%s %s: %s\n",
             result->outcome == CRASHED ? "CRASH"
             : is_new                   ? "FAIL"
                                        : "KNOWN",
             path, result->message);
    else if (is_known && result->outcome == PASSED)
      printf("NOW PASSES %s\n", path);
  }
  uint32_t ran = counts[PASSED] + counts[FAILED] + counts[CRASHED];
  printf("test262: %u of %u files pass (%.2f%%); %u fail, %u crash, %u are new; %u out of scope\n",
         counts[PASSED], ran, 100.0 * counts[PASSED] / MAX(ran, 1), counts[FAILED], counts[CRASHED],
         new_failures, counts[SKIPPED]);
  return new_failures;
}

static int run_suite(void *data) {
  Runner *runner = data;
  char message[MESSAGE_SIZE];
  if (!realm_prepare(&runner->suite, message)) return fprintf(stderr, "%s\n", message), 2;
  for (uint32_t i = 0; i < runner->suite.paths.count; i++)
    if (!start_test(runner, i)) return 2;
  while (wait_for_job(runner)) continue;
  uint32_t new_failures = report(runner);
  return runner->updates ? !write_known_failures(runner) : new_failures > 0;
}

// ---- The command line

static bool *find_flag(Runner *runner, EngineOptions *options, const char *name) {
  if (strcmp(name, "update") == 0) return &runner->updates;
  if (strcmp(name, "verbose") == 0) return &runner->is_verbose;
#define FLAG(field, flag_name, initial, help)                                                      \
  if (strcmp(name, flag_name) == 0) return &options->field;
#define INTEGER(...)
#define NUMBER(...)
#define TEXT(...)
#define NAMES(...)
#include "turboscope/options.def"
  return NULL;
}

static bool read_argument(Runner *runner, EngineOptions *options, Strings *filters,
                          char *argument) {
  if (strncmp(argument, "--", 2) != 0) {
    VECTOR_PUSH(filters, argument);
    return true;
  }
  if (strncmp(argument, "--jobs=", 7) == 0) {
    runner->job_count = strtol(argument + 7, NULL, 10);
    return runner->job_count > 0 && runner->job_count <= MOST_JOBS;
  }
  bool *flag = find_flag(runner, options, argument + 2);
  if (flag) *flag = true;
  return flag;
}

int main(int argc, char **argv) {
  if (argc < 3)
    return fputs("usage: test262 CHECKOUT KNOWN_FAILURES [OPTION...] [FILTER...]\n", stderr), 2;
  Runner runner = {.known_path = argv[2],
                   .job_count = MIN(sysconf(_SC_NPROCESSORS_ONLN), MOST_JOBS)};
  EngineOptions options = engine_default_options();
  Strings filters = {0};
  for (int i = 3; i < argc; i++)
    if (!read_argument(&runner, &options, &filters, argv[i]))
      return fprintf(stderr, "test262: bad option %s\n", argv[i]), 2;
  static char *everything[] = {"annexB", "built-ins", "language"};
  if (!filters.count) filters = (Strings){.items = everything, .count = COUNT_OF(everything)};
  if (!suite_open(&runner.suite, argv[1], &filters) || !strings_read(&runner.known, argv[2], NULL))
    return 2;
  strings_sort(&runner.known);
  runner.results = xcalloc(runner.suite.paths.count + 1, sizeof *runner.results);
  runner.jobs = mmap(NULL, runner.job_count * sizeof(Job), PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  CHECK(runner.jobs != MAP_FAILED);
  return setup_run(&options, run_suite, &runner);
}
