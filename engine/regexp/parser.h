// What the parts of the pattern parser share: parser.c reads the structure, escape.c single
// characters and names, class.c character classes.
#pragma once

#include "base/map.h"
#include "regexp/tree.h"

#include <setjmp.h>

#define PATTERN_END UINT32_MAX

typedef struct {
  Term *term;
  Chars name;
} NamedReference;

typedef struct {
  Arena *arena;
  Chars source;
  uint32_t at, depth;
  RegExpFlags flags; // as the enclosing modifiers leave them
  bool unicode, syntax_only, has_named_groups;
  uint32_t total_captures;
  RegExpTree *tree;
  struct Disjunction *disjunction;
  StringMap last_capture_by_name;
  VECTOR(NamedReference) named_references;
  const char *error;
  jmp_buf on_error;
} PatternParser;

_Noreturn void pattern_fail(PatternParser *parser, const char *error);

static inline uint32_t pattern_peek(const PatternParser *parser, uint32_t ahead) {
  uint32_t index = parser->at + ahead;
  return index < parser->source.length ? chars_at(parser->source, index) : PATTERN_END;
}

static inline bool pattern_accept(PatternParser *parser, const char *text) {
  uint32_t length = 0;
  for (; text[length]; length++)
    if (pattern_peek(parser, length) != (uint32_t)text[length]) return false;
  parser->at += length;
  return true;
}

static inline void pattern_descend(PatternParser *parser) {
  if (++parser->depth > REGEXP_NESTING_MAX) pattern_fail(parser, "Too deeply nested");
}

Term *pattern_new_term(PatternParser *parser, TermKind kind);

uint32_t pattern_read_character(PatternParser *parser);
// Saturates at REGEXP_UNBOUNDED. False if no digit follows.
bool pattern_read_decimal(PatternParser *parser, int32_t *value);
// After a backslash.
uint32_t pattern_read_escape(PatternParser *parser, bool in_class);
// After "<", up to and including ">".
Chars pattern_read_group_name(PatternParser *parser);

Term *pattern_literal(PatternParser *parser, uint32_t code_point);
CodeSet pattern_word_characters(PatternParser *parser);
CodeSet pattern_line_terminators(PatternParser *parser);
// After "[".
Term *pattern_parse_class(PatternParser *parser);
// At a backslash. NULL unless it starts \d, \s, \w, \p or one of their opposites.
Term *pattern_parse_class_escape(PatternParser *parser);
