// The helper process. For each order it forks a supervisor, which forks the job, waits for it,
// ends it when its time is up or its caller has gone, and reports how it ended.
#include "worker/helper.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JOB_OUTPUT = STDERR_FILENO + 1, JOB_NOT_STARTED = 127 };

static void set_limit(int resource, rlim_t limit) {
  if (setrlimit(resource, &(struct rlimit){limit, limit}) != 0) _exit(JOB_NOT_STARTED);
}

static void limit_memory(UNUSED size_t bytes) {
  // The sanitizers map terabytes of shadow memory.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  set_limit(RLIMIT_DATA, bytes);
#endif
}

static _Noreturn void run_job(const JobOrder *order, const int *files) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  const void *input = "";
  if (order->input_size)
    input = mmap(NULL, order->input_size, PROT_READ, MAP_PRIVATE, files[ORDER_INPUT], 0);
  if (input == MAP_FAILED) _exit(JOB_NOT_STARTED);
  dup2(files[ORDER_LOG], STDOUT_FILENO);
  dup2(files[ORDER_LOG], STDERR_FILENO);
  dup2(files[ORDER_OUTPUT], JOB_OUTPUT);
  closefrom(JOB_OUTPUT + 1);
  set_limit(RLIMIT_CORE, 0);
  limit_memory(order->limits.memory_bytes);
  int status = order->function(input, order->input_size, JOB_OUTPUT);
  fflush(NULL);
  _exit(status);
}

static JobReport await_job(pid_t job, int child_signals, int caller, double seconds) {
  struct pollfd watched[] = {{child_signals, POLLIN, 0}, {caller, POLLIN, 0}};
  int ready = poll(watched, COUNT_OF(watched), (int)MIN(seconds * 1000, INT32_MAX));
  bool ended = ready > 0 && watched[0].revents;
  if (!ended) kill(job, SIGKILL);
  int status = 0;
  waitpid(job, &status, 0);
  if (!ended) return (JobReport){ready == 0 ? WORKER_TIMED_OUT : WORKER_CANCELLED, 0};
  if (WIFSIGNALED(status)) return (JobReport){WORKER_CRASHED, WTERMSIG(status)};
  return (JobReport){WORKER_EXITED, WEXITSTATUS(status)};
}

static _Noreturn void supervise(const JobOrder *order, const int *files) {
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);
  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_ended, NULL);
  int child_signals = signalfd(-1, &child_ended, 0);
  pid_t job = child_signals < 0 ? -1 : fork();
  if (job == 0) run_job(order, files);
  if (job < 0) _exit(1);
  JobReport report = await_job(job, child_signals, files[ORDER_REPORT], order->limits.seconds);
  send(files[ORDER_REPORT], &report, sizeof report, MSG_NOSIGNAL);
  _exit(0);
}

// Returns how many files came with the order, or -1 when no more orders will come.
static int receive_order(int orders, JobOrder *order, int *files) {
  OrderFiles attached = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){order, sizeof *order},
                           .msg_iovlen = 1,
                           .msg_control = &attached,
                           .msg_controllen = sizeof attached};
  if (recvmsg(orders, &message, 0) != sizeof *order) return -1;
  if (!CMSG_FIRSTHDR(&message)) return 0;
  size_t size = attached.header.cmsg_len - CMSG_LEN(0);
  memcpy(files, CMSG_DATA(&attached.header), size);
  return (int)(size / sizeof *files);
}

// Lets go of the parent's terminal and pipes, whose readers would otherwise wait for the helper.
static int detach(int orders) {
  setsid();
  orders = dup2(orders, JOB_OUTPUT);
  int nothing = open("/dev/null", O_RDWR);
  for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) dup2(nothing, file);
  closefrom(orders + 1);
  return orders;
}

void helper_serve(int orders, void (*prepare)(void)) {
  orders = detach(orders);
  signal(SIGCHLD, SIG_IGN); // supervisors are reaped by the system
  if (prepare) prepare();
  JobOrder order;
  int files[ORDER_FILE_COUNT], count;
  while ((count = receive_order(orders, &order, files)) >= 0) {
    if (count == ORDER_FILE_COUNT && fork() == 0) {
      close(orders);
      supervise(&order, files);
    }
    for (int i = 0; i < count; i++) close(files[i]);
  }
  _exit(0);
}
