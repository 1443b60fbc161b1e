// Buffers and their views. The layouts are in object/typed_array.h.
#pragma once

#include "builtins/support.h"
#include "object/typed_array.h"

// So that every element has an array index.
#define MAX_BYTE_LENGTH ((int64_t)KEY_MAX_INDEX)

// ---- Buffers ----

extern const ObjectClass array_buffer_class, shared_array_buffer_class;

static inline bool is_any_buffer(Value value) {
  return is_instance(value, &array_buffer_class) || is_instance(value, &shared_array_buffer_class);
}

// Zeroed and of fixed length. Throws a RangeError if there is not that much memory.
MUST_USE Value array_buffer_new(int64_t byte_length);
void array_buffer_detach(ArrayBuffer *buffer);

// ---- Views. A DataView is laid out as a typed array of bytes. ----

extern const ObjectClass typed_array_classes[ELEMENT_TYPE_COUNT], data_view_class;

static inline bool is_typed_array(Value value) { return is_kind(value, CELL_TYPED_ARRAY); }
static inline bool element_is_bigint(ElementType type) { return type >= ELEMENT_BIGINT64; }
static inline bool element_is_float(ElementType type) {
  return type >= ELEMENT_FLOAT16 && type <= ELEMENT_FLOAT64;
}

int64_t view_length_slowly(const TypedArray *view);

// In elements; -1 if the buffer is detached or has shrunk from under the view.
static inline int64_t view_length(const TypedArray *view) {
  return LIKELY(view->fast_length && !view->buffer->detached) ? view->fast_length
                                                              : view_length_slowly(view);
}

static inline uint8_t *view_address(const TypedArray *view, int64_t index) {
  return view->data + index * element_size(view->type);
}

// Points a view, whose type is set, into a buffer. A negative length follows the buffer's.
void view_attach(TypedArray *view, ArrayBuffer *buffer, int64_t byte_offset, int64_t length);
MUST_USE Value throw_detached(const Function *callee);

// ---- Elements of any type ----

// Calls an inline function with the element size as a last, constant argument.
#define WITH_ELEMENT_SIZE(type, function, ...)                                                     \
  (element_size(type) == 1   ? function(__VA_ARGS__, 1)                                            \
   : element_size(type) == 2 ? function(__VA_ARGS__, 2)                                            \
   : element_size(type) == 4 ? function(__VA_ARGS__, 4)                                            \
                             : function(__VA_ARGS__, 8))

// To the number or BigInt that binary_store takes.
MUST_USE Value binary_convert(ElementType type, Value value);
Value binary_load(ElementType type, const void *address);
void binary_store(ElementType type, void *address, Value converted);

// ---- Typed arrays ----

MUST_USE Value typed_array_new(ElementType type, int64_t length);
// Returns its length, or throws unless it is a typed array within its buffer.
MUST_USE Value typed_array_validate(const Function *callee, Value value);
// The hole if the index is out of bounds.
Value typed_array_get(const TypedArray *view, int64_t index);
// Converts the value, and then stores it if the index is within bounds.
MUST_USE Value typed_array_set(TypedArray *view, int64_t index, Value value);
// The first index from `at` on, by `step`, whose element is strictly equal; -1 at `end`.
int64_t typed_array_search(const TypedArray *view, Value wanted, int64_t at, int64_t end, int step);
// Both ranges are within bounds, and may overlap. Throws if only one side holds BigInts.
MUST_USE Value typed_array_copy(TypedArray *to, int64_t at, const TypedArray *from, int64_t count);
// Reads `count` elements of any object and sets them.
MUST_USE Value typed_array_fill_from(TypedArray *to, int64_t at, Object *from, int64_t count);
void typed_array_sort_numerically(TypedArray *view, int64_t length);

MUST_USE Value typed_array_species_construct(TypedArray *exemplar, uint32_t argc, Value *argv);
MUST_USE static inline Value typed_array_species_create(TypedArray *exemplar, int64_t length) {
  return typed_array_species_construct(exemplar, ARGUMENTS(value_from_int64(length)));
}

extern const Member typed_array_methods[];
extern const Member byte_codec_statics[], byte_codec_methods[]; // Uint8Array's
