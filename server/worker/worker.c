// The caller's side of a job: sends the order to the helper and gathers what comes back.
#include "worker/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, READ_BYTES = 1 << 16, IDLE_MILLISECONDS = 200 };

static int orders = -1;

void worker_start(void (*prepare)(void)) {
  int ends[2];
  if (orders >= 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return;
  fflush(NULL);
  if (fork() == 0) helper_serve(ends[1], prepare);
  close(ends[1]);
  orders = ends[0];
}

bool worker_write(int output, const void *bytes, size_t length) {
  for (const char *next = bytes, *end = next + length; next < end;) {
    ssize_t written = TEMP_FAILURE_RETRY(write(output, next, end - next));
    if (written < 0) return false;
    next += written;
  }
  return true;
}

// The two ends of each of a job's files; -1 where there is none.
typedef struct {
  int ours[ORDER_FILE_COUNT], theirs[ORDER_FILE_COUNT];
} Channels;

static bool open_channels(Channels *channels, const WorkerJob *job) {
  memset(channels, -1, sizeof *channels);
  for (int i = ORDER_OUTPUT; i <= ORDER_REPORT; i++) {
    int ends[2];
    if (i == ORDER_REPORT ? socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends)
                          : pipe2(ends, O_CLOEXEC))
      return false;
    channels->ours[i] = ends[0];
    channels->theirs[i] = ends[1];
  }
  fcntl(channels->ours[ORDER_OUTPUT], F_SETPIPE_SZ, PIPE_BYTES);
  int input = channels->theirs[ORDER_INPUT] = memfd_create("job", MFD_CLOEXEC);
  return input >= 0 && worker_write(input, job->input, job->input_size);
}

static void close_files(const int *files) {
  for (int i = 0; i < ORDER_FILE_COUNT; i++)
    if (files[i] >= 0) close(files[i]);
}

static bool send_order(const WorkerJob *job, const int *files) {
  JobOrder order = {job->function, job->input_size, job->limits};
  OrderFiles attached = {0};
  attached.header.cmsg_len = CMSG_LEN(ORDER_FILE_COUNT * sizeof *files);
  attached.header.cmsg_level = SOL_SOCKET;
  attached.header.cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(&attached.header), files, ORDER_FILE_COUNT * sizeof *files);
  struct msghdr message = {.msg_iov = &(struct iovec){&order, sizeof order},
                           .msg_iovlen = 1,
                           .msg_control = &attached,
                           .msg_controllen = sizeof attached};
  return TEMP_FAILURE_RETRY(sendmsg(orders, &message, MSG_NOSIGNAL)) == sizeof order;
}

typedef struct {
  Text *text;
  size_t room;
} Stream;

// Reads what is waiting, and stops watching at the end. False when the stream passed its limit.
static bool read_stream(struct pollfd *file, Stream *stream) {
  if (!file->revents) return true;
  char bytes[READ_BYTES];
  ssize_t length = TEMP_FAILURE_RETRY(read(file->fd, bytes, sizeof bytes));
  if (length <= 0) {
    file->fd = -1;
    return true;
  }
  size_t kept = MIN((size_t)length, stream->room);
  text_append(stream->text, bytes, kept);
  stream->room -= kept;
  return kept == (size_t)length;
}

static bool pass_on_output(const WorkerJob *job, Text *output) {
  if (!job->on_output) return true;
  bool wanted = job->on_output(job->context, text_string(output), output->length);
  text_clear(output);
  return wanted;
}

// Returns WORKER_EXITED when both streams reached their ends, else why reading stopped.
static WorkerOutcome gather(const WorkerJob *job, const int *files, WorkerResult *result) {
  struct pollfd watched[] = {{files[ORDER_OUTPUT], POLLIN, 0}, {files[ORDER_LOG], POLLIN, 0}};
  Stream output = {&result->output, job->limits.output_bytes};
  Stream log = {&result->log, job->limits.log_bytes};
  while (watched[0].fd >= 0 || watched[1].fd >= 0) {
    if (poll(watched, COUNT_OF(watched), IDLE_MILLISECONDS) < 0) continue;
    bool within_limits = read_stream(&watched[0], &output) && read_stream(&watched[1], &log);
    if (!pass_on_output(job, &result->output)) return WORKER_CANCELLED;
    if (!within_limits) return WORKER_TOO_MUCH_OUTPUT;
  }
  return WORKER_EXITED;
}

static void follow_job(const WorkerJob *job, const int *files, WorkerResult *result) {
  WorkerOutcome reading = gather(job, files, result);
  if (reading != WORKER_EXITED) shutdown(files[ORDER_REPORT], SHUT_WR);
  JobReport report;
  if (TEMP_FAILURE_RETRY(recv(files[ORDER_REPORT], &report, sizeof report, 0)) != sizeof report)
    return;
  result->outcome = reading == WORKER_EXITED ? report.outcome : reading;
  result->status = report.status;
}

WorkerResult worker_run(const WorkerJob *job) {
  WorkerResult result = {.outcome = WORKER_UNAVAILABLE};
  Channels channels;
  bool sent = open_channels(&channels, job) && send_order(job, channels.theirs);
  close_files(channels.theirs);
  if (sent) follow_job(job, channels.ours, &result);
  close_files(channels.ours);
  return result;
}

void worker_result_free(WorkerResult *result) {
  text_free(&result->output);
  text_free(&result->log);
}
