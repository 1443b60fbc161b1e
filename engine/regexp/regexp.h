// Regular expressions as ECMAScript defines them, on plain Chars. A pattern is parsed to a tree
// (tree.h) and compiled to a backtracking program (program.h), which is interpreted at first and
// translated to machine code once it has done enough work.
#pragma once

#include "base/chars.h"

// In the order in which `flags` lists them.
#define REGEXP_FLAG_LETTERS "dgimsuvy"
enum {
  REGEXP_HAS_INDICES = 1 << 0,
  REGEXP_GLOBAL = 1 << 1,
  REGEXP_IGNORE_CASE = 1 << 2,
  REGEXP_MULTILINE = 1 << 3,
  REGEXP_DOT_ALL = 1 << 4,
  REGEXP_UNICODE = 1 << 5,
  REGEXP_UNICODE_SETS = 1 << 6,
  REGEXP_STICKY = 1 << 7,
  REGEXP_EITHER_UNICODE = REGEXP_UNICODE | REGEXP_UNICODE_SETS,
};
typedef uint8_t RegExpFlags;

// False for an unknown or repeated letter, or u with v.
MUST_USE bool regexp_parse_flags(Chars letters, RegExpFlags *flags);
void regexp_print_flags(RegExpFlags flags, char letters[sizeof REGEXP_FLAG_LETTERS]);

// NULL for a valid pattern; otherwise what is wrong, as in "Unterminated group".
const char *regexp_check(Chars pattern, RegExpFlags flags);

typedef struct {
  Chars name;
  uint32_t capture;
} RegExpGroupName;

typedef struct {
  RegExpFlags flags;
  uint32_t capture_count; // the whole match is capture 0
  uint32_t name_count;
  const RegExpGroupName *names; // in source order; alternatives may repeat a name
} RegExpPattern;

// On failure returns NULL and sets `error` as regexp_check would.
RegExpPattern *regexp_compile(Chars pattern, RegExpFlags flags, const char **error);
void regexp_free(RegExpPattern *pattern);

// Too complex: the program or its backtracking would pass the limits in program.h.
typedef enum { REGEXP_TOO_COMPLEX = -1, REGEXP_NO_MATCH, REGEXP_MATCH } RegExpResult;

// Finds the first match from `start` on (exactly there if `sticky`). After a match `*captures`
// points at a start and an end for each capture, -1 where it took no part; they are valid until
// the same pattern is matched again.
RegExpResult regexp_match(RegExpPattern *pattern, Chars subject, uint32_t start, bool sticky,
                          const int32_t **captures);
