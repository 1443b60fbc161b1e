// A view's bounds and elements, and how a typed array answers to numeric keys.
#include "builtins/array/elements.h"
#include "runtime/bigint.h"

// Bounds

int64_t view_length_slowly(const TypedArray *view) {
  const ArrayBuffer *buffer = view->buffer;
  if (buffer->detached || view->byte_offset > buffer->byte_length) return -1;
  size_t room = (buffer->byte_length - view->byte_offset) / element_size(view->type);
  return view->tracks_length ? (int64_t)room : view->length <= room ? (int64_t)view->length : -1;
}

void view_attach(TypedArray *view, ArrayBuffer *buffer, int64_t byte_offset, int64_t length) {
  view->data = buffer->data + byte_offset;
  view->byte_offset = (size_t)byte_offset;
  view->tracks_length = length < 0;
  view->length = (size_t)MAX(length, 0);
  // Optimized code checks an int32 index with one unsigned comparison, so longer views go slowly.
  view->fast_length = buffer->resizable || length > INT32_MAX ? 0 : (uint32_t)length;
  HEAP_STORE(view, buffer, buffer);
}

Value typed_array_validate(const Function *callee, Value value) {
  if (!is_typed_array(value)) return throw_type_error("this is not a typed array.");
  int64_t length = view_length(as_pointer(value));
  return length < 0 ? throw_detached(callee) : value_from_int64(length);
}

// Elements

Value binary_convert(ElementType type, Value value) {
  return element_is_bigint(type) ? to_bigint(value) : to_number(value);
}

Value binary_load(ElementType type, const void *address) {
  if (!element_is_bigint(type)) return element_load(type, address);
  uint64_t bits;
  memcpy(&bits, address, sizeof bits);
  return value_of(type == ELEMENT_BIGINT64 ? bigint_from_int64((int64_t)bits)
                                           : bigint_from_uint64(bits));
}

void binary_store(ElementType type, void *address, Value converted) {
  if (element_is_bigint(type))
    memcpy(address, &(uint64_t){bigint_low_bits(as_bigint(converted))}, sizeof(uint64_t));
  else
    element_store(type, address, converted);
}

static bool is_within(const TypedArray *view, int64_t index) {
  return index >= 0 && index < view_length(view);
}

Value typed_array_get(const TypedArray *view, int64_t index) {
  return is_within(view, index) ? binary_load(view->type, view_address(view, index)) : VALUE_HOLE;
}

Value typed_array_set(TypedArray *view, int64_t index, Value value) {
  Value converted = TRY(binary_convert(view->type, value));
  if (is_within(view, index)) binary_store(view->type, view_address(view, index), converted);
  return VALUE_TRUE;
}

Value typed_array_fill_from(TypedArray *to, int64_t at, Object *from, int64_t count) {
  int64_t i = 0;
  if (!element_is_bigint(to->type) && at + count <= view_length(to))
    i = (int64_t)elements_store(to->type, view_address(to, at), from->elements->items,
                                (size_t)MIN(count, from->elements->capacity));
  for (; i < count; i++) TRY(typed_array_set(to, at + i, TRY(element_get(from, i))));
  return value_of(to);
}

static bool converts_by_copying(ElementType to, ElementType from) {
  if (to == from) return true;
  if (element_is_float(to) || element_is_float(from) ||
      (to == ELEMENT_UINT8_CLAMPED && from == ELEMENT_INT8))
    return false;
  return element_size(to) == element_size(from);
}

Value typed_array_copy(TypedArray *to, int64_t at, const TypedArray *from, int64_t count) {
  if (element_is_bigint(to->type) != element_is_bigint(from->type))
    return throw_type_error("Cannot mix BigInt and other types, use explicit conversions");
  size_t from_size = element_size(from->type), to_size = element_size(to->type),
         bytes = (size_t)count * from_size;
  const uint8_t *source = from->data;
  uint8_t *target = view_address(to, at);
  if (converts_by_copying(to->type, from->type)) {
    memmove(target, source, bytes);
    return value_of(to);
  }
  if (to->buffer == from->buffer) source = memcpy(scratch_new(bytes), from->data, bytes);
  Value batch[256];
  for (size_t left = (size_t)count, step; left; left -= step) {
    step = MIN(left, COUNT_OF(batch));
    elements_load(from->type, source, batch, step);
    elements_store(to->type, target, batch, step);
    source += step * from_size;
    target += step * to_size;
  }
  return value_of(to);
}

ALWAYS_INLINE int64_t search_bits(const uint8_t *data, const void *bits, int64_t at, int64_t end,
                                  int step, size_t size) {
  while (at != end && memcmp(data + at * (int64_t)size, bits, size) != 0) at += step;
  return at == end ? -1 : at;
}

static int64_t search_bytes(const uint8_t *data, uint8_t byte, int64_t at, int64_t end, int step) {
  const uint8_t *found =
      step > 0 ? memchr(data + at, byte, (size_t)(end - at)) : memrchr(data, byte, (size_t)at + 1);
  return found ? found - data : -1;
}

// Searches for the bits that the value would be stored as. Only zero has two forms.
int64_t typed_array_search(const TypedArray *view, Value wanted, int64_t at, int64_t end,
                           int step) {
  int64_t length = MAX(view_length(view), 0);
  if (step > 0)
    end = MIN(end, length);
  else
    at = MIN(at, length - 1);
  if ((end - at) * step <= 0 ||
      !(element_is_bigint(view->type) ? is_bigint(wanted) : is_number(wanted)))
    return -1;
  uint8_t bits[sizeof(uint64_t)];
  binary_store(view->type, bits, wanted);
  if (!strict_equal(binary_load(view->type, bits), wanted)) return -1;
  if (element_is_float(view->type) && as_number(wanted) == 0) {
    while (at != end && as_number(element_load(view->type, view_address(view, at))) != 0)
      at += step;
    return at == end ? -1 : at;
  }
  if (element_size(view->type) == 1) return search_bytes(view->data, bits[0], at, end, step);
  return WITH_ELEMENT_SIZE(view->type, search_bits, view->data, bits, at, end, step);
}

// Numeric keys: a typed array has one only if it is an index within bounds, and inherits none.

static bool is_numeric_key(Key key) {
  if (!key_is_atom(key)) return key_is_index(key);
  String *atom = as_string(key_pack(key));
  Chars chars = string_chars(atom);
  uint16_t first = chars.length ? chars_at(chars, 0) : 0;
  if (first != '-' && first != 'I' && first != 'N' && number_digit_value(first) > 9) return false;
  char canonical[NUMBER_CHARS_MAX];
  number_to_chars(number_from_chars(chars), canonical);
  return string_equals_ascii(atom, canonical) || string_equals_ascii(atom, "-0");
}

static int64_t index_of_key(Key key) { return key_is_index(key) ? (int64_t)key_index(key) : -1; }

static Value has_element(Object *object, Key key) {
  return value_from_bool(is_within((TypedArray *)object, index_of_key(key)));
}

static Value get_element(Object *object, Key key, UNUSED Value receiver) {
  return hole_as_undefined(typed_array_get((TypedArray *)object, index_of_key(key)));
}

static Value describe_element(Object *object, Key key, PropertyDescriptor *found) {
  *found =
      data_descriptor(typed_array_get((TypedArray *)object, index_of_key(key)), PROPERTY_DEFAULT);
  return value_from_bool(!is_hole(found->value));
}

static Value define_element(Object *object, Key key, const PropertyDescriptor *descriptor) {
  if (!is_true(has_element(object, key)) || descriptor_is_accessor(descriptor) ||
      descriptor->has & ~descriptor->attributes & PROPERTY_ATTRIBUTES)
    return VALUE_FALSE;
  if (!(descriptor->has & HAS_VALUE)) return VALUE_TRUE;
  return typed_array_set((TypedArray *)object, index_of_key(key), descriptor->value);
}

static Value set_element(Object *object, Key key, Value value, Value receiver) {
  if (as_object(receiver) == object)
    return typed_array_set((TypedArray *)object, index_of_key(key), value);
  return is_true(has_element(object, key)) ? ordinary_set(object, key, value, receiver)
                                           : VALUE_TRUE;
}

static Value remove_element(Object *object, Key key) {
  return value_from_bool(!is_true(has_element(object, key)));
}

static Value list_keys(Object *object, ValueList *keys) {
  int64_t length = view_length((TypedArray *)object);
  if (length >= VALUE_ARRAY_MAX_CAPACITY) return throw_range_error("Invalid array length");
  for (int64_t i = 0; i < length; i++) value_list_push(keys, key_pack(key_from_index((uint32_t)i)));
  ordinary_own_names(object, keys);
  return VALUE_UNDEFINED;
}

// A view whose length can change could gain elements.
static Value prevent_extensions(Object *object) {
  const TypedArray *view = (TypedArray *)object;
  if (view->tracks_length || (view->buffer->resizable && !view->buffer->shared)) return VALUE_FALSE;
  object_forbid_extension(object);
  return VALUE_TRUE;
}

#define TYPED_ARRAY_CLASS(name)                                                                    \
  {                                                                                                \
    CLASS_LAYOUT_OF_KIND(CELL_TYPED_ARRAY, name, TypedArray, data),                                \
        .intercepts = is_numeric_key, .get_own = describe_element, .define_own = define_element,   \
        .has = has_element, .get = get_element, .set = set_element, .remove = remove_element,      \
        .own_keys = list_keys, .prevent_extensions = prevent_extensions                            \
  }

const ObjectClass typed_array_classes[ELEMENT_TYPE_COUNT] = {
    [ELEMENT_INT8] = TYPED_ARRAY_CLASS("Int8Array"),
    [ELEMENT_UINT8] = TYPED_ARRAY_CLASS("Uint8Array"),
    [ELEMENT_UINT8_CLAMPED] = TYPED_ARRAY_CLASS("Uint8ClampedArray"),
    [ELEMENT_INT16] = TYPED_ARRAY_CLASS("Int16Array"),
    [ELEMENT_UINT16] = TYPED_ARRAY_CLASS("Uint16Array"),
    [ELEMENT_INT32] = TYPED_ARRAY_CLASS("Int32Array"),
    [ELEMENT_UINT32] = TYPED_ARRAY_CLASS("Uint32Array"),
    [ELEMENT_FLOAT16] = TYPED_ARRAY_CLASS("Float16Array"),
    [ELEMENT_FLOAT32] = TYPED_ARRAY_CLASS("Float32Array"),
    [ELEMENT_FLOAT64] = TYPED_ARRAY_CLASS("Float64Array"),
    [ELEMENT_BIGINT64] = TYPED_ARRAY_CLASS("BigInt64Array"),
    [ELEMENT_BIGUINT64] = TYPED_ARRAY_CLASS("BigUint64Array"),
};
