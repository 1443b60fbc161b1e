// RegExp's built-ins, as String and the files of this folder use them.
//
// Nearly every step of the standard's algorithms can be intercepted by a program. Each operation
// therefore has two forms: the standard's, and a direct one for an unmodified regular expression.
#pragma once

#include "runtime/builtin.h"
#include "runtime/regexp_object.h"

static inline RegExpFlags regexp_flags(const RegExp *regexp) {
  return regexp->code->pattern->flags;
}

// constructor.c

MUST_USE Value regexp_create(Value pattern, Value flags, Value new_target);
MUST_USE Value regexp_is_like_one(Value value); // IsRegExp

// unmodified.c

void regexp_remember_originals(void);
// Whether it is a RegExp with no own property but a small integer in lastIndex, and every method
// and accessor that it inherits is the original.
bool regexp_is_unmodified(Value value);

// exec.c

// The most recent successful match.
typedef struct {
  String *subject;
  Value input; // RegExp.input, which programs can set
  int32_t *offsets;
  uint32_t capture_count, capacity;
} LastMatch;
extern LastMatch regexp_last_match;

void regexp_exec_install(void);
// Whether there is a match; if so it is in regexp_last_match.
MUST_USE Value regexp_find(const RegExpCode *code, String *subject, uint32_t start, bool sticky);
// The same, from lastIndex and updating it, as the flags say.
MUST_USE Value regexp_find_next(RegExp *regexp, String *subject);
// The `groups` of the last match, which `code` made.
Value regexp_last_groups(const RegExpCode *code);
// RegExpExec: through the object's `exec`.
MUST_USE Value regexp_exec(Object *regexp, String *subject);
MUST_USE Value regexp_set_last_index(Object *regexp, Value index);
// AdvanceStringIndex.
int64_t regexp_advance(String *subject, int64_t index, bool unicode);

// operations.c: the methods named by symbols. `argument` is the replacer or the limit.

typedef Value RegExpOperation(Object *regexp, String *subject, Value argument);
RegExpOperation regexp_match_in, regexp_match_all_in, regexp_replace_in, regexp_search_in,
    regexp_split_in;
void regexp_operations_install(void);

extern const Member regexp_legacy_statics[];
