// DataView.
#include "builtins/binary/binary.h"
#include "builtins/install.h"

const ObjectClass data_view_class = {CLASS_LAYOUT("DataView", TypedArray, data)};

static Object *data_view_prototype;

static const char outside_view[] = "Offset is outside the bounds of the DataView";

// A negative length stands for the rest of the buffer.
static Value check_range(const Function *callee, const ArrayBuffer *buffer, int64_t offset,
                         int64_t length) {
  if (buffer->detached) return throw_detached(callee);
  if (offset > (int64_t)buffer->byte_length)
    return throw_range_error("Start offset %s is outside the bounds of the buffer",
                             describe(value_from_int64(offset)));
  if (offset + length > (int64_t)buffer->byte_length)
    return throw_range_error("Invalid DataView length %s", describe(value_from_int64(length)));
  return VALUE_UNDEFINED;
}

BUILTIN(data_view_construct) {
  TRY(require_new(callee, new_target));
  if (!is_any_buffer(ARG(0)))
    return throw_type_error("First argument to DataView constructor must be an ArrayBuffer");
  ArrayBuffer *buffer = as_pointer(argv[0]);
  int64_t offset = TRY_INT64(to_index(ARG(1), "Start offset is outside the bounds of the buffer"));
  TRY(check_range(callee, buffer, offset, -1));
  int64_t rest = (int64_t)buffer->byte_length - offset;
  int64_t length = !is_undefined(ARG(2)) ? TRY_INT64(to_index(argv[2], "Invalid DataView length"))
                   : buffer->resizable   ? -1
                                         : rest;
  if (length > rest) return throw_range_error("Invalid DataView length %s", describe(argv[2]));
  TypedArray *view =
      as_pointer(TRY(object_from_constructor(new_target, &data_view_class, data_view_prototype)));
  TRY(check_range(callee, buffer, offset, length));
  view->type = ELEMENT_UINT8;
  view_attach(view, buffer, offset, length);
  return value_of(view);
}

static Value checked_length(const Function *callee, const TypedArray *view) {
  int64_t length = view_length(view);
  return length < 0 ? throw_detached(callee) : value_from_int64(length);
}

BUILTIN(data_view_buffer) { return value_of(THIS(TypedArray, &data_view_class)->buffer); }
BUILTIN(data_view_byte_length) {
  return checked_length(callee, THIS(TypedArray, &data_view_class));
}

BUILTIN(data_view_byte_offset) {
  const TypedArray *view = THIS(TypedArray, &data_view_class);
  TRY(checked_length(callee, view));
  return value_from_int64((int64_t)view->byte_offset);
}

// Reading and writing. The variant is the ElementType.

static inline Value to_offset(Value value) {
  return is_int32(value) && as_int32(value) >= 0 ? value : to_index(value, outside_view);
}

static inline Value check_access(const Function *callee, const TypedArray *view, int64_t offset) {
  if (LIKELY(offset + element_size(VARIANT) <= view_length(view))) return VALUE_UNDEFINED;
  TRY(checked_length(callee, view));
  return throw_range_error(outside_view);
}

ALWAYS_INLINE void copy_in_order(void *to, const void *from, bool is_little_endian, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, from, size);
  if (!is_little_endian) bits = __builtin_bswap64(bits) >> (64 - size * 8);
  memcpy(to, &bits, size);
}

BUILTIN(data_view_get) {
  const TypedArray *view = THIS(TypedArray, &data_view_class);
  int64_t offset = TRY_INT64(to_offset(ARG(0)));
  TRY(check_access(callee, view, offset));
  uint64_t element;
  WITH_ELEMENT_SIZE(VARIANT, copy_in_order, &element, view->data + offset, to_boolean(ARG(1)));
  return binary_load(VARIANT, &element);
}

BUILTIN(data_view_set) {
  const TypedArray *view = THIS(TypedArray, &data_view_class);
  int64_t offset = TRY_INT64(to_offset(ARG(0)));
  uint64_t element;
  binary_store(VARIANT, &element, TRY(binary_convert(VARIANT, ARG(1))));
  TRY(check_access(callee, view, offset));
  WITH_ELEMENT_SIZE(VARIANT, copy_in_order, view->data + offset, &element, to_boolean(ARG(2)));
  return VALUE_UNDEFINED;
}

#define GET_AND_SET(name, type)                                                                    \
  METHOD_VARIANT("get" name, data_view_get, 1, type),                                              \
      METHOD_VARIANT("set" name, data_view_set, 2, type)

static const Member methods[] = {
    GETTER("buffer", data_view_buffer),
    GETTER("byteLength", data_view_byte_length),
    GETTER("byteOffset", data_view_byte_offset),
    GET_AND_SET("Int8", ELEMENT_INT8),
    GET_AND_SET("Uint8", ELEMENT_UINT8),
    GET_AND_SET("Int16", ELEMENT_INT16),
    GET_AND_SET("Uint16", ELEMENT_UINT16),
    GET_AND_SET("Int32", ELEMENT_INT32),
    GET_AND_SET("Uint32", ELEMENT_UINT32),
    GET_AND_SET("Float16", ELEMENT_FLOAT16),
    GET_AND_SET("Float32", ELEMENT_FLOAT32),
    GET_AND_SET("Float64", ELEMENT_FLOAT64),
    GET_AND_SET("BigInt64", ELEMENT_BIGINT64),
    GET_AND_SET("BigUint64", ELEMENT_BIGUINT64),
    TAG("DataView"),
    {0},
};

void data_view_install(void) {
  add_class(&(ConstructorSpec){"DataView", data_view_construct, 1, .methods = methods},
            &data_view_prototype);
}
