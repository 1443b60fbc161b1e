// Space, comments, words and punctuation. The loops that most of a program's text passes through
// are compiled twice, for narrow and for wide source.
#include "number/number.h"
#include "syntax/scanner.h"

#include <stdio.h>
#include <unicode/uchar.h>

const TokenInfo token_info[TOKEN_COUNT] = {
#define TOKEN(name, text, precedence, op) {text, precedence, op},
#include "syntax/tokens.def"
};

enum { BYTE_ORDER_MARK = 0xFEFF, ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };

static const bool is_ascii_word_part[128] = {
    ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true, ['$'] = true, ['_'] = true,
};

void lexer_init(Lexer *lexer, Chars source, NameTable *names) {
  lexer->source = source;
  lexer->names = names;
  for (TokenKind kind = TOKEN_IDENTIFIER + 1; kind < TOKEN_ESCAPED_KEYWORD; kind++)
    name_intern(names, chars_of_ascii(token_info[kind].text))->token = kind;
}

void lexer_free(Lexer *lexer) { VECTOR_FREE(&lexer->buffer); }

void lexer_fail(Lexer *lexer, uint32_t start, uint32_t end, const char *format, ...) {
  ParseError *error = lexer->error;
  CHECK(error); // only text that has parsed before is parsed without one
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  error->start = MIN(start, lexer->source.length);
  error->end = MIN(end, lexer->source.length);
  longjmp(lexer->on_error, 1);
}

void scanner_fail_illegal(Lexer *lexer, uint32_t start, uint32_t end) {
  lexer_fail(lexer, start, end, "Invalid or unexpected token");
}

// Words

static int32_t code_point_at(const Lexer *lexer, uint32_t at) {
  int32_t lead = unit_at(lexer, at), trail = unit_at(lexer, at + 1);
  return U16_IS_LEAD(lead) && U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(lead, trail) : lead;
}

static bool is_word_start(int32_t c) {
  if (c < 128) return c >= 0 && is_ascii_word_part[c] && !is_digit(c);
  return u_hasBinaryProperty(c, UCHAR_ID_START);
}

static bool is_word_part(int32_t c) {
  if (c < 128) return c >= 0 && is_ascii_word_part[c];
  return c == ZERO_WIDTH_NON_JOINER || c == ZERO_WIDTH_JOINER ||
         u_hasBinaryProperty(c, UCHAR_ID_CONTINUE);
}

bool scanner_starts_word(const Lexer *lexer, uint32_t at) {
  int32_t c = code_point_at(lexer, at);
  return c == '\\' || is_word_start(c);
}

uint32_t scanner_skip_word(const Lexer *lexer, uint32_t at) {
  for (int32_t c; is_word_part(c = code_point_at(lexer, at));) at += U16_LENGTH(c);
  return at;
}

void scanner_buffer_code_point(Lexer *lexer, int32_t code_point) {
  if (code_point > 0xFFFF) VECTOR_PUSH(&lexer->buffer, U16_LEAD(code_point));
  VECTOR_PUSH(&lexer->buffer, code_point > 0xFFFF ? U16_TRAIL(code_point) : code_point);
}

static int32_t scan_word_escape(Lexer *lexer, uint32_t *at, bool is_first) {
  uint32_t start = *at;
  if (unit_at(lexer, start + 1) != 'u') scanner_fail_illegal(lexer, start, start + 1);
  *at += 2;
  const char *objection;
  int32_t c = scanner_unicode_escape(lexer, at, &objection);
  if (c < 0) lexer_fail(lexer, start, *at, "%s", objection);
  if (!(is_first ? is_word_start(c) : is_word_part(c)))
    lexer_fail(lexer, start, *at, "Invalid Unicode escape sequence");
  return c;
}

// A word with escapes or letters beyond ASCII, or a private name.
static NOINLINE void scan_unusual_word(Lexer *lexer, Token *token) {
  bool is_private = unit_at(lexer, token->start) == '#', has_escape = false;
  uint32_t first = token->start + is_private, at = first;
  if (!scanner_starts_word(lexer, first))
    scanner_fail_illegal(lexer, token->start, token->start + 1);
  lexer->buffer.count = 0;
  if (is_private) scanner_buffer_code_point(lexer, '#');
  for (int32_t c; (c = code_point_at(lexer, at)) == '\\' || is_word_part(c);) {
    if (c == '\\') {
      c = scan_word_escape(lexer, &at, at == first);
      has_escape = true;
    } else {
      at += U16_LENGTH(c);
    }
    scanner_buffer_code_point(lexer, c);
  }
  token->end = at;
  token->name = intern_buffer(lexer);
  token->kind = is_private ? TOKEN_PRIVATE_NAME : token->name->token;
  if (has_escape && !is_private)
    token->kind = token_is_identifier(token->kind) ? TOKEN_IDENTIFIER : TOKEN_ESCAPED_KEYWORD;
}

ALWAYS_INLINE int32_t read_unit(Chars source, uint32_t at) {
  return LIKELY(at < source.length) ? chars_at(source, at) : END_OF_SOURCE;
}

ALWAYS_INLINE void scan_word(Lexer *lexer, Chars source, Token *token) {
  uint32_t at = token->start + 1;
  int32_t c;
  while ((uint32_t)(c = read_unit(source, at)) < 128 && is_ascii_word_part[c]) at++;
  if (UNLIKELY(c == '\\' || c >= 128)) {
    scan_unusual_word(lexer, token);
    return;
  }
  token->end = at;
  token->name = name_intern(lexer->names, chars_slice(source, token->start, at));
  token->kind = token->name->token;
}

// Comments

ALWAYS_INLINE uint32_t skip_line(Chars source, uint32_t at) {
  while (at < source.length && !is_line_end(chars_at(source, at))) at++;
  return at;
}

ALWAYS_INLINE uint32_t skip_block_comment(Lexer *lexer, Chars source, uint32_t start) {
  bool has_newline = false;
  for (uint32_t at = start + 2; at + 1 < source.length; at++) {
    int32_t c = chars_at(source, at);
    has_newline |= is_line_end(c);
    if (c == '*' && chars_at(source, at + 1) == '/') {
      lexer->at.token.follows_newline |= has_newline;
      return at + 2;
    }
  }
  scanner_fail_illegal(lexer, start, start + 2);
}

static bool has_text(const Lexer *lexer, uint32_t at, const char *text) {
  for (; *text; text++, at++)
    if (unit_at(lexer, at) != *text) return false;
  return true;
}

static NOINLINE bool starts_html_comment(const Lexer *lexer, uint32_t at) {
  if (!lexer->allows_html_comments) return false;
  bool starts_line = lexer->at.token.follows_newline || lexer->at.previous_kind == TOKEN_END;
  return has_text(lexer, at, "<!--") || (starts_line && has_text(lexer, at, "-->"));
}

// Punctuation

static inline void set_token(Token *token, TokenKind kind, uint32_t length) {
  token->kind = kind;
  token->end = token->start + length;
}

// An operator of `length` units, or its form with `=` after them.
static inline void scan_operator(const Lexer *lexer, Token *token, uint32_t length, TokenKind plain,
                                 TokenKind with_equals) {
  bool has_equals = unit_at(lexer, token->start + length) == '=';
  set_token(token, has_equals ? with_equals : plain, length + has_equals);
}

static void scan_greater(const Lexer *lexer, Token *token) {
  if (unit_at(lexer, token->start + 1) != '>')
    scan_operator(lexer, token, 1, TOKEN_GREATER, TOKEN_GREATER_EQUAL);
  else if (unit_at(lexer, token->start + 2) != '>')
    scan_operator(lexer, token, 2, TOKEN_SHIFT_RIGHT, TOKEN_ASSIGN_SHIFT_RIGHT);
  else
    scan_operator(lexer, token, 3, TOKEN_SHIFT_RIGHT_LOGICAL, TOKEN_ASSIGN_SHIFT_RIGHT_LOGICAL);
}

static void scan_question(const Lexer *lexer, Token *token, int32_t next) {
  if (next == '?')
    scan_operator(lexer, token, 2, TOKEN_NULLISH, TOKEN_ASSIGN_NULLISH);
  else if (next == '.' && !is_digit(unit_at(lexer, token->start + 2)))
    set_token(token, TOKEN_QUESTION_DOT, 2);
  else
    set_token(token, TOKEN_QUESTION, 1);
}

static void scan_dot(Lexer *lexer, Token *token, int32_t next) {
  if (is_digit(next))
    scanner_number(lexer, token);
  else if (next == '.' && unit_at(lexer, token->start + 2) == '.')
    set_token(token, TOKEN_ELLIPSIS, 3);
  else
    set_token(token, TOKEN_DOT, 1);
}

static void scan_equals(const Lexer *lexer, Token *token, int32_t next) {
  if (next == '=')
    scan_operator(lexer, token, 2, TOKEN_EQUAL, TOKEN_STRICT_EQUAL);
  else if (next == '>')
    set_token(token, TOKEN_ARROW, 2);
  else
    set_token(token, TOKEN_ASSIGN, 1);
}

// An operator whose character may be doubled. `kinds` is what it is alone, with `=`, doubled, and
// doubled with `=`.
static void scan_doubling(const Lexer *lexer, Token *token, bool is_doubled, const uint8_t *kinds) {
  if (is_doubled) kinds += 2;
  scan_operator(lexer, token, 1 + is_doubled, kinds[0], kinds[1]);
}

static void scan_sign(const Lexer *lexer, Token *token, bool is_plus, bool is_doubled) {
  if (is_doubled)
    set_token(token, is_plus ? TOKEN_INCREMENT : TOKEN_DECREMENT, 2);
  else if (is_plus)
    scan_operator(lexer, token, 1, TOKEN_PLUS, TOKEN_ASSIGN_PLUS);
  else
    scan_operator(lexer, token, 1, TOKEN_MINUS, TOKEN_ASSIGN_MINUS);
}

static void scan_exclamation(const Lexer *lexer, Token *token, int32_t next) {
  if (next == '=')
    scan_operator(lexer, token, 2, TOKEN_NOT_EQUAL, TOKEN_STRICT_NOT_EQUAL);
  else
    set_token(token, TOKEN_NOT, 1);
}

static const uint8_t ampersands[] = {TOKEN_BIT_AND, TOKEN_ASSIGN_BIT_AND, TOKEN_AND,
                                     TOKEN_ASSIGN_AND};
static const uint8_t bars[] = {TOKEN_BIT_OR, TOKEN_ASSIGN_BIT_OR, TOKEN_OR, TOKEN_ASSIGN_OR};
static const uint8_t stars[] = {TOKEN_STAR, TOKEN_ASSIGN_STAR, TOKEN_POWER, TOKEN_ASSIGN_POWER};
static const uint8_t lesses[] = {TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT,
                                 TOKEN_ASSIGN_SHIFT_LEFT};

static const uint8_t single_unit_tokens[128] = {
    ['('] = TOKEN_LEFT_PAREN,    [')'] = TOKEN_RIGHT_PAREN, ['['] = TOKEN_LEFT_BRACKET,
    [']'] = TOKEN_RIGHT_BRACKET, ['{'] = TOKEN_LEFT_BRACE,  ['}'] = TOKEN_RIGHT_BRACE,
    [','] = TOKEN_COMMA,         [';'] = TOKEN_SEMICOLON,   [':'] = TOKEN_COLON,
    ['~'] = TOKEN_BIT_NOT,
};

// Any token that starts with `c` and is neither a plain word nor in single_unit_tokens.
static void scan_other(Lexer *lexer, Token *token, int32_t c) {
  int32_t next = unit_at(lexer, token->start + 1);
  switch (c) {
  case '.': scan_dot(lexer, token, next); break;
  case '=': scan_equals(lexer, token, next); break;
  case '!': scan_exclamation(lexer, token, next); break;
  case '?': scan_question(lexer, token, next); break;
  case '>': scan_greater(lexer, token); break;
  case '<': scan_doubling(lexer, token, next == c, lesses); break;
  case '&': scan_doubling(lexer, token, next == c, ampersands); break;
  case '|': scan_doubling(lexer, token, next == c, bars); break;
  case '*': scan_doubling(lexer, token, next == c, stars); break;
  case '+':
  case '-': scan_sign(lexer, token, c == '+', next == c); break;
  case '/': scan_operator(lexer, token, 1, TOKEN_SLASH, TOKEN_ASSIGN_SLASH); break;
  case '%': scan_operator(lexer, token, 1, TOKEN_PERCENT, TOKEN_ASSIGN_PERCENT); break;
  case '^': scan_operator(lexer, token, 1, TOKEN_BIT_XOR, TOKEN_ASSIGN_BIT_XOR); break;
  case '0' ... '9': scanner_number(lexer, token); break;
  case '"':
  case '\'': scanner_string(lexer, token); break;
  case '`': scanner_template(lexer, token); break;
  case END_OF_SOURCE: set_token(token, TOKEN_END, 0); break;
  default: scan_unusual_word(lexer, token);
  }
}

// Tokens

// If a comment or unusual space starts at `at`, returns its end; otherwise `at`.
ALWAYS_INLINE uint32_t skip_ignored(Lexer *lexer, Chars source, uint32_t at, int32_t c) {
  if (c == '/' || c == '<' || c == '-') {
    int32_t next = read_unit(source, at + 1);
    if (c == '/' && next == '*') return skip_block_comment(lexer, source, at);
    bool is_line_comment =
        c == '/' ? next == '/' : (next == '!' || next == '-') && starts_html_comment(lexer, at);
    return is_line_comment ? skip_line(source, at) : at;
  }
  if (c > ' ' && c < 128) return at;
  lexer->at.token.follows_newline |= is_line_end(c);
  return at + (c >= 0 && number_is_space((uint32_t)c));
}

// A word at a time, as indentation is a third of some files. It may stop short.
ALWAYS_INLINE uint32_t skip_indentation(Chars source, uint32_t at) {
  uint32_t step = source.wide ? 4 : 8;
  uint64_t spaces = source.wide ? 0x0020002000200020 : 0x2020202020202020, word;
  for (; source.length - at >= step; at += step) {
    memcpy(&word, chars_slice(source, at, at + step).data, sizeof word);
    if (word != spaces) return at + (uint32_t)__builtin_ctzll(word ^ spaces) / (64 / step);
  }
  return at;
}

ALWAYS_INLINE void scan(Lexer *lexer, uint32_t at, bool wide) {
  Chars source = {lexer->source.data, lexer->source.length, wide};
  Token *token = &lexer->at.token;
  token->follows_newline = false;
  for (;;) {
    int32_t c;
    while ((c = read_unit(source, at)) == ' ' || c == '\t') at++;
    if (c == '\n' || c == '\r') {
      token->follows_newline = true;
      at = skip_indentation(source, at + 1);
      continue;
    }
    token->start = at;
    bool is_ascii = (uint32_t)c < 128;
    if (is_ascii && is_ascii_word_part[c] && !is_digit(c))
      scan_word(lexer, source, token);
    else if (is_ascii && single_unit_tokens[c])
      set_token(token, single_unit_tokens[c], 1);
    else if ((at = skip_ignored(lexer, source, at, c)) == token->start)
      scan_other(lexer, token, c);
    else
      continue;
    return;
  }
}

void lexer_advance(Lexer *lexer) {
  LexerState *state = &lexer->at;
  state->previous_start = state->token.start;
  state->previous_end = state->token.end;
  state->previous_kind = state->token.kind;
  if (lexer->source.wide)
    scan(lexer, state->token.end, true);
  else
    scan(lexer, state->token.end, false);
}

void lexer_seek(Lexer *lexer, uint32_t position) {
  lexer->at.token = (Token){.kind = TOKEN_RIGHT_BRACE, .start = position, .end = position};
  lexer_advance(lexer);
}

void lexer_start(Lexer *lexer) {
  uint32_t at = unit_at(lexer, 0) == BYTE_ORDER_MARK;
  if (has_text(lexer, at, "#!")) at = skip_line(lexer->source, at);
  lexer->at.token = (Token){.kind = TOKEN_END, .start = at, .end = at};
  lexer_advance(lexer);
}

Token lexer_peek(Lexer *lexer) {
  LexerState saved = lexer->at;
  lexer_advance(lexer);
  Token next = lexer->at.token;
  lexer->at = saved;
  return next;
}
