// What passes between worker_run and the helper process.
#pragma once

#include "worker/worker.h"

#include <sys/socket.h>

// The open files that travel with an order.
enum {
  ORDER_INPUT,  // a memory file
  ORDER_OUTPUT, // a pipe
  ORDER_LOG,    // a pipe
  ORDER_REPORT, // a socket: the JobReport comes back on it, and shutting it down ends the job
  ORDER_FILE_COUNT
};

typedef struct {
  WorkerFunction *function; // the helper is a fork, so addresses of code mean the same there
  size_t input_size;
  WorkerLimits limits;
} JobOrder;

typedef struct {
  WorkerOutcome outcome;
  int status;
} JobReport;

typedef union {
  struct cmsghdr header;
  char bytes[CMSG_SPACE(ORDER_FILE_COUNT * sizeof(int))];
} OrderFiles;

// Starts a job for each order that arrives on the socket, until its other end is closed.
_Noreturn void helper_serve(int orders, void (*prepare)(void));
