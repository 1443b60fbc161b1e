// WeakRef and FinalizationRegistry.
#include "builtins/install.h"
#include "builtins/weak/weak.h"
#include "runtime/jobs.h"

const ObjectClass weak_ref_class = WEAK_CLASS("WeakRef");
const ObjectClass finalization_registry_class = WEAK_CLASS("FinalizationRegistry");

static Object *weak_ref_prototype, *registry_prototype;

// A box holds one target weakly, and the hole once that has died.
static ValueArray *weak_box_new(Value target) {
  ValueArray *box = weak_store_new(1);
  box->items[0] = target;
  return box;
}

static bool empty_if_dead(ValueArray *box) {
  bool is_dead = box->capacity && !heap_is_marked(as_cell(box->items[0]));
  if (is_dead) box->items[0] = VALUE_HOLE;
  return is_dead;
}

static Value require_target(Value target, const char *role) {
  return can_be_held_weakly(target) ? target
                                    : throw_type_error("Invalid %s: %s", role, describe(target));
}

// WeakRef

void weak_ref_clear_dead(WeakHolder *ref) { empty_if_dead(ref->store); }

BUILTIN(weak_ref_construct) {
  TRY(require_new(callee, new_target));
  Value target = TRY(require_target(ARG(0), "WeakRef target"));
  WeakHolder *ref =
      as_pointer(TRY(weak_holder_new(callee, new_target, &weak_ref_class, weak_ref_prototype)));
  ref->store = weak_box_new(target);
  jobs_keep_alive(target, &ref->kept_at);
  return value_of(ref);
}

BUILTIN(weak_ref_deref) {
  WeakHolder *ref = THIS(WeakHolder, &weak_ref_class);
  Value target = ref->store->items[0];
  if (!is_hole(target)) jobs_keep_alive(target, &ref->kept_at);
  return hole_as_undefined(target);
}

// FinalizationRegistry. Its table leads from a token to the latest registration with that token.

typedef struct Registration {
  Cell cell;
  ValueArray *target; // a box
  Value held;         // the hole once it is unregistered or done
  struct Registration *same_token;
} Registration;

enum { FIRST_REGISTRATION = 1 }; // in `strong`, after the callback

static bool any_callback_is_due;

static Registration *registration_at(const WeakHolder *registry, size_t index) {
  return as_pointer(registry->strong.storage->items[index]);
}

void finalization_registry_clear_dead(WeakHolder *registry) {
  for (size_t i = FIRST_REGISTRATION; i < registry->strong.count; i++)
    if (empty_if_dead(registration_at(registry, i)->target))
      registry->has_dead_targets = any_callback_is_due = true;
}

static void drop_finished_registrations(WeakHolder *registry) {
  ValueList *list = &registry->strong;
  size_t kept = FIRST_REGISTRATION;
  for (size_t i = kept; i < list->count; i++)
    if (!is_hole(registration_at(registry, i)->held))
      list->storage->items[kept++] = list->storage->items[i];
  memset(list->storage->items + kept, 0, (list->count - kept) * sizeof(Value));
  list->count = kept;
  HEAP_STORE(registry, strong.storage, value_array_resized(list->storage, (uint32_t)kept * 2));
}

static Value run_callbacks_of(WeakHolder *registry) {
  ValueList due = {0}; // taken first, as the callback may register more
  registry->has_dead_targets = false;
  for (size_t i = FIRST_REGISTRATION; i < registry->strong.count; i++)
    if (is_hole(registration_at(registry, i)->target->items[0]))
      value_list_push(&due, registry->strong.storage->items[i]);
  for (size_t i = 0; i < due.count; i++) {
    Registration *registration = as_pointer(due.storage->items[i]);
    Value held = registration->held;
    registration->held = VALUE_HOLE;
    if (!is_hole(held)) TRY(call(registry->strong.storage->items[0], VALUE_UNDEFINED, 1, &held));
  }
  drop_finished_registrations(registry);
  return VALUE_UNDEFINED;
}

static bool has_dead_targets(const WeakHolder *holder) { return holder->has_dead_targets; }

Value finalization_run_callbacks(void) {
  if (!any_callback_is_due) return VALUE_UNDEFINED;
  for (WeakHolder *registry; (registry = weak_holder_find(has_dead_targets));)
    TRY(run_callbacks_of(registry));
  any_callback_is_due = false;
  return VALUE_UNDEFINED;
}

BUILTIN(registry_construct) {
  TRY(require_new(callee, new_target));
  Value callback = TRY(require_callable(ARG(0)));
  WeakHolder *registry = as_pointer(
      TRY(weak_holder_new(callee, new_target, &finalization_registry_class, registry_prototype)));
  value_list_push(&registry->strong, callback);
  return value_of(registry);
}

BUILTIN(registry_register) {
  WeakHolder *registry = THIS(WeakHolder, &finalization_registry_class);
  Value target = TRY(require_target(ARG(0), "FinalizationRegistry target")), token = ARG(2);
  if (is_same(target, ARG(1)))
    return throw_type_error("The target and the held value must not be the same");
  if (!is_undefined(token)) TRY(require_target(token, "unregister token"));
  Registration *registration = RECORD_NEW(Registration, same_token);
  registration->target = weak_box_new(target);
  registration->held = ARG(1);
  registration->same_token = as_pointer(weak_table_get(registry, token));
  if (registry->strong.count == registry->strong.storage->capacity)
    drop_finished_registrations(registry);
  value_list_push(&registry->strong, value_of(registration));
  if (!is_undefined(token)) weak_table_put(registry, token, value_of(registration));
  return VALUE_UNDEFINED;
}

BUILTIN(registry_unregister) {
  WeakHolder *registry = THIS(WeakHolder, &finalization_registry_class);
  Value token = TRY(require_target(ARG(0), "unregister token"));
  bool removed_any = false;
  for (Registration *link = as_pointer(weak_table_get(registry, token)); link;
       link = link->same_token) {
    removed_any |= !is_hole(link->held);
    link->held = link->target->items[0] = VALUE_HOLE;
  }
  weak_table_delete(registry, token);
  return value_from_bool(removed_any);
}

static const Member weak_ref_methods[] = {METHOD("deref", weak_ref_deref, 0), TAG("WeakRef"), {0}};

static const Member registry_methods[] = {
    METHOD("register", registry_register, 2),
    METHOD("unregister", registry_unregister, 1),
    TAG("FinalizationRegistry"),
    {0},
};

void weak_references_install(void) {
  add_class(&(ConstructorSpec){"WeakRef", weak_ref_construct, 1, .methods = weak_ref_methods},
            &weak_ref_prototype);
  add_class(&(ConstructorSpec){"FinalizationRegistry", registry_construct, 1,
                               .methods = registry_methods},
            &registry_prototype);
}
