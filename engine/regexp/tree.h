// A parsed pattern. Flags are gone by now: under i a literal is the set of its cases, under s a
// dot is the set of everything, and a class with strings is an alternation.
#pragma once

#include "regexp/code_set.h"
#include "regexp/regexp.h"

#define REGEXP_NESTING_MAX 500
#define REGEXP_CAPTURES_MAX 32767
#define REGEXP_UNBOUNDED INT32_MAX

typedef enum {
  TERM_SET, // one code point, or one unit without the u and v flags
  TERM_SEQUENCE,
  TERM_ALTERNATION,
  TERM_CAPTURE,
  TERM_REPEAT,
  TERM_LOOKAROUND,
  TERM_BACKREFERENCE,
  TERM_ANCHOR,   // ^ or $: at the subject's edge, or next to a member of `set`
  TERM_BOUNDARY, // between a member of `set` and something else
} TermKind;

typedef struct Term Term;
typedef VECTOR(Term *) Terms;

struct Term {
  TermKind kind;
  bool negated;     // lookaround, boundary
  bool behind;      // lookaround, anchor
  bool lazy;        // repeat
  bool ignore_case; // backreference
  union {
    CodeSet set;
    Terms children;
    struct {
      Term *body;
      uint32_t capture, capture_end; // a repeat or lookaround holds those from one to the other
      int32_t min, max;
    };
  };
  const struct TermFacts *facts; // see analysis.h
};

typedef struct {
  Term *root;
  uint32_t capture_count;
  bool has_backreferences;
  VECTOR(RegExpGroupName) names;
} RegExpTree;

// Returns NULL or what is wrong. With `syntax_only`, sets are not filled from Unicode's tables.
const char *regexp_parse(Arena *arena, Chars pattern, RegExpFlags flags, bool syntax_only,
                         RegExpTree *tree);
