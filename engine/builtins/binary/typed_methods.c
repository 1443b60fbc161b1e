// The members of TypedArray.prototype that work on bytes. The rest are shared with arrays.
// Converting an argument can shrink the buffer, so lengths are taken again afterwards.
#include "builtins/array/elements.h"

#define THIS_LENGTH() TRY_INT64(typed_array_validate(callee, this))
#define THIS_VIEW()                                                                                \
  ((TypedArray *)as_pointer(TRY(is_typed_array(this) ? this : throw_wrong_receiver(callee, this))))

static int64_t usable_length(const TypedArray *view) { return MAX(view_length(view), 0); }
static size_t bytes_in(const TypedArray *view, int64_t count) {
  return (size_t)count * element_size(view->type);
}

BUILTIN(typed_buffer) { return value_of(THIS_VIEW()->buffer); }
BUILTIN(typed_length) { return value_from_int64(usable_length(THIS_VIEW())); }

BUILTIN(typed_byte_length) {
  const TypedArray *view = THIS_VIEW();
  return value_from_int64((int64_t)bytes_in(view, usable_length(view)));
}

BUILTIN(typed_byte_offset) {
  const TypedArray *view = THIS_VIEW();
  return value_from_int64(view_length(view) < 0 ? 0 : (int64_t)view->byte_offset);
}

BUILTIN(typed_tag) {
  return is_typed_array(this) ? key_pack(key_from_c(shape_of(as_cell(this))->class->name))
                              : VALUE_UNDEFINED;
}

BUILTIN(typed_set) {
  TypedArray *view = THIS_VIEW();
  double offset = TRY_INTEGER(ARG(1));
  if (offset < 0) return throw_range_error("offset is out of bounds");
  int64_t length = THIS_LENGTH();
  Object *source = TRY_OBJECT(ARG(0));
  bool is_typed = source->cell.kind == CELL_TYPED_ARRAY;
  int64_t count =
      TRY_INT64(is_typed ? typed_array_validate(callee, argv[0]) : length_of_array_like(source));
  if (offset + (double)count > (double)length) return throw_range_error("offset is out of bounds");
  TRY(is_typed ? typed_array_copy(view, (int64_t)offset, (TypedArray *)source, count)
               : typed_array_fill_from(view, (int64_t)offset, source, count));
  return VALUE_UNDEFINED;
}

// Repeats the first element over the range, doubling what is filled up to a block that stays in
// the cache.
static void repeat_bytes(uint8_t *start, size_t filled, size_t total) {
  enum { BLOCK = 16384 };
  if (memcmp(start, start + 1, filled - 1) == 0) {
    memset(start, start[0], total);
    return;
  }
  for (size_t step; filled < total; filled += step) {
    step = MIN(MIN(filled, BLOCK), total - filled);
    memcpy(start + filled, start, step);
  }
}

BUILTIN(typed_fill) {
  int64_t length = THIS_LENGTH();
  TypedArray *view = as_pointer(this);
  Value value = TRY(binary_convert(view->type, ARG(0)));
  int64_t start = TRY_POSITION(ARG(1), length, 0), end = TRY_POSITION(ARG(2), length, length);
  length = THIS_LENGTH();
  end = MIN(end, length);
  if (start >= end) return this;
  binary_store(view->type, view_address(view, start), value);
  repeat_bytes(view_address(view, start), bytes_in(view, 1), bytes_in(view, end - start));
  return this;
}

BUILTIN(typed_copy_within) {
  int64_t length = THIS_LENGTH();
  const TypedArray *view = as_pointer(this);
  int64_t to = TRY_POSITION(ARG(0), length, 0), from = TRY_POSITION(ARG(1), length, 0);
  int64_t end = TRY_POSITION(ARG(2), length, length), count = MIN(end - from, length - to);
  if (count <= 0) return this;
  length = THIS_LENGTH();
  count = MIN(count, length - MAX(to, from));
  if (count > 0) memmove(view_address(view, to), view_address(view, from), bytes_in(view, count));
  return this;
}

// A species constructor may return an overlapping view; the bytes are then copied in order.
static void copy_bytes_forward(uint8_t *to, const uint8_t *from, size_t count) {
  if (to <= from || to >= from + count)
    memmove(to, from, count);
  else
    for (size_t i = 0; i < count; i++) to[i] = from[i];
}

BUILTIN(typed_slice) {
  int64_t length = THIS_LENGTH();
  TypedArray *view = as_pointer(this);
  int64_t start = TRY_POSITION(ARG(0), length, 0), end = TRY_POSITION(ARG(1), length, length);
  TypedArray *result = as_pointer(TRY(typed_array_species_create(view, MAX(end - start, 0))));
  if (start >= end) return value_of(result);
  length = THIS_LENGTH();
  int64_t count = MIN(MIN(end, length) - start, view_length(result));
  if (count > 0 && result->type == view->type)
    copy_bytes_forward(result->data, view_address(view, start), bytes_in(view, count));
  else
    for (int64_t i = 0; i < count; i++)
      TRY(typed_array_set(result, i, typed_array_get(view, start + i)));
  return value_of(result);
}

BUILTIN(typed_subarray) {
  TypedArray *view = THIS_VIEW();
  int64_t length = usable_length(view);
  int64_t start = TRY_POSITION(ARG(0), length, 0), end = TRY_POSITION(ARG(1), length, length);
  Value arguments[] = {value_of(view->buffer),
                       value_from_int64((int64_t)(view->byte_offset + bytes_in(view, start))),
                       value_from_int64(MAX(end - start, 0))};
  return typed_array_species_construct(view, view->tracks_length && is_undefined(ARG(1)) ? 2 : 3,
                                       arguments);
}

// In place, or on a copy

enum { IN_PLACE, ON_COPY };

static Value working_array(const Function *callee, Value this, int64_t length) {
  if (VARIANT == IN_PLACE) return this;
  const TypedArray *view = as_pointer(this);
  return typed_array_copy(as_pointer(TRY(typed_array_new(view->type, length))), 0, view, length);
}

ALWAYS_INLINE void reverse_elements(uint8_t *low, int64_t length, size_t size) {
  uint8_t spare[sizeof(uint64_t)];
  for (uint8_t *high = low + (length - 1) * (int64_t)size; low < high; low += size, high -= size) {
    memcpy(spare, low, size);
    memcpy(low, high, size);
    memcpy(high, spare, size);
  }
}

BUILTIN(typed_reverse) {
  int64_t length = THIS_LENGTH();
  const TypedArray *view = as_pointer(TRY(working_array(callee, this, length)));
  WITH_ELEMENT_SIZE(view->type, reverse_elements, view->data, length);
  return value_of(view);
}

static Value sort_by_comparator(TypedArray *view, int64_t length, Value comparator) {
  if (length > VALUE_ARRAY_MAX_CAPACITY)
    return throw_range_error("Custom comparefn not supported for huge TypedArrays");
  Value *values = value_array_new((uint32_t)length)->items;
  for (int64_t i = 0; i < length; i++) values[i] = typed_array_get(view, i);
  TRY(sort_values(values, (size_t)length, comparator));
  for (int64_t i = 0; i < length; i++) TRY(typed_array_set(view, i, values[i]));
  return value_of(view);
}

BUILTIN(typed_sort) {
  Value comparator = TRY(require_comparator(ARG(0)));
  int64_t length = THIS_LENGTH();
  TypedArray *view = as_pointer(TRY(working_array(callee, this, length)));
  if (!is_undefined(comparator)) return sort_by_comparator(view, length, comparator);
  typed_array_sort_numerically(view, length);
  return value_of(view);
}

BUILTIN(typed_with) {
  int64_t length = THIS_LENGTH();
  const TypedArray *view = as_pointer(this);
  double index = TRY_INTEGER(ARG(0));
  if (index < 0) index += (double)length;
  Value value = TRY(binary_convert(view->type, ARG(1)));
  int64_t kept = MIN(length, view_length(view));
  if (index < 0 || index >= (double)view_length(view))
    return throw_range_error("Invalid typed array index");
  TypedArray *result = as_pointer(TRY(typed_array_new(view->type, length)));
  TRY(typed_array_copy(result, 0, view, kept));
  for (int64_t i = kept; i < length; i++) TRY(typed_array_set(result, i, VALUE_UNDEFINED));
  TRY(typed_array_set(result, (int64_t)index, value));
  return value_of(result);
}

const Member typed_array_methods[] = {
    GETTER("buffer", typed_buffer),
    GETTER("byteLength", typed_byte_length),
    GETTER("byteOffset", typed_byte_offset),
    GETTER("length", typed_length),
    GETTER("@@toStringTag", typed_tag),
    METHOD("set", typed_set, 1),
    METHOD("fill", typed_fill, 1),
    METHOD("copyWithin", typed_copy_within, 2),
    METHOD("slice", typed_slice, 2),
    METHOD("subarray", typed_subarray, 2),
    METHOD_VARIANT("reverse", typed_reverse, 0, IN_PLACE),
    METHOD_VARIANT("toReversed", typed_reverse, 0, ON_COPY),
    METHOD_VARIANT("sort", typed_sort, 1, IN_PLACE),
    METHOD_VARIANT("toSorted", typed_sort, 1, ON_COPY),
    METHOD("with", typed_with, 2),
    {0},
};
