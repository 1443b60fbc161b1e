// What the two halves of the lexer share: lexer.c (space, words and punctuation) and literals.c.
#pragma once

#include "syntax/lexer.h"

enum { END_OF_SOURCE = -1 };

static inline int32_t unit_at(const Lexer *lexer, uint32_t at) {
  return LIKELY(at < lexer->source.length) ? chars_at(lexer->source, at) : END_OF_SOURCE;
}

static inline bool is_digit(int32_t unit) { return (uint32_t)(unit - '0') < 10; }
static inline bool is_line_end(int32_t unit) {
  return unit == '\n' || unit == '\r' || (unit | 1) == 0x2029;
}

static inline Name *intern_source(Lexer *lexer, uint32_t start, uint32_t end) {
  return name_intern(lexer->names, chars_slice(lexer->source, start, end));
}

static inline Name *intern_buffer(Lexer *lexer) {
  return name_intern(lexer->names, (Chars){lexer->buffer.items, lexer->buffer.count, true});
}

void scanner_buffer_code_point(Lexer *lexer, int32_t code_point);
bool scanner_starts_word(const Lexer *lexer, uint32_t at);
// Where the run of identifier characters from `at` ends. Escapes end it too.
uint32_t scanner_skip_word(const Lexer *lexer, uint32_t at);
// `*at` is past the `\u`. Returns a negative number, with `*objection` set, if it is malformed.
int32_t scanner_unicode_escape(const Lexer *lexer, uint32_t *at, const char **objection);
_Noreturn void scanner_fail_illegal(Lexer *lexer, uint32_t start, uint32_t end);

// Each fills in the token whose `start` is set.
void scanner_number(Lexer *lexer, Token *token);
void scanner_string(Lexer *lexer, Token *token);
void scanner_template(Lexer *lexer, Token *token);
