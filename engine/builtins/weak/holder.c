// The list of weak holders, their hash tables, and their part in a collection.
#include "base/map.h"
#include "builtins/weak/weak.h"

enum { SMALLEST_TABLE = 4, ENTRY_WIDTH = 2 };

// A key that is not there any more. A search goes on past it.
#define DELETED VALUE_NULL

static WeakHolder *first_holder;

ValueArray *weak_store_new(uint32_t capacity) {
  ValueArray *store = value_array_new(capacity);
  store->cell.traced = TRACE_WEAK;
  return store;
}

// Tables

// The key's entry, or else the free one where the search ended.
static Value *find_entry(const ValueArray *store, Value key) {
  uint32_t mask = store->capacity / ENTRY_WIDTH - 1;
  for (uint32_t at = (uint32_t)hash_word(key.bits) & mask;; at = (at + 1) & mask) {
    Value *entry = (Value *)store->items + (size_t)at * ENTRY_WIDTH;
    if (is_same(entry[0], key) || is_hole(entry[0])) return entry;
  }
}

#define EACH_ENTRY(entry, store)                                                                   \
  for (Value *entry = (store)->items; entry < (store)->items + (store)->capacity;                  \
       entry += ENTRY_WIDTH)                                                                       \
    if (!is_hole(entry[0]) && !is_same(entry[0], DELETED))

Value weak_table_get(const WeakHolder *table, Value key) {
  return table->count && is_cell(key) ? find_entry(table->store, key)[1] : VALUE_HOLE;
}

static void rebuild(WeakHolder *table) {
  uint32_t entries = SMALLEST_TABLE;
  while (entries < table->count * 3) entries *= 2;
  ValueArray *store = weak_store_new(entries * ENTRY_WIDTH); // this may collect, and drop entries
  EACH_ENTRY(entry, table->store)
  memcpy(find_entry(store, entry[0]), entry, ENTRY_WIDTH * sizeof(Value));
  table->used = table->count;
  HEAP_STORE(table, store, store);
}

void weak_table_put(WeakHolder *table, Value key, Value value) {
  if ((table->used + 1) * 3 > table->store->capacity) rebuild(table); // over two thirds full
  Value *entry = find_entry(table->store, key);
  if (is_hole(entry[0])) {
    table->count++;
    table->used++;
  }
  entry[0] = key;
  entry[1] = value;
  heap_write_barrier(table->store);
}

static void delete_entry(WeakHolder *table, Value *entry) {
  entry[0] = DELETED;
  entry[1] = VALUE_HOLE;
  table->count--;
}

// Searches need not pass an entry that a free one follows, so it can be free too. That keeps a key
// that comes and goes from leaving a trail.
bool weak_table_delete(WeakHolder *table, Value key) {
  if (is_hole(weak_table_get(table, key))) return false;
  ValueArray *store = table->store;
  Value *entry = find_entry(store, key);
  delete_entry(table, entry);
  if (is_hole(store->items[(entry - store->items + ENTRY_WIDTH) % store->capacity])) {
    entry[0] = VALUE_HOLE;
    table->used--;
  }
  return true;
}

// Collection

static const ObjectClass *class_of(const WeakHolder *holder) { return shape_of(holder)->class; }

// A holder that is not marked yet may be by the end, through a value of another's.
static void mark_values(void) {
  for (WeakHolder *holder = first_holder; holder; holder = holder->next) {
    if (holder->is_scanned || !holder->count || !heap_is_marked(holder)) continue;
    holder->is_scanned = true;
    EACH_ENTRY(entry, holder->store) {
      if (is_cell(entry[1])) heap_mark_once_marked(as_cell(entry[0]), as_cell(entry[1]));
    }
  }
}

static void clear_dead_keys(WeakHolder *table) {
  EACH_ENTRY(entry, table->store) {
    if (!heap_is_marked(as_cell(entry[0]))) delete_entry(table, entry);
  }
}

static void clear_dead(void) {
  for (WeakHolder *holder = first_holder; holder; holder = holder->next) {
    if (!heap_is_marked(holder)) continue;
    holder->is_scanned = false;
    if (class_of(holder) == &weak_ref_class) weak_ref_clear_dead(holder);
    if (class_of(holder) == &finalization_registry_class) finalization_registry_clear_dead(holder);
    if (holder->count) clear_dead_keys(holder);
  }
}

static void unlink_holder(void *cell) {
  const WeakHolder *holder = cell;
  *(holder->previous ? &holder->previous->next : &first_holder) = holder->next;
  if (holder->next) holder->next->previous = holder->previous;
}

Value weak_holder_new(const Function *callee, Value new_target, const ObjectClass *class,
                      Object *prototype) {
  static const HeapClient client = {.mark_ephemerons = mark_values, .clear_dead = clear_dead};
  static bool is_client;
  if (!is_client) heap_add_client(&client);
  is_client = true;
  TRY(require_new(callee, new_target));
  WeakHolder *holder = as_pointer(TRY(object_from_constructor(new_target, class, prototype)));
  holder->store = &empty_value_array;
  holder->next = first_holder;
  if (first_holder) first_holder->previous = holder;
  first_holder = holder;
  heap_add_finalizer(holder, unlink_holder);
  return value_of(holder);
}

WeakHolder *weak_holder_find(bool (*test)(const WeakHolder *holder)) {
  WeakHolder *holder = first_holder;
  while (holder && !test(holder)) holder = holder->next;
  return holder;
}
