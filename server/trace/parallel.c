// Threads that each take the next task until none is left.
#include "trace/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_THREADS = 4 }; // each may hold one of V8's files

typedef struct {
  Task *task;
  void *context;
  uint32_t count;
  atomic_uint next;
} Tasks;

static void take_tasks(Tasks *tasks, Progress *progress) {
  Text scratch = {0};
  for (uint32_t index; (index = tasks->next++) < tasks->count;) {
    tasks->task(tasks->context, index, &scratch);
    if (progress) progress(index, tasks->count);
  }
  text_free(&scratch);
}

static void *help(void *tasks) { return take_tasks(tasks, NULL), NULL; }

void run_in_parallel(Task *task, void *context, uint32_t count, Progress *progress) {
  Tasks tasks = {task, context, count, 0};
  long cores = sysconf(_SC_NPROCESSORS_ONLN), wanted = MIN(MIN(cores, MOST_THREADS), count);
  pthread_t helpers[MOST_THREADS];
  long started = 0;
  while (started + 1 < wanted && pthread_create(&helpers[started], NULL, help, &tasks) == 0)
    started++;
  take_tasks(&tasks, progress);
  while (started) pthread_join(helpers[--started], NULL);
}
