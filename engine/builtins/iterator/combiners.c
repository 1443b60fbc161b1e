// Iterator.concat, zip and zipKeyed.
#include "builtins/iterator/helper.h"

// concat. Its items are pairs of an iterable and its method.

static Value concat_step(Helper *helper) {
  for (;; helper->inner.iterator = VALUE_HOLE) {
    if (is_hole(helper->inner.iterator)) {
      size_t next = (size_t)helper->count++ * 2;
      if (next == helper->items.count) return VALUE_HOLE;
      const Value *pair = helper->items.storage->items + next;
      TRY(iterator_open_with(pair[0], pair[1], &helper->inner));
    }
    Value value = TRY(iterator_next_value(&helper->inner));
    if (!is_hole(value)) return value;
  }
}

BUILTIN(iterator_concat) {
  static const HelperKind kind = {concat_step, helper_close_sources};
  Helper *helper = helper_new(&kind);
  for (uint32_t i = 0; i < argc; i++) {
    Value method = is_object(argv[i]) ? TRY(value_get(argv[i], SYMBOL(iterator))) : VALUE_UNDEFINED;
    if (!is_callable(method))
      return throw_type_error("%s is not an iterable object", describe(argv[i]));
    value_list_push(&helper->items, argv[i]);
    value_list_push(&helper->items, method);
  }
  return value_of(helper);
}

// zip. Its items are IteratorRecords; one that has ended has the hole as its iterator.

enum { ZIP_SHORTEST, ZIP_LONGEST, ZIP_STRICT };
enum { BY_POSITION, BY_KEY };

static size_t source_count(const Helper *helper) { return helper->items.count / 2; }

static IteratorRecord *source_at(const Helper *helper, size_t index) {
  return (IteratorRecord *)helper->items.storage->items + index;
}

static Value zip_close(Helper *helper, Value completion) {
  for (size_t i = source_count(helper); i--;)
    if (!is_hole(source_at(helper, i)->iterator))
      completion = iterator_close(source_at(helper, i)->iterator, completion);
  return completion;
}

#define OR_CLOSE_ALL(...)                                                                          \
  ({                                                                                               \
    Value checked_ = (__VA_ARGS__);                                                                \
    if (is_exception(checked_)) return zip_close(helper, checked_);                                \
    checked_;                                                                                      \
  })

static Value throw_uneven(void) {
  return throw_type_error("The iterators passed to Iterator.zip differ in length");
}

// The first source has ended, so all the others must.
static Value check_all_ended(Helper *helper) {
  for (size_t i = 1; i < source_count(helper); i++) {
    Value has_more = iterator_skip(source_at(helper, i));
    if (is_true(has_more)) return zip_close(helper, throw_uneven());
    source_at(helper, i)->iterator = VALUE_HOLE;
    OR_CLOSE_ALL(has_more);
  }
  return VALUE_HOLE;
}

// The source's next value or its padding; the hole if its end ends the whole.
static Value zip_value(Helper *helper, size_t index) {
  IteratorRecord *source = source_at(helper, index);
  if (!is_hole(source->iterator)) {
    Value value = iterator_next_value(source);
    if (!is_hole(value) && !is_exception(value)) return value;
    source->iterator = VALUE_HOLE;
    OR_CLOSE_ALL(value);
    if (helper->mode == ZIP_SHORTEST) return zip_close(helper, VALUE_HOLE);
    if (helper->mode == ZIP_STRICT)
      return index ? zip_close(helper, throw_uneven()) : check_all_ended(helper);
    if (++helper->count == (double)source_count(helper)) return VALUE_HOLE;
  }
  return hole_as_undefined(((ValueArray *)as_pointer(helper->padding))->items[index]);
}

static Value zip_step(Helper *helper) {
  const Array *keys = as_array(helper->keys);
  size_t count = source_count(helper);
  if (!count) return VALUE_HOLE;
  Object *result =
      keys ? object_new_of_class(&plain_class, NULL) : &array_new((uint32_t)count)->object;
  for (uint32_t i = 0; i < count; i++) {
    Value value = TRY(zip_value(helper, i));
    if (is_hole(value)) return value;
    Key key = keys ? key_unpack(keys->object.elements->items[i]) : key_from_index(i);
    object_put(result, key, value, PROPERTY_DEFAULT);
  }
  return value_of(result);
}

static Value add_source(Helper *helper, Value iterable) {
  IteratorRecord record;
  TRY(iterator_open_flattenable(iterable, &record));
  value_list_push(&helper->items, record.iterator);
  value_list_push(&helper->items, record.next);
  return VALUE_UNDEFINED;
}

static Value open_listed_sources(Helper *helper, Value iterables) {
  IteratorRecord list;
  TRY(iterator_open(iterables, &list));
  for (Value iterable; !is_hole(iterable = OR_CLOSE_ALL(iterator_next_value(&list)));)
    if (is_exception(add_source(helper, iterable)))
      return iterator_close(list.iterator, zip_close(helper, VALUE_EXCEPTION));
  return VALUE_UNDEFINED;
}

static Value add_keyed_source(Key key, Value iterable, void *data) {
  Helper *helper = data;
  if (is_undefined(iterable)) return iterable;
  array_append(as_array(helper->keys), key_pack(key));
  return add_source(helper, iterable);
}

static Value open_keyed_sources(Helper *helper, Value iterables) {
  helper->keys = value_of(array_new(0));
  return OR_CLOSE_ALL(
      each_enumerable_property(as_object(iterables), true, add_keyed_source, helper));
}

static Value read_listed_padding(ValueArray *padding, Value list) {
  IteratorRecord record;
  TRY(iterator_open(list, &record));
  for (uint32_t i = 0; i < padding->capacity; i++)
    if (is_hole(padding->items[i] = TRY(iterator_next_value(&record)))) return VALUE_UNDEFINED;
  return iterator_close(record.iterator, VALUE_UNDEFINED);
}

static Value read_padding(Helper *helper, Value option) {
  ValueArray *padding = value_array_new((uint32_t)source_count(helper));
  helper->padding = value_of(padding);
  if (is_undefined(option)) return option;
  if (is_hole(helper->keys)) return read_listed_padding(padding, option);
  for (uint32_t i = 0; i < padding->capacity; i++)
    padding->items[i] =
        TRY(value_get(option, key_unpack(as_object(helper->keys)->elements->items[i])));
  return VALUE_UNDEFINED;
}

BUILTIN(iterator_zip) {
  static const HelperKind kind = {zip_step, zip_close};
  static const char *const modes[] = {"shortest", "longest", "strict", NULL};
  if (!is_object(ARG(0))) return throw_non_object(callee);
  Helper *helper = helper_new(&kind);
  helper->mode = (uint8_t)as_int32(TRY(read_choice(ARG(1), KEY("mode"), modes)));
  Value padding =
      helper->mode == ZIP_LONGEST ? TRY(read_option(ARG(1), KEY("padding"))) : VALUE_UNDEFINED;
  if (!is_undefined(padding) && !is_object(padding))
    return throw_type_error("The padding must be an object");
  TRY((VARIANT == BY_KEY ? open_keyed_sources : open_listed_sources)(helper, argv[0]));
  OR_CLOSE_ALL(read_padding(helper, padding));
  return value_of(helper);
}

const Member iterator_combiners[] = {
    METHOD("concat", iterator_concat, 0),
    METHOD_VARIANT("zip", iterator_zip, 1, BY_POSITION),
    METHOD_VARIANT("zipKeyed", iterator_zip, 1, BY_KEY),
    {0},
};
