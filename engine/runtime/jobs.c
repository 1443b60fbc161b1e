#include "runtime/jobs.h"

#include "object/value_array.h"

enum { JOB_WORDS = 4 };

// Jobs queue up in one list while those of the other run; then the two change places.
static struct {
  ValueList waiting, running, kept_alive;
  size_t next; // in `running`
} queue;

static void ensure_rooted(void) {
  static bool is_rooted;
  if (!is_rooted) heap_add_roots(&queue, sizeof queue);
  is_rooted = true;
}

void job_enqueue(JobFunction *function, Value a, Value b, Value c) {
  ensure_rooted();
  value_list_push(&queue.waiting, (Value){(uintptr_t)function});
  value_list_push(&queue.waiting, a);
  value_list_push(&queue.waiting, b);
  value_list_push(&queue.waiting, c);
}

void jobs_keep_alive(Value target, uint32_t *place) {
  ensure_rooted();
  if (*place < queue.kept_alive.count && is_same(queue.kept_alive.storage->items[*place], target))
    return;
  *place = (uint32_t)queue.kept_alive.count;
  value_list_push(&queue.kept_alive, target);
}

static bool take_waiting_jobs(void) {
  ValueList drained = {queue.running.storage, 0};
  queue.running = queue.waiting;
  queue.waiting = drained;
  queue.next = 0;
  return queue.running.count;
}

Value jobs_run(void) {
  while (queue.next < queue.running.count || take_waiting_jobs()) {
    Value job[JOB_WORDS], *place = &queue.running.storage->items[queue.next];
    memcpy(job, place, sizeof job);
    memset(place, 0, sizeof job);
    queue.next += JOB_WORDS;
    TRY(((JobFunction *)job[0].bits)(job[1], job[2], job[3]));
  }
  queue.kept_alive = (ValueList){0};
  return VALUE_UNDEFINED;
}
