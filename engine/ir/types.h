// What the optimizer knows about a value. A Type is a set of JavaScript values, and says nothing
// of how they are stored; a Representation says how, and nothing of which.
#pragma once

#include "base/text.h"

typedef enum {
  REP_NONE,   // the node has no value
  REP_TAGGED, // a Value; a cell's address is one too
  REP_BIT,    // 0 or 1 in 32 bits, for false and true
  REP_WORD32, // signed wherever a frame state sees it
  REP_WORD64, // an address; in a frame state, a signed integer below 2^53
  REP_FLOAT64,
} Representation;

const char *representation_name(Representation representation);

// The kinds are disjoint, so union, intersection and inclusion are exact on them.
typedef enum {
  TYPE_NONE = 0,              // no value: the code is never reached
  TYPE_INTEGER = 1 << 0,      // the safe integers from `min` to `max`, without -0
  TYPE_OTHER_NUMBER = 1 << 1, // fractions, infinities and integers that are not safe
  TYPE_MINUS_ZERO = 1 << 2,
  TYPE_NAN = 1 << 3,
  TYPE_UNDEFINED = 1 << 4,
  TYPE_NULL = 1 << 5,
  TYPE_FALSE = 1 << 6,
  TYPE_TRUE = 1 << 7,
  TYPE_STRING = 1 << 8,
  TYPE_SYMBOL = 1 << 9,
  TYPE_BIGINT = 1 << 10,
  TYPE_ARRAY = 1 << 11,
  TYPE_FUNCTION = 1 << 12, // callable objects other than proxies
  TYPE_PROXY = 1 << 13,
  TYPE_OTHER_OBJECT = 1 << 14,
  TYPE_HOLE = 1 << 15,
  TYPE_INTERNAL = 1 << 16, // contexts, backing stores and raw addresses

  TYPE_NUMBER = TYPE_INTEGER | TYPE_OTHER_NUMBER | TYPE_MINUS_ZERO | TYPE_NAN,
  TYPE_BOOLEAN = TYPE_FALSE | TYPE_TRUE,
  TYPE_NULLISH = TYPE_UNDEFINED | TYPE_NULL,
  TYPE_ODDBALL = TYPE_BOOLEAN | TYPE_NULLISH,
  TYPE_NUMBER_OR_ODDBALL = TYPE_NUMBER | TYPE_ODDBALL,
  TYPE_NUMERIC = TYPE_NUMBER | TYPE_BIGINT,
  TYPE_NAME = TYPE_STRING | TYPE_SYMBOL,
  TYPE_PRIMITIVE = TYPE_NUMERIC | TYPE_ODDBALL | TYPE_NAME,
  TYPE_RECEIVER = TYPE_ARRAY | TYPE_FUNCTION | TYPE_PROXY | TYPE_OTHER_OBJECT,
  // Equal only to a value with the same bits.
  TYPE_UNIQUE = TYPE_ODDBALL | TYPE_SYMBOL | TYPE_RECEIVER | TYPE_HOLE,
  TYPE_CELL = TYPE_NAME | TYPE_BIGINT | TYPE_RECEIVER | TYPE_INTERNAL,
  TYPE_VALUE = TYPE_PRIMITIVE | TYPE_RECEIVER, // all that a program can see
  TYPE_ANY = TYPE_VALUE | TYPE_HOLE | TYPE_INTERNAL,
} TypeKinds;

#define TYPE_MAX_INTEGER ((1LL << 53) - 1)

// `(Type){0}` is the empty type. Without TYPE_INTEGER, `min` and `max` are 0.
typedef struct Type {
  int64_t min, max;
  uint64_t kinds; // as wide as the rest, so that a Type has no padding to hash or compare
} Type;

// Every value of these kinds.
static inline Type type_of_kinds(uint64_t kinds) {
  int64_t limit = kinds & TYPE_INTEGER ? TYPE_MAX_INTEGER : 0;
  return (Type){-limit, limit, kinds};
}

// Both ends must be safe integers.
static inline Type type_range(int64_t min, int64_t max) {
  return min <= max ? (Type){min, max, TYPE_INTEGER} : (Type){0};
}

static inline Type type_any(void) { return type_of_kinds(TYPE_ANY); }
static inline Type type_int32(void) { return type_range(INT32_MIN, INT32_MAX); }
static inline Type type_uint32(void) { return type_range(0, UINT32_MAX); }
Type type_of_number(double number);

static inline bool type_is_none(Type type) { return type.kinds == TYPE_NONE; }
// Whether every value is of one of these kinds, and whether some value is.
static inline bool type_is(Type type, uint64_t kinds) { return !(type.kinds & ~kinds); }
static inline bool type_maybe(Type type, uint64_t kinds) { return type.kinds & kinds; }

static inline bool type_equal(Type a, Type b) {
  return a.kinds == b.kinds && a.min == b.min && a.max == b.max;
}

static inline bool type_within(Type inner, Type outer) {
  return type_is(inner, outer.kinds) &&
         (!type_maybe(inner, TYPE_INTEGER) || (inner.min >= outer.min && inner.max <= outer.max));
}
static inline bool type_is_int32(Type type) { return type_within(type, type_int32()); }
static inline bool type_is_uint32(Type type) { return type_within(type, type_uint32()); }

static inline Type type_union(Type a, Type b) {
  uint64_t kinds = a.kinds | b.kinds;
  if (!type_maybe(a, TYPE_INTEGER)) return (Type){b.min, b.max, kinds};
  if (!type_maybe(b, TYPE_INTEGER)) return (Type){a.min, a.max, kinds};
  return (Type){MIN(a.min, b.min), MAX(a.max, b.max), kinds};
}

static inline Type type_intersect(Type a, Type b) {
  Type both = {MAX(a.min, b.min), MIN(a.max, b.max), a.kinds & b.kinds};
  if (type_maybe(both, TYPE_INTEGER) && both.min <= both.max) return both;
  return (Type){0, 0, both.kinds & ~(uint64_t)TYPE_INTEGER};
}

static inline Type type_with(Type type, uint64_t kinds) {
  return type_union(type, type_of_kinds(kinds));
}
static inline Type type_only(Type type, uint64_t kinds) {
  return type_intersect(type, type_of_kinds(kinds));
}
static inline Type type_without(Type type, uint64_t kinds) {
  return type_only(type, TYPE_ANY & ~kinds);
}
static inline bool type_overlaps(Type a, Type b) { return !type_is_none(type_intersect(a, b)); }

// As in "Range(0,255)|Undefined", with no spaces.
void type_print(Text *text, Type type);
// Reads what type_print writes and advances `*cursor`. False if no type starts there.
bool type_parse(const char **cursor, Type *type);
