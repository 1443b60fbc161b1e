// The layout of buffers and typed arrays, as caches and generated code read them.
#pragma once

#include "object/object.h"

// name, bytes in an element
#define ELEMENT_TYPES(X)                                                                           \
  X(INT8, 1)                                                                                       \
  X(UINT8, 1)                                                                                      \
  X(UINT8_CLAMPED, 1)                                                                              \
  X(INT16, 2)                                                                                      \
  X(UINT16, 2)                                                                                     \
  X(INT32, 4) X(UINT32, 4) X(FLOAT16, 2) X(FLOAT32, 4) X(FLOAT64, 8) X(BIGINT64, 8) X(BIGUINT64, 8)

typedef enum {
#define X(name, size) ELEMENT_##name,
  ELEMENT_TYPES(X)
#undef X
      ELEMENT_TYPE_COUNT
} ElementType;

static inline uint32_t element_size(ElementType type) {
#define X(name, size) size,
  static const uint8_t sizes[] = {ELEMENT_TYPES(X)};
#undef X
  return sizes[type];
}

typedef struct ArrayBuffer {
  Object object;
  uint8_t *data; // traced, so small buffers can use scratch_new; never moves
  size_t byte_length, max_byte_length;
  bool detached, resizable, shared;
} ArrayBuffer;

// Each element type has a class of its own, of kind CELL_TYPED_ARRAY, so a shape implies the type.
typedef struct TypedArray {
  Object object;
  ArrayBuffer *buffer;
  uint8_t *data; // the first element
  // The length while the buffer is not detached (see vm.no_detached_buffers). It is 0 on a
  // resizable buffer, so that fast paths leave such views to the class's hooks.
  uint32_t fast_length;
  uint8_t type; // an ElementType
  bool tracks_length;
  size_t byte_offset, length; // as constructed
} TypedArray;

// For the types of numbers, not BigInts.
Value element_load(ElementType type, const void *address);
void element_store(ElementType type, void *address, Value number);
void elements_load(ElementType type, const uint8_t *address, Value *numbers, size_t count);
// Stops at the first value that is no number, and returns how many it stored.
size_t elements_store(ElementType type, uint8_t *address, const Value *values, size_t count);
