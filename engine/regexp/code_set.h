// Sets of code points, and what Unicode says about them: case equivalence and properties.
#pragma once

#include "base/chars.h"
#include "base/vector.h"

#define CODE_POINT_MAX 0x10FFFF

typedef struct {
  uint32_t first, last;
} CodeRange;

// Start one as `{.arena = arena}`. Adding leaves the ranges in any order; everything that reads
// them expects them sorted and apart, which code_set_normalize restores.
typedef VECTOR(CodeRange) CodeSet;

static inline void code_set_add(CodeSet *set, uint32_t first, uint32_t last) {
  VECTOR_PUSH(set, (CodeRange){first, last});
}
void code_set_add_all(CodeSet *set, const CodeSet *other);
void code_set_normalize(CodeSet *set);

// These normalize `set` themselves.
void code_set_invert(CodeSet *set);
void code_set_subtract(CodeSet *set, const CodeSet *other);
void code_set_intersect(CodeSet *set, const CodeSet *other);
// Adds whatever equals a member when case is ignored.
void code_set_close_over_case(CodeSet *set, bool unicode);

bool code_ranges_contain(const CodeRange *ranges, uint32_t count, uint32_t code_point);

// The specification's Canonicalize under the i flag.
uint32_t code_point_canonicalize(uint32_t code_point, bool unicode);

// What a class stands for under the v flag: code points, and strings of any other length.
typedef struct {
  const uint32_t *code_points;
  uint32_t length;
} CodeString;

typedef struct {
  CodeSet set;
  VECTOR(CodeString) strings;
  bool may_contain_strings; // judged by syntax alone
} CodeClass;

typedef struct {
  int property, value; // as ICU numbers them
  bool of_strings, inverted;
} CodeProperty;

// Looks up \p{name=value}, or \p{name} when `value` is NULL. Spelling must be exact.
MUST_USE bool code_property_find(const char *name, const char *value, CodeProperty *found);
void code_property_add_members(CodeProperty property, CodeClass *members);
