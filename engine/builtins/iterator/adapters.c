// The methods of Iterator.prototype that return another iterator.
#include "builtins/iterator/helper.h"

static Value start_helper(Value this, const HelperKind *kind, Value function, double limit) {
  Helper *helper = helper_new(kind);
  helper->function = function;
  helper->limit = limit;
  TRY(iterator_open_direct(this, &helper->source));
  return value_of(helper);
}

// With a function

static Value apply_function(Helper *helper, Value value) {
  Value index = value_from_number(helper->count++);
  return OR_CLOSE(helper->source.iterator,
                  call(helper->function, VALUE_UNDEFINED, ARGUMENTS(value, index)));
}

static Value map_step(Helper *helper) {
  Value value = TRY(iterator_next_value(&helper->source));
  return is_hole(value) ? value : apply_function(helper, value);
}

static Value filter_step(Helper *helper) {
  for (;;) {
    Value value = TRY(iterator_next_value(&helper->source));
    if (is_hole(value) || to_boolean(TRY(apply_function(helper, value)))) return value;
  }
}

static Value flat_map_step(Helper *helper) {
  for (;; helper->inner.iterator = VALUE_HOLE) {
    if (is_hole(helper->inner.iterator)) {
      Value mapped = TRY(map_step(helper));
      if (is_hole(mapped)) return mapped;
      OR_CLOSE(helper->source.iterator, iterator_open_flattenable(mapped, &helper->inner));
    }
    Value value = OR_CLOSE(helper->source.iterator, iterator_next_value(&helper->inner));
    if (!is_hole(value)) return value;
  }
}

// With a count

static Value take_step(Helper *helper) {
  if (helper->limit-- == 0) return iterator_close(helper->source.iterator, VALUE_HOLE);
  return iterator_next_value(&helper->source);
}

static Value drop_step(Helper *helper) {
  while (helper->limit > 0) {
    helper->limit--;
    if (!TRY_BOOL(iterator_skip(&helper->source))) return VALUE_HOLE;
  }
  return iterator_next_value(&helper->source);
}

// In groups

enum { ONLY_FULL, ALLOW_PARTIAL };

// Reads until there are `limit` items. At the source's end, forgets the source.
static Value fill_group(Helper *helper) {
  while (!is_hole(helper->source.iterator) && (double)helper->items.count < helper->limit) {
    Value value = TRY(iterator_next_value(&helper->source));
    if (is_hole(value))
      helper->source.iterator = VALUE_HOLE;
    else
      value_list_push(&helper->items, value);
  }
  return value_from_bool((double)helper->items.count == helper->limit);
}

static Value chunks_step(Helper *helper) {
  TRY(fill_group(helper));
  return helper->items.count ? value_of(array_from_list(&helper->items)) : VALUE_HOLE;
}

static Value windows_step(Helper *helper) {
  ValueList *items = &helper->items;
  if (!TRY_BOOL(fill_group(helper)))
    return helper->mode == ALLOW_PARTIAL && items->count ? value_of(array_from_list(items))
                                                         : VALUE_HOLE;
  helper->mode = ONLY_FULL; // what is left of a full window is no partial one
  Value *first = value_list_items(items),
        window = value_of(array_from_values(first, (uint32_t)items->count));
  memmove(first, first + 1, --items->count * sizeof(Value));
  return window;
}

// The methods

enum { MAP, FILTER, FLAT_MAP, TAKE, DROP, CHUNKS, WINDOWS };

static const HelperKind kinds[] = {
    [MAP] = {map_step, helper_close_sources},
    [FILTER] = {filter_step, helper_close_sources},
    [FLAT_MAP] = {flat_map_step, helper_close_sources},
    [TAKE] = {take_step, helper_close_sources},
    [DROP] = {drop_step, helper_close_sources},
    [CHUNKS] = {chunks_step, helper_close_sources},
    [WINDOWS] = {windows_step, helper_close_sources},
};

BUILTIN(adapt_with_function) {
  if (!is_object(this)) return throw_non_object(callee);
  return start_helper(this, &kinds[VARIANT], OR_CLOSE(this, require_callable(ARG(0))), 0);
}

static Value to_limit(Value value) {
  double limit = trunc(TRY_NUMBER(value));
  if (limit >= 0 && (limit <= NUMBER_MAX_SAFE_INTEGER || isinf(limit)))
    return value_from_number(limit);
  return throw_range_error("%s must be positive", describe(value));
}

BUILTIN(adapt_with_count) {
  if (!is_object(this)) return throw_non_object(callee);
  return start_helper(this, &kinds[VARIANT], VALUE_UNDEFINED,
                      as_number(OR_CLOSE(this, to_limit(ARG(0)))));
}

static Value require_group_size(Value size) {
  if (!is_number(size) || !number_is_integer(as_number(size)))
    return throw_type_error("%s is not an integer", describe(size));
  if (as_number(size) >= 1 && as_number(size) <= UINT32_MAX) return size;
  return throw_range_error("%s is not a valid size", describe(size));
}

static Value to_window_mode(Value undersized) {
  if (is_undefined(undersized) || strict_equal(undersized, STRING("only-full")))
    return value_from_int32(ONLY_FULL);
  if (strict_equal(undersized, STRING("allow-partial"))) return value_from_int32(ALLOW_PARTIAL);
  return throw_type_error("%s is neither \"only-full\" nor \"allow-partial\"",
                          describe(undersized));
}

BUILTIN(adapt_in_groups) {
  if (!is_object(this)) return throw_non_object(callee);
  double size = as_number(OR_CLOSE(this, require_group_size(ARG(0))));
  int32_t mode = VARIANT == WINDOWS ? as_int32(OR_CLOSE(this, to_window_mode(ARG(1)))) : ONLY_FULL;
  Helper *helper = as_pointer(TRY(start_helper(this, &kinds[VARIANT], VALUE_UNDEFINED, size)));
  helper->mode = (uint8_t)mode;
  return value_of(helper);
}

const Member iterator_adapters[] = {
    METHOD_VARIANT("map", adapt_with_function, 1, MAP),
    METHOD_VARIANT("filter", adapt_with_function, 1, FILTER),
    METHOD_VARIANT("flatMap", adapt_with_function, 1, FLAT_MAP),
    METHOD_VARIANT("take", adapt_with_count, 1, TAKE),
    METHOD_VARIANT("drop", adapt_with_count, 1, DROP),
    METHOD_VARIANT("chunks", adapt_in_groups, 1, CHUNKS),
    METHOD_VARIANT("windows", adapt_in_groups, 1, WINDOWS),
    {0},
};
