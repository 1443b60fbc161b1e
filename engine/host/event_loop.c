#include "host/event_loop.h"

#include "builtins/weak/weak.h"
#include "host/node/node.h"
#include "runtime/jobs.h"
#include "runtime/promise.h"

#include <time.h>

typedef enum { TIMEOUT, INTERVAL, IMMEDIATE } TimerKind;

typedef struct {
  Object object;
  Value callback, arguments;
  double delay;
  uint64_t id, turn; // `turn` is that of its live entry in a queue, or 0 if it is not waiting
  TimerKind kind;
  bool is_cleared, keeps_running;
} Timer;

// Clearing a timer leaves its entry behind, with a turn that no longer matches.
typedef struct {
  Cell cell;
  Timer *timer;
  double time;
  uint64_t turn;
} Entry;

static const ObjectClass timer_class = {CLASS_LAYOUT("Timeout", Timer, arguments)};

static struct {
  ValueList timeouts, immediates; // binary heaps of entries
  Object *by_id;                  // timers whose number the program has asked for
  Object *prototypes[2];          // of timeouts and of immediates
  size_t waiting;                 // timers that keep the program running
} loop;

static uint64_t last_turn;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static Entry *entry_at(const ValueList *queue, size_t index) {
  return as_pointer(queue->storage->items[index]);
}

static bool is_earlier(const Entry *a, const Entry *b) {
  return a->time != b->time ? a->time < b->time : a->turn < b->turn;
}

static void queue_push(ValueList *queue, Entry *entry) {
  size_t index = queue->count;
  value_list_push(queue, value_of(entry));
  for (; index && is_earlier(entry, entry_at(queue, (index - 1) / 2)); index = (index - 1) / 2)
    queue->storage->items[index] = queue->storage->items[(index - 1) / 2];
  queue->storage->items[index] = value_of(entry);
}

static Entry *queue_pop(ValueList *queue) {
  Entry *first = entry_at(queue, 0), *last = entry_at(queue, --queue->count);
  size_t index = 0;
  for (size_t child; (child = index * 2 + 1) < queue->count; index = child) {
    if (child + 1 < queue->count && is_earlier(entry_at(queue, child + 1), entry_at(queue, child)))
      child++;
    if (!is_earlier(entry_at(queue, child), last)) break;
    queue->storage->items[index] = queue->storage->items[child];
  }
  queue->storage->items[index] = value_of(last);
  queue->storage->items[queue->count] = VALUE_HOLE;
  return first;
}

static void set_state(Timer *timer, uint64_t turn, bool keeps_running) {
  loop.waiting -= timer->turn && timer->keeps_running;
  timer->turn = turn;
  timer->keeps_running = keeps_running;
  loop.waiting += turn && keeps_running;
}

static void schedule(Timer *timer) {
  Entry *entry = RECORD_NEW(Entry, timer);
  entry->timer = timer;
  entry->time = timer->kind == IMMEDIATE ? 0 : now() + timer->delay;
  entry->turn = ++last_turn;
  set_state(timer, entry->turn, timer->keeps_running);
  queue_push(timer->kind == IMMEDIATE ? &loop.immediates : &loop.timeouts, entry);
}

BUILTIN(set_timer) {
  if (!is_callable(ARG(0)))
    return with_code(
        "ERR_INVALID_ARG_TYPE",
        throw_type_error("The \"callback\" argument must be of type function. Received %s",
                         describe(ARG(0))));
  bool is_immediate = VARIANT == IMMEDIATE;
  double delay = is_immediate ? 0 : TRY_NUMBER(ARG(1));
  uint32_t skipped = MIN(argc, is_immediate ? 1U : 2U);
  Timer *timer = object_new_of_class(&timer_class, loop.prototypes[is_immediate]);
  timer->callback = argv[0];
  timer->arguments = value_of(array_from_values(argv + skipped, argc - skipped));
  timer->delay = delay >= 1 && delay <= INT32_MAX ? trunc(delay) : 1;
  timer->kind = VARIANT;
  timer->keeps_running = true;
  schedule(timer);
  timer->id = timer->turn;
  return value_of(timer);
}

static Value clear(Value handle) {
  if (is_number(handle) || is_string(handle)) handle = TRY(object_get(loop.by_id, TRY_KEY(handle)));
  if (!is_instance(handle, &timer_class)) return VALUE_UNDEFINED;
  Timer *timer = as_pointer(handle);
  timer->is_cleared = true;
  set_state(timer, 0, timer->keeps_running);
  object_remove(loop.by_id, key_from_integer((int64_t)timer->id));
  return VALUE_UNDEFINED;
}

BUILTIN(clear_timer) { return clear(ARG(0)); }
BUILTIN(timer_close) { return (TRY(clear(this)), this); }
BUILTIN(timer_has_ref) { return value_from_bool(THIS(Timer, &timer_class)->keeps_running); }

BUILTIN(timer_set_ref) {
  Timer *timer = THIS(Timer, &timer_class);
  set_state(timer, timer->turn, VARIANT);
  return this;
}

BUILTIN(timer_refresh) {
  Timer *timer = THIS(Timer, &timer_class);
  if (!timer->is_cleared) schedule(timer);
  return this;
}

BUILTIN(timer_to_id) {
  int64_t id = (int64_t)THIS(Timer, &timer_class)->id;
  object_put(loop.by_id, key_from_integer(id), this, PROPERTY_DEFAULT);
  return value_from_int64(id);
}

static Value run_microtask(Value callback, UNUSED Value second, UNUSED Value third) {
  return call(callback, VALUE_UNDEFINED, 0, NULL);
}

BUILTIN(queue_microtask) {
  job_enqueue(run_microtask, TRY(require_callable(ARG(0))), VALUE_UNDEFINED, VALUE_UNDEFINED);
  return VALUE_UNDEFINED;
}

BUILTIN(timer_constructor) { return throw_type_error("Illegal constructor"); }

static const Member timer_methods[] = {
    METHOD_VARIANT("ref", timer_set_ref, 0, true),
    METHOD_VARIANT("unref", timer_set_ref, 0, false),
    METHOD("hasRef", timer_has_ref, 0),
    METHOD("refresh", timer_refresh, 0),
    METHOD("close", timer_close, 0),
    METHOD("@@toPrimitive", timer_to_id, 0),
    {0},
};

static const Member globals[] = {
    METHOD_VARIANT("setTimeout", set_timer, 2, TIMEOUT),
    METHOD_VARIANT("setInterval", set_timer, 2, INTERVAL),
    METHOD_VARIANT("setImmediate", set_timer, 1, IMMEDIATE),
    METHOD("clearTimeout", clear_timer, 1),
    METHOD("clearInterval", clear_timer, 1),
    METHOD("clearImmediate", clear_timer, 1),
    METHOD("queueMicrotask", queue_microtask, 1),
    {0},
};

void event_loop_install(void) {
  heap_add_roots(&loop, sizeof loop);
  loop.by_id = object_new_of_class(&plain_class, NULL);
  for (size_t i = 0; i < COUNT_OF(loop.prototypes); i++) {
    loop.prototypes[i] = object_new();
    builtin_add_constructor(&(ConstructorSpec){.name = i ? "Immediate" : "Timeout",
                                               .entry = timer_constructor,
                                               .methods = timer_methods,
                                               .is_hidden = true},
                            loop.prototypes[i]);
  }
  builtin_add_members(vm.global, "globalThis", globals);
}

static Value run_jobs(void) {
  for (;;) {
    TRY(finalization_run_callbacks());
    TRY(node_run_jobs());
    const Promise *rejected = promise_take_unhandled_rejection();
    if (!rejected) return VALUE_UNDEFINED;
    if (!TRY_BOOL(node_emit("unhandledRejection", rejected->result, value_of(rejected))))
      return throw_value(rejected->result);
  }
}

// Runs what is due now, but nothing that the callbacks add.
static Value run_due(ValueList *queue) {
  double time = now();
  for (uint64_t latest = last_turn;
       queue->count && entry_at(queue, 0)->time <= time && entry_at(queue, 0)->turn <= latest;) {
    const Entry *entry = queue_pop(queue);
    Timer *timer = entry->timer;
    if (timer->turn != entry->turn) continue;
    if (timer->kind == INTERVAL)
      schedule(timer);
    else
      set_state(timer, 0, timer->keeps_running);
    TRY(call_with_array_like(timer->callback, value_of(timer), timer->arguments));
    TRY(run_jobs());
  }
  return VALUE_UNDEFINED;
}

static void wait_for_next(void) {
  if (loop.immediates.count) return;
  double seconds = (entry_at(&loop.timeouts, 0)->time - now()) / 1e3;
  if (seconds > 0)
    nanosleep(&(struct timespec){(time_t)seconds, (long)((seconds - floor(seconds)) * 1e9)}, NULL);
}

Value event_loop_run(void) {
  TRY(run_jobs());
  // Node's start-up outlasts the shortest delay, so such timeouts come before the first immediates.
  if (loop.timeouts.count && loop.immediates.count) nanosleep(&(struct timespec){0, 1000000}, NULL);
  do {
    while (loop.waiting) {
      wait_for_next();
      TRY(run_due(&loop.timeouts));
      TRY(run_due(&loop.immediates));
    }
    TRY(node_emit_before_exit());
    TRY(run_jobs());
  } while (loop.waiting);
  return VALUE_UNDEFINED;
}
