// RegExp objects, as far as literals need them. Their methods are in builtins/regexp.
#pragma once

#include "regexp/regexp.h"
#include "runtime/errors.h"

// What all RegExp objects with the same source and flags can share.
typedef struct {
  Cell cell;
  String *source;
  String *escaped_source; // NULL until asked for
  ValueArray *group_keys; // packed, one for each of the pattern's names
  RegExpPattern *pattern;
} RegExpCode;

// Its first property, in slot 0, is always lastIndex.
typedef struct {
  Object object;
  RegExpCode *code;
} RegExp;

extern const ObjectClass regexp_class;

// A RegExpCode, or a SyntaxError. Recent results are reused.
MUST_USE Value regexp_code_for(String *source, RegExpFlags flags);
RegExp *regexp_new(RegExpCode *code);
RegExp *regexp_new_with_prototype(RegExpCode *code, Object *prototype);
// The shape of what regexp_new returns.
Shape *regexp_initial_shape(void);
