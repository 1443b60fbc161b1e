// What the weak globals share: objects that hold references which do not keep their targets alive.
#pragma once

#include "builtins/support.h"

// The start of each such object. Its `store` is a ValueArray that full collections do not trace.
typedef struct WeakHolder {
  Object object;
  ValueArray *store;
  ValueList strong; // a FinalizationRegistry's: its callback, then its registrations
  struct WeakHolder *previous, *next; // among all holders; not traced
  uint32_t count, used;               // a table's entries, without and with deleted ones
  uint32_t kept_at;                   // a WeakRef's: see jobs_keep_alive
  bool is_scanned;                    // in the collection that is under way
  bool has_dead_targets;              // a registry whose callback is due
} WeakHolder;

#define WEAK_CLASS(name)                                                                           \
  { CLASS_LAYOUT(name, WeakHolder, strong.storage) }

extern const ObjectClass weak_map_class, weak_set_class, weak_ref_class,
    finalization_registry_class;

static inline bool can_be_held_weakly(Value value) {
  return is_object(value) || (is_symbol(value) && !(as_cell(value)->flags & SYMBOL_REGISTERED));
}

WeakHolder *weak_holder_find(bool (*test)(const WeakHolder *holder)); // or NULL
ValueArray *weak_store_new(uint32_t capacity);
MUST_USE Value weak_holder_new(const Function *callee, Value new_target, const ObjectClass *class,
                               Object *prototype);

// The store as a hash table whose values live as long as their keys.
Value weak_table_get(const WeakHolder *table, Value key); // the hole if absent
void weak_table_put(WeakHolder *table, Value key, Value value);
bool weak_table_delete(WeakHolder *table, Value key);

// Called during a collection, for each live holder of these two classes.
void weak_ref_clear_dead(WeakHolder *ref);
void finalization_registry_clear_dead(WeakHolder *registry);

// For the host, between tasks: calls the callbacks of registries whose targets have died.
MUST_USE Value finalization_run_callbacks(void);
