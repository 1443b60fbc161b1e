// JavaScript values, NaN-boxed in 64 bits:
//
//   0000 pppp pppp pppp   a cell's address, or one of the constants below
//   0002 .... to FFFC ..  a double, plus 2^49
//   FFFE 0000 iiii iiii   an int32
//
// A number with an integer value may be boxed either way; value_from_number prefers the int32.
#pragma once

#include "heap/heap.h"

typedef struct Value {
  uint64_t bits;
} Value;

#define VALUE_INT32_TAG 0xFFFE000000000000ULL
#define VALUE_DOUBLE_OFFSET (1ULL << 49)
#define VALUE_NOT_CELL_MASK (VALUE_INT32_TAG | 2)

enum {
  BITS_HOLE = 0,
  BITS_NULL = 2,
  BITS_FALSE = 6,
  BITS_TRUE = 7,
  BITS_UNDEFINED = 10,
  BITS_EXCEPTION = 18,
};

// An absent element or an uninitialized binding. Programs never see it, and it passes is_cell, so
// test for it first wherever it can occur.
#define VALUE_HOLE ((Value){BITS_HOLE})
#define VALUE_NULL ((Value){BITS_NULL})
#define VALUE_FALSE ((Value){BITS_FALSE})
#define VALUE_TRUE ((Value){BITS_TRUE})
#define VALUE_UNDEFINED ((Value){BITS_UNDEFINED})
// What a function returns when it has thrown; the thrown value is vm.exception.
#define VALUE_EXCEPTION ((Value){BITS_EXCEPTION})
#define VALUE_NAN ((Value){0x7FF8000000000000ULL + VALUE_DOUBLE_OFFSET})

typedef enum {
  CELL_FREE,
  CELL_RECORD, // any internal structure that nobody needs to tell from others
  CELL_VALUE_ARRAY,
  CELL_SHAPE,
  CELL_CONTEXT,
  CELL_SHARED_FUNCTION,
  CELL_CALL_TARGETS,
  CELL_STRING,
  CELL_SYMBOL,
  CELL_BIGINT,
  CELL_OBJECT, // a plain object; this and all later kinds start with an Object
  CELL_ARRAY,
  CELL_TYPED_ARRAY,
  CELL_INSTANCE, // of any other ObjectClass
  CELL_PROXY,
  CELL_FUNCTION, // this and the next are callable
  CELL_CALLABLE_PROXY,
} CellKind;

typedef struct Array Array;
typedef struct BigInt BigInt;
typedef struct Context Context;
typedef struct Function Function;
typedef struct Object Object;
typedef struct Shape Shape;
typedef struct SharedFunction SharedFunction;
typedef struct String String;
typedef struct Symbol Symbol;
typedef struct Watch Watch;

// Allocates an internal structure that starts with a Cell and whose references end at `last`.
#define RECORD_NEW(Type, last)                                                                     \
  ((Type *)heap_allocate(sizeof(Type),                                                             \
                         (Cell){.kind = CELL_RECORD, .traced = TRACE_THROUGH(Type, last)}))

// Zeroed, untraced bytes, aligned to 8, that live as long as anything points into them.
static inline void *scratch_new(size_t size) {
  return (Cell *)heap_allocate(sizeof(Cell) + size + 1, (Cell){.kind = CELL_RECORD}) + 1;
}

ALWAYS_INLINE bool is_same(Value a, Value b) { return a.bits == b.bits; }
ALWAYS_INLINE bool is_hole(Value v) { return v.bits == BITS_HOLE; }
ALWAYS_INLINE bool is_exception(Value v) { return v.bits == BITS_EXCEPTION; }
ALWAYS_INLINE bool is_undefined(Value v) { return v.bits == BITS_UNDEFINED; }
ALWAYS_INLINE bool is_null(Value v) { return v.bits == BITS_NULL; }
ALWAYS_INLINE bool is_nullish(Value v) { return (v.bits & ~8ULL) == BITS_NULL; }
ALWAYS_INLINE bool is_boolean(Value v) { return (v.bits & ~1ULL) == BITS_FALSE; }
ALWAYS_INLINE bool is_true(Value v) { return v.bits == BITS_TRUE; }
ALWAYS_INLINE bool is_int32(Value v) { return v.bits >= VALUE_INT32_TAG; }
ALWAYS_INLINE bool is_number(Value v) { return (v.bits & VALUE_INT32_TAG) != 0; }
ALWAYS_INLINE bool is_double(Value v) { return is_number(v) && !is_int32(v); }
ALWAYS_INLINE bool is_cell(Value v) { return (v.bits & VALUE_NOT_CELL_MASK) == 0; }

ALWAYS_INLINE Cell *as_cell(Value v) { return (Cell *)v.bits; }
ALWAYS_INLINE void *as_pointer(Value v) { return (void *)v.bits; }
ALWAYS_INLINE bool is_kind(Value v, CellKind kind) {
  return is_cell(v) && as_cell(v)->kind == kind;
}
ALWAYS_INLINE bool is_string(Value v) { return is_kind(v, CELL_STRING); }
ALWAYS_INLINE bool is_symbol(Value v) { return is_kind(v, CELL_SYMBOL); }
ALWAYS_INLINE bool is_bigint(Value v) { return is_kind(v, CELL_BIGINT); }
ALWAYS_INLINE bool is_array(Value v) { return is_kind(v, CELL_ARRAY); } // not through proxies
ALWAYS_INLINE bool is_function(Value v) { return is_kind(v, CELL_FUNCTION); }
ALWAYS_INLINE bool is_object(Value v) { return is_cell(v) && as_cell(v)->kind >= CELL_OBJECT; }
ALWAYS_INLINE bool is_callable(Value v) { return is_cell(v) && as_cell(v)->kind >= CELL_FUNCTION; }
ALWAYS_INLINE bool is_proxy(Value v) {
  return is_kind(v, CELL_PROXY) || is_kind(v, CELL_CALLABLE_PROXY);
}

ALWAYS_INLINE String *as_string(Value v) { return as_pointer(v); }
ALWAYS_INLINE Symbol *as_symbol(Value v) { return as_pointer(v); }
ALWAYS_INLINE BigInt *as_bigint(Value v) { return as_pointer(v); }
ALWAYS_INLINE Object *as_object(Value v) { return as_pointer(v); }
ALWAYS_INLINE Array *as_array(Value v) { return as_pointer(v); }
ALWAYS_INLINE Function *as_function(Value v) { return as_pointer(v); }
ALWAYS_INLINE int32_t as_int32(Value v) { return (int32_t)v.bits; }

ALWAYS_INLINE double as_double(Value v) {
  uint64_t bits = v.bits - VALUE_DOUBLE_OFFSET;
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

ALWAYS_INLINE double as_number(Value v) { return is_int32(v) ? as_int32(v) : as_double(v); }

// Boxes a pointer to any cell.
ALWAYS_INLINE Value value_of(const void *cell) { return (Value){(uintptr_t)cell}; }
ALWAYS_INLINE Value value_or_null(const void *cell) { return cell ? value_of(cell) : VALUE_NULL; }
ALWAYS_INLINE Value value_from_bool(bool truth) { return (Value){BITS_FALSE | truth}; }
ALWAYS_INLINE Value value_from_int32(int32_t number) {
  return (Value){VALUE_INT32_TAG | (uint32_t)number};
}

// The double must not be a NaN with a payload; arithmetic makes none, but typed arrays can hold
// one.
ALWAYS_INLINE Value value_from_double(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (Value){bits + VALUE_DOUBLE_OFFSET};
}

// Takes any double.
ALWAYS_INLINE Value value_from_number(double number) {
  if (number >= INT32_MIN && number <= INT32_MAX) {
    int32_t integer = (int32_t)number;
    if (integer == number && (integer || !__builtin_signbit(number)))
      return value_from_int32(integer);
  }
  return number == number ? value_from_double(number) : VALUE_NAN;
}

ALWAYS_INLINE Value value_from_int64(int64_t number) {
  return number == (int32_t)number ? value_from_int32((int32_t)number)
                                   : value_from_double((double)number);
}

// Every function that can throw returns a Value. TRY yields it, or returns the exception.
#define TRY(...)                                                                                   \
  ({                                                                                               \
    Value tried_ = (__VA_ARGS__);                                                                  \
    if (UNLIKELY(is_exception(tried_))) return VALUE_EXCEPTION;                                    \
    tried_;                                                                                        \
  })
// For functions whose result is true or false.
#define TRY_BOOL(...) is_true(TRY(__VA_ARGS__))
