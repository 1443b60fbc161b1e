#include "builtins/promise/combinators.h"

#include "builtins/support.h"
#include "runtime/native_closure.h"
#include "runtime/promise.h"

typedef enum { COMBINE_ALL, COMBINE_ALL_SETTLED, COMBINE_ANY, COMBINE_RACE } Combinator;

typedef struct {
  Cell cell;
  PromiseCapability capability;
  Value constructor, resolve_method;
  ValueList outcomes; // holes until they are known
  uint64_t waiting;   // for so many, and for the end of the iteration
  Combinator kind;
} Combination;

// What an item's reaction captures.
enum { ITEM_COMBINATION, ITEM_INDEX };

static Value aggregate_error(Value errors) {
  Object *error = error_new(vm.intrinsics.aggregate_error_prototype,
                            as_string(STRING("All promises were rejected")));
  object_put(error, KEY("errors"), errors, PROPERTY_HIDDEN);
  return value_of(error);
}

static Value take_outcomes(const Combination *combination) {
  const ValueList *outcomes = &combination->outcomes;
  return value_of(array_from_values(value_list_items(outcomes), (uint32_t)outcomes->count));
}

static Value resolve_with_outcomes(const Combination *combination) {
  return call(combination->capability.resolve, VALUE_UNDEFINED,
              ARGUMENTS(take_outcomes(combination)));
}

static Value settlement_record(Value result, bool is_rejected) {
  Object *record = object_new();
  object_put(record, KEY("status"), is_rejected ? STRING("rejected") : STRING("fulfilled"),
             PROPERTY_DEFAULT);
  object_put(record, is_rejected ? KEY("reason") : KEY("value"), result, PROPERTY_DEFAULT);
  return value_of(record);
}

static bool is_collected(Combinator kind, bool is_rejected) {
  return kind == COMBINE_ALL_SETTLED || kind == (is_rejected ? COMBINE_ANY : COMBINE_ALL);
}

// `item` is the context that the item's functions would capture.
static Value on_item_settled(Value item, Value result, bool is_rejected) {
  const Value *captured = ((Context *)as_pointer(item))->slots;
  Combination *combination = as_pointer(captured[ITEM_COMBINATION]);
  const PromiseCapability *capability = &combination->capability;
  if (!is_collected(combination->kind, is_rejected))
    return call(is_rejected ? capability->reject : capability->resolve, VALUE_UNDEFINED, 1,
                &result);
  uint32_t index = (uint32_t)as_int32(captured[ITEM_INDEX]);
  if (!is_hole(combination->outcomes.storage->items[index])) return VALUE_UNDEFINED;
  if (combination->kind == COMBINE_ALL_SETTLED) result = settlement_record(result, is_rejected);
  value_array_set(combination->outcomes.storage, index, result);
  if (--combination->waiting) return VALUE_UNDEFINED;
  if (combination->kind != COMBINE_ANY) return resolve_with_outcomes(combination);
  return call(capability->reject, VALUE_UNDEFINED,
              ARGUMENTS(aggregate_error(take_outcomes(combination))));
}

BUILTIN(item_fulfilled) { return on_item_settled(value_of(callee->context), ARG(0), false); }
BUILTIN(item_rejected) { return on_item_settled(value_of(callee->context), ARG(0), true); }

static Value subscribe_through_then(const Combination *combination, Value promise, Context *item) {
  Value handlers[] = {
      is_collected(combination->kind, false) ? NATIVE_CLOSURE(item_fulfilled, 1, item)
                                             : combination->capability.resolve,
      is_collected(combination->kind, true) ? NATIVE_CLOSURE(item_rejected, 1, item)
                                            : combination->capability.reject,
  };
  return invoke(promise, KEY("then"), 2, handlers);
}

static Value add_item(Value value, void *data) {
  Combination *combination = data;
  if (combination->outcomes.count == VALUE_ARRAY_MAX_CAPACITY)
    return throw_range_error("Too many elements passed to Promise");
  Context *item =
      CAPTURE(value_of(combination), value_from_int32((int32_t)combination->outcomes.count));
  value_list_push(&combination->outcomes, VALUE_HOLE);
  Value promise = TRY(call(combination->resolve_method, combination->constructor, 1, &value));
  combination->waiting++;
  if (!is_same(combination->constructor, INTRINSIC_VALUE(promise)) || !promise_is_pristine(promise))
    return subscribe_through_then(combination, promise, item);
  promise_subscribe(as_pointer(promise), on_item_settled, value_of(item));
  return VALUE_UNDEFINED;
}

static Value add_items(Combination *combination, Value iterable) {
  combination->resolve_method = TRY(value_get(combination->constructor, KEY("resolve")));
  TRY(require_callable(combination->resolve_method));
  TRY(iterate(iterable, add_item, combination));
  if (--combination->waiting || combination->kind == COMBINE_RACE) return VALUE_UNDEFINED;
  if (combination->kind == COMBINE_ANY)
    return throw_value(aggregate_error(take_outcomes(combination)));
  return resolve_with_outcomes(combination);
}

BUILTIN(combine) {
  Combination *combination = RECORD_NEW(Combination, outcomes.storage);
  TRY(promise_capability_new(this, &combination->capability));
  promise_capability_expose(&combination->capability);
  combination->constructor = this;
  combination->kind = VARIANT;
  combination->waiting = 1;
  if (!is_exception(add_items(combination, ARG(0)))) return combination->capability.promise;
  return promise_capability_complete(&combination->capability, VALUE_EXCEPTION);
}

const Member promise_combinators[] = {
    METHOD_VARIANT("all", combine, 1, COMBINE_ALL),
    METHOD_VARIANT("allSettled", combine, 1, COMBINE_ALL_SETTLED),
    METHOD_VARIANT("any", combine, 1, COMBINE_ANY),
    METHOD_VARIANT("race", combine, 1, COMBINE_RACE),
    {0},
};
