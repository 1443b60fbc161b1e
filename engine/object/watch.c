#include "object/watch.h"

#include "base/vector.h"

Watch watch_always_valid = {.cell = {.kind = CELL_RECORD}, .valid = true};

Watch *watch_new(void) {
  Watch *watch = RECORD_NEW(Watch, owner);
  watch->valid = true;
  return watch;
}

// Leaves at least half of the list free, or full so that it doubles: either way, amortized O(1).
static void drop_invalid_dependents(ValueList *dependents) {
  Value *items = value_list_items(dependents);
  size_t valid = 0;
  for (size_t i = 0; i < dependents->count; i++) valid += ((Watch *)as_pointer(items[i]))->valid;
  if (valid * 2 > dependents->count) return;
  size_t kept = 0;
  for (size_t i = 0; i < dependents->count; i++)
    if (((Watch *)as_pointer(items[i]))->valid) items[kept++] = items[i];
  memset(items + kept, 0, (dependents->count - kept) * sizeof *items);
  dependents->count = kept;
}

void watch_add_dependent(Watch *watch, Watch *dependent) {
  if (watch == &watch_always_valid) return;
  ValueList *dependents = &watch->dependents;
  if (dependents->count && dependents->count == dependents->storage->capacity)
    drop_invalid_dependents(dependents);
  value_list_push(dependents, value_of(dependent));
  heap_write_barrier(watch);
}

void watch_invalidate(Watch *watch, const char *cause) {
  // A list, not recursion: prototype chains can be very long.
  ValueList pending = {0};
  while (watch) {
    if (watch->valid) {
      watch->valid = false;
      for (size_t i = 0; i < watch->dependents.count; i++)
        value_list_push(&pending, watch->dependents.storage->items[i]);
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
