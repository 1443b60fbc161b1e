// Jobs in child processes: their results, and each of their limits.
#include "unit/unit.h"
#include "worker/worker.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const WorkerLimits LIMITS = {
    .seconds = 20, .memory_bytes = 256 << 20, .output_bytes = 8 << 20, .log_bytes = 100};

static int echo(const void *input, size_t size, int output) {
  printf("echoed");
  return worker_write(output, input, size) ? 7 : 1;
}

static int crash(UNUSED const void *input, UNUSED size_t size, UNUSED int output) {
  return raise(SIGKILL);
}

static int hang(UNUSED const void *input, UNUSED size_t size, int output) {
  worker_write(output, "so far", 6);
  return pause();
}

static int flood(UNUSED const void *input, UNUSED size_t size, UNUSED int output) {
  while (puts("more") >= 0) continue;
  return 0;
}

static void large_input_comes_back_whole(UNUSED void **state) {
  Text input = {0};
  for (int i = 0; i < 500000; i++) text_printf(&input, "%d,", i);
  WorkerResult result = worker_run(&(WorkerJob){echo, input.chars, input.length, LIMITS});
  assert_int_equal(result.outcome, WORKER_EXITED);
  assert_int_equal(result.status, 7);
  assert_string_equal(text_string(&result.output), input.chars);
  assert_string_equal(text_string(&result.log), "echoed");
  worker_result_free(&result);
  text_free(&input);
}

static void crash_is_reported(UNUSED void **state) {
  WorkerResult result = worker_run(&(WorkerJob){crash, .limits = LIMITS});
  assert_int_equal(result.outcome, WORKER_CRASHED);
  assert_int_equal(result.status, SIGKILL);
  worker_result_free(&result);
}

static void time_limit_ends_a_job(UNUSED void **state) {
  WorkerJob job = {hang, .limits = LIMITS};
  job.limits.seconds = 0.05;
  WorkerResult result = worker_run(&job);
  assert_int_equal(result.outcome, WORKER_TIMED_OUT);
  worker_result_free(&result);
}

static void log_limit_ends_a_job(UNUSED void **state) {
  WorkerResult result = worker_run(&(WorkerJob){flood, .limits = LIMITS});
  assert_int_equal(result.outcome, WORKER_TOO_MUCH_OUTPUT);
  assert_int_equal(result.log.length, LIMITS.log_bytes);
  worker_result_free(&result);
}

static bool take_until_output(void *seen, const char *bytes, size_t length) {
  text_append(seen, bytes, length);
  return length == 0;
}

static void reader_can_cancel(UNUSED void **state) {
  Text seen = {0};
  WorkerResult result = worker_run(
      &(WorkerJob){hang, .limits = LIMITS, .on_output = take_until_output, .context = &seen});
  assert_int_equal(result.outcome, WORKER_CANCELLED);
  assert_string_equal(seen.chars, "so far");
  worker_result_free(&result);
  text_free(&seen);
}

int main(void) {
  worker_start(NULL);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(large_input_comes_back_whole),
      cmocka_unit_test(crash_is_reported),
      cmocka_unit_test(time_limit_ends_a_job),
      cmocka_unit_test(log_limit_ends_a_job),
      cmocka_unit_test(reader_can_cancel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
