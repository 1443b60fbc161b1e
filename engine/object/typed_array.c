// Reading and writing one element of binary data. Addresses need not be aligned.
#include "object/typed_array.h"

#include "number/number.h"

#define LOAD(Type)                                                                                 \
  ({                                                                                               \
    Type loaded_;                                                                                  \
    memcpy(&loaded_, address, sizeof loaded_);                                                     \
    loaded_;                                                                                       \
  })
#define STORE(Type, value) (void)memcpy(address, &(Type){(Type)(value)}, sizeof(Type))

ALWAYS_INLINE Value load(ElementType type, const void *address) {
  switch (type) {
  case ELEMENT_INT8: return value_from_int32(LOAD(int8_t));
  case ELEMENT_UINT8:
  case ELEMENT_UINT8_CLAMPED: return value_from_int32(LOAD(uint8_t));
  case ELEMENT_INT16: return value_from_int32(LOAD(int16_t));
  case ELEMENT_UINT16: return value_from_int32(LOAD(uint16_t));
  case ELEMENT_INT32: return value_from_int32(LOAD(int32_t));
  case ELEMENT_UINT32: return value_from_int64(LOAD(uint32_t));
  case ELEMENT_FLOAT16: return value_from_number(number_from_float16(LOAD(uint16_t)));
  case ELEMENT_FLOAT32: return value_from_number(LOAD(float));
  case ELEMENT_FLOAT64: return value_from_number(LOAD(double));
  default: UNREACHABLE();
  }
}

static int32_t wrapped(Value number) {
  return is_int32(number) ? as_int32(number) : number_to_int32(as_double(number));
}

ALWAYS_INLINE void store(ElementType type, void *address, Value number) {
  switch (type) {
  case ELEMENT_INT8:
  case ELEMENT_UINT8: STORE(uint8_t, wrapped(number)); break;
  case ELEMENT_UINT8_CLAMPED: STORE(uint8_t, number_to_uint8_clamped(as_number(number))); break;
  case ELEMENT_INT16:
  case ELEMENT_UINT16: STORE(uint16_t, wrapped(number)); break;
  case ELEMENT_INT32:
  case ELEMENT_UINT32: STORE(int32_t, wrapped(number)); break;
  case ELEMENT_FLOAT16: STORE(uint16_t, number_to_float16(as_number(number))); break;
  case ELEMENT_FLOAT32: STORE(float, as_number(number)); break;
  case ELEMENT_FLOAT64: STORE(double, as_number(number)); break;
  default: UNREACHABLE();
  }
}

Value element_load(ElementType type, const void *address) { return load(type, address); }
void element_store(ElementType type, void *address, Value number) { store(type, address, number); }

// Runs of elements: one loop for each type, so that the type is not tested for each element.

void elements_load(ElementType type, const uint8_t *address, Value *numbers, size_t count) {
  switch (type) {
#define X(name, size)                                                                              \
  case ELEMENT_##name:                                                                             \
    for (size_t i = 0; i < count; i++) numbers[i] = load(ELEMENT_##name, address + i * size);      \
    break;
    ELEMENT_TYPES(X)
#undef X
  default: UNREACHABLE();
  }
}

size_t elements_store(ElementType type, uint8_t *address, const Value *values, size_t count) {
  size_t i = 0;
  switch (type) {
#define X(name, size)                                                                              \
  case ELEMENT_##name:                                                                             \
    for (; i < count && is_number(values[i]); i++)                                                 \
      store(ELEMENT_##name, address + i * size, values[i]);                                        \
    return i;
    ELEMENT_TYPES(X)
#undef X
  default: UNREACHABLE();
  }
}
