#include "object/watch.h"

#include "base/vector.h"

Watch watch_always_valid = {.cell = {.kind = CELL_RECORD}, .valid = true};

// Dependents are held weakly: Object.prototype's watch would otherwise keep one for every
// prototype that there ever was, and all optimized code. These are the watches that have any.
static VECTOR(Watch *) depended_on;

Watch *watch_new(void) {
  Watch *watch = RECORD_NEW(Watch, owner);
  watch->valid = true;
  return watch;
}

static void keep_dependents(ValueList *dependents, bool (*is_kept)(const void *dependent)) {
  Value *items = value_list_items(dependents);
  size_t kept = 0;
  for (size_t i = 0; i < dependents->count; i++)
    if (is_kept(as_pointer(items[i]))) items[kept++] = items[i];
  memset(items + kept, 0, (dependents->count - kept) * sizeof *items);
  dependents->count = kept;
}

static void drop_dead_dependents(void) {
  uint32_t kept = 0;
  VECTOR_EACH (watch, &depended_on) {
    if (!heap_is_marked(*watch) || !(*watch)->dependents.storage) continue;
    keep_dependents(&(*watch)->dependents, heap_is_marked);
    depended_on.items[kept++] = *watch;
  }
  depended_on.count = kept;
}

static void note_depended_on(Watch *watch) {
  static const HeapClient client = {.clear_dead = drop_dead_dependents};
  if (!depended_on.capacity) heap_add_client(&client);
  VECTOR_PUSH(&depended_on, watch);
  heap_remember(watch); // young collections do not look at the list
}

static bool is_valid(const void *watch) { return ((const Watch *)watch)->valid; }

// Leaves at least half of the list free, or full so that it doubles: either way, amortized O(1).
static void drop_invalid_dependents(ValueList *dependents) {
  Value *items = value_list_items(dependents);
  size_t valid = 0;
  for (size_t i = 0; i < dependents->count; i++) valid += ((Watch *)as_pointer(items[i]))->valid;
  if (valid * 2 <= dependents->count) keep_dependents(dependents, is_valid);
}

void watch_add_dependent(Watch *watch, Watch *dependent) {
  if (watch == &watch_always_valid) return;
  ValueList *dependents = &watch->dependents;
  bool is_first = !dependents->storage;
  if (dependents->count && dependents->count == dependents->storage->capacity)
    drop_invalid_dependents(dependents);
  value_list_push(dependents, value_of(dependent));
  dependents->storage->cell.traced = TRACE_WEAK;
  heap_write_barrier(watch);
  if (is_first) note_depended_on(watch);
}

void watch_invalidate(Watch *watch, const char *cause) {
  // A list, not recursion: prototype chains can be very long.
  ValueList pending = {0};
  while (watch) {
    if (watch->valid) {
      watch->valid = false;
      // From the end, since a collection may shorten the list meanwhile.
      for (ValueList *list = &watch->dependents; list->count;) {
        Value *last = &list->storage->items[--list->count], dependent = *last;
        *last = VALUE_HOLE;
        value_list_push(&pending, dependent);
      }
      watch->dependents = (ValueList){0};
      if (watch->on_invalid) watch->on_invalid(watch, cause);
    }
    watch = pending.count ? as_pointer(pending.storage->items[--pending.count]) : NULL;
  }
}

void watch_invalidate_because(Watch *watch, const char *before, Key key, const char *after) {
  if (!watch || !watch->valid) return;
  Text cause = {0};
  text_add(&cause, before);
  text_add_key(&cause, key);
  text_add(&cause, after);
  watch_invalidate(watch, cause.chars);
  text_free(&cause);
}
