// What native code can still do inside the sandbox, should a script ever get that far.
#include "unit/unit.h"

#include "runner/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_inside(bool (*holds)(void)) {
  pid_t child = fork();
  if (child == 0) _exit(sandbox_enter() && holds() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  assert_int_equal(status, 0);
}

static bool denied(long result) { return result == -1 && errno == EPERM; }

static bool has_no_files(void) {
  struct stat status;
  return denied(open("Makefile", O_RDONLY)) && denied(open("/dev/null", O_WRONLY)) &&
         denied(stat("Makefile", &status)) && denied(unlink("build/no such file"));
}

static bool has_no_network(void) {
  int ends[2];
  return denied(socket(AF_INET, SOCK_STREAM, 0)) && denied(socket(AF_UNIX, SOCK_STREAM, 0)) &&
         denied(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
}

static bool has_no_processes(void) {
  return denied(fork()) && denied(execl("/bin/false", "false", NULL)) && denied(kill(getpid(), 0));
}

static bool cannot_escape_limits(void) {
  return denied(setrlimit(RLIMIT_DATA, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY})) &&
         denied((long)mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
}

static bool computes_without_an_environment(void) {
  return !getenv("PATH") && malloc(64 << 20) && write(STDERR_FILENO, "", 0) == 0;
}

static void files_are_out_of_reach(UNUSED void **state) { assert_inside(has_no_files); }
static void sockets_cannot_be_made(UNUSED void **state) { assert_inside(has_no_network); }
static void processes_are_out_of_reach(UNUSED void **state) { assert_inside(has_no_processes); }
static void limits_stay(UNUSED void **state) { assert_inside(cannot_escape_limits); }
static void computing_works(UNUSED void **state) { assert_inside(computes_without_an_environment); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(files_are_out_of_reach),
      cmocka_unit_test(sockets_cannot_be_made),
      cmocka_unit_test(processes_are_out_of_reach),
      cmocka_unit_test(limits_stay),
      cmocka_unit_test(computing_works),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
