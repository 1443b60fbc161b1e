// Scans numbers, strings, template parts and regular expressions.
#include "number/number.h"
#include "syntax/scanner.h"

enum { LARGEST_CODE_POINT = 0x10FFFF, MALFORMED = -1, SHORT_INTEGER_DIGITS = 15 };

static bool is_digit_in(int32_t unit, uint32_t radix) {
  return number_digit_value((uint32_t)unit) < radix;
}

// Numbers

// Skips one or more digits with single separators between them.
static uint32_t skip_digits(Lexer *lexer, uint32_t at, uint32_t radix) {
  if (!is_digit_in(unit_at(lexer, at), radix))
    scanner_fail_illegal(lexer, lexer->at.token.start, at);
  for (;; at++) {
    while (is_digit_in(unit_at(lexer, at), radix)) at++;
    if (unit_at(lexer, at) != '_') return at;
    if (unit_at(lexer, at + 1) == '_')
      lexer_fail(lexer, at + 1, at + 2, "Only one underscore is allowed as numeric separator");
    if (!is_digit_in(unit_at(lexer, at + 1), radix))
      lexer_fail(lexer, at, at + 1,
                 "Numeric separators are not allowed at the end of numeric literals");
  }
}

static uint32_t skip_fraction_and_exponent(Lexer *lexer, uint32_t at) {
  if (unit_at(lexer, at) == '.' && is_digit(unit_at(lexer, ++at))) at = skip_digits(lexer, at, 10);
  if ((unit_at(lexer, at) | 0x20) != 'e') return at;
  int32_t sign = unit_at(lexer, ++at);
  return skip_digits(lexer, at + (sign == '+' || sign == '-'), 10);
}

// 017 is octal; 019 is decimal and may have a fraction.
static uint32_t skip_legacy_number(Lexer *lexer, Token *token) {
  uint32_t at = token->start;
  bool is_octal = true;
  for (; is_digit(unit_at(lexer, at)); at++) is_octal &= unit_at(lexer, at) < '8';
  token->objection = is_octal ? "Octal literals are not allowed in strict mode."
                              : "Decimals with leading zeros are not allowed in strict mode.";
  return is_octal ? at : skip_fraction_and_exponent(lexer, at);
}

static uint32_t radix_of_prefix(int32_t letter) {
  switch (letter | 0x20) {
  case 'x': return 16;
  case 'o': return 8;
  case 'b': return 2;
  default: return 10;
  }
}

// Returns the end of the literal, which includes the `n` of a BigInt.
static uint32_t skip_number(Lexer *lexer, Token *token) {
  uint32_t at = token->start, radix = 10;
  int32_t first = unit_at(lexer, at), second = unit_at(lexer, at + 1);
  if (first == '.') return skip_fraction_and_exponent(lexer, at);
  if (first == '0') {
    if (is_digit(second)) return skip_legacy_number(lexer, token);
    if (second == '_')
      lexer_fail(lexer, at + 1, at + 2, "Numeric separator can not be used after leading 0.");
    radix = radix_of_prefix(second);
  }
  at = skip_digits(lexer, radix == 10 ? at : at + 2, radix);
  if (unit_at(lexer, at) == 'n') {
    token->kind = TOKEN_BIGINT;
    return at + 1;
  }
  return radix == 10 ? skip_fraction_and_exponent(lexer, at) : at;
}

static Name *bigint_digits(Lexer *lexer, const Token *token) {
  lexer->buffer.count = 0;
  for (uint32_t at = token->start; at < token->end - 1; at++)
    if (unit_at(lexer, at) != '_') scanner_buffer_code_point(lexer, unit_at(lexer, at));
  return intern_buffer(lexer);
}

static bool scan_short_integer(const Lexer *lexer, Token *token) {
  uint64_t value = 0;
  uint32_t at = token->start;
  int32_t c;
  for (; is_digit(c = unit_at(lexer, at)); at++) value = value * 10 + (uint64_t)(c - '0');
  uint32_t length = at - token->start;
  if (c == '.' || c >= 'A' || c == '$' || length > SHORT_INTEGER_DIGITS) return false;
  if (length > 1 && unit_at(lexer, token->start) == '0') return false;
  token->end = at;
  token->number = (double)value;
  return true;
}

void scanner_number(Lexer *lexer, Token *token) {
  token->kind = TOKEN_NUMBER;
  token->objection = NULL;
  if (scan_short_integer(lexer, token)) return;
  token->end = skip_number(lexer, token);
  if (scanner_starts_word(lexer, token->end) || is_digit(unit_at(lexer, token->end)))
    scanner_fail_illegal(lexer, token->start, token->end);
  if (token->kind == TOKEN_BIGINT)
    token->name = bigint_digits(lexer, token);
  else
    token->number = number_from_literal(chars_slice(lexer->source, token->start, token->end));
}

// Escapes

static int32_t scan_hex_digits(const Lexer *lexer, uint32_t *at, int count) {
  int32_t value = 0;
  for (; count; count--, ++*at) {
    if (!is_digit_in(unit_at(lexer, *at), 16)) return MALFORMED;
    value = value * 16 + (int32_t)number_digit_value((uint32_t)unit_at(lexer, *at));
  }
  return value;
}

int32_t scanner_unicode_escape(const Lexer *lexer, uint32_t *at, const char **objection) {
  *objection = "Invalid Unicode escape sequence";
  if (unit_at(lexer, *at) != '{') return scan_hex_digits(lexer, at, 4);
  uint32_t first = ++*at;
  int32_t value = 0;
  for (int32_t digit; (digit = scan_hex_digits(lexer, at, 1)) != MALFORMED;) {
    value = value * 16 + digit;
    if (value > LARGEST_CODE_POINT) {
      *objection = "Undefined Unicode code-point";
      return MALFORMED;
    }
  }
  if (*at == first || unit_at(lexer, *at) != '}') return MALFORMED;
  ++*at;
  return value;
}

// `*at` is past the first digit.
static int32_t scan_digit_escape(Lexer *lexer, Token *token, uint32_t *at, int32_t first) {
  bool in_string = token->kind == TOKEN_STRING;
  if (first >= '8') {
    token->objection = in_string ? "\\8 and \\9 are not allowed in strict mode."
                                 : "\\8 and \\9 are not allowed in template strings.";
    return first;
  }
  if (first != '0' || is_digit(unit_at(lexer, *at)))
    token->objection = in_string ? "Octal escape sequences are not allowed in strict mode."
                                 : "Octal escape sequences are not allowed in template strings";
  int32_t value = first - '0';
  for (int more = first < '4' ? 2 : 1; more && is_digit_in(unit_at(lexer, *at), 8); more--)
    value = value * 8 + unit_at(lexer, (*at)++) - '0';
  return value;
}

static int32_t simple_escape(int32_t letter) {
  switch (letter) {
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'v': return '\v';
  default: return letter;
  }
}

// Adds the value of the escape at `start` to the buffer and returns its end.
static uint32_t scan_escape(Lexer *lexer, Token *token, uint32_t start) {
  uint32_t at = start + 2;
  int32_t c = unit_at(lexer, start + 1);
  if (c == END_OF_SOURCE) return start + 1;
  if (is_line_end(c)) return at + (c == '\r' && unit_at(lexer, at) == '\n');
  const char *objection = "Invalid hexadecimal escape sequence";
  int32_t value = c == 'x'      ? scan_hex_digits(lexer, &at, 2)
                  : c == 'u'    ? scanner_unicode_escape(lexer, &at, &objection)
                  : is_digit(c) ? scan_digit_escape(lexer, token, &at, c)
                                : simple_escape(c);
  if (value != MALFORMED)
    scanner_buffer_code_point(lexer, value);
  else if (token->kind == TOKEN_STRING)
    lexer_fail(lexer, start, at, "%s", objection);
  else
    token->objection = objection;
  return at;
}

// Strings and templates

static bool breaks_string(int32_t c) { return c == '\n' || c == '\r' || c == END_OF_SOURCE; }

static NOINLINE void scan_string_with_escapes(Lexer *lexer, Token *token, int32_t quote) {
  lexer->buffer.count = 0;
  uint32_t at = token->start + 1;
  for (int32_t c; (c = unit_at(lexer, at)) != quote;) {
    if (breaks_string(c)) scanner_fail_illegal(lexer, token->start, at);
    if (c != '\\') VECTOR_PUSH(&lexer->buffer, (uint16_t)c);
    at = c == '\\' ? scan_escape(lexer, token, at) : at + 1;
  }
  token->end = at + 1;
  token->name = intern_buffer(lexer);
}

void scanner_string(Lexer *lexer, Token *token) {
  token->kind = TOKEN_STRING;
  token->objection = NULL;
  int32_t quote = unit_at(lexer, token->start), c;
  uint32_t at = token->start + 1;
  while ((c = unit_at(lexer, at)) != quote && c != '\\' && !breaks_string(c)) at++;
  if (c != quote) {
    scan_string_with_escapes(lexer, token, quote);
    return;
  }
  token->end = at + 1;
  token->name = intern_source(lexer, token->start + 1, at);
}

// Adds one unit to the buffer, with CR and CR LF as LF, and returns the next position.
static uint32_t buffer_template_unit(Lexer *lexer, uint32_t at) {
  int32_t c = unit_at(lexer, at);
  VECTOR_PUSH(&lexer->buffer, c == '\r' ? '\n' : (uint16_t)c);
  return at + 1 + (c == '\r' && unit_at(lexer, at + 1) == '\n');
}

void scanner_template(Lexer *lexer, Token *token) {
  token->kind = TOKEN_TEMPLATE;
  token->objection = NULL;
  lexer->buffer.count = 0;
  uint32_t at = token->start + 1;
  int32_t c;
  while ((c = unit_at(lexer, at)) != '`' && !(c == '$' && unit_at(lexer, at + 1) == '{')) {
    if (c == END_OF_SOURCE) lexer_fail(lexer, at, at, "Unexpected end of input");
    at = c == '\\' ? scan_escape(lexer, token, at) : buffer_template_unit(lexer, at);
  }
  token->ends_template = c == '`';
  token->end = at + (token->ends_template ? 1 : 2);
  token->name = token->objection ? NULL : intern_buffer(lexer);
}

void lexer_rescan_template(Lexer *lexer) { scanner_template(lexer, &lexer->at.token); }

Name *lexer_raw_template(Lexer *lexer) {
  const Token *token = &lexer->at.token;
  uint32_t end = token->end - (token->ends_template ? 1 : 2);
  lexer->buffer.count = 0;
  for (uint32_t at = token->start + 1; at < end;) at = buffer_template_unit(lexer, at);
  return intern_buffer(lexer);
}

// Regular expressions

void lexer_rescan_regexp(Lexer *lexer, Name **pattern, Name **flags) {
  Token *token = &lexer->at.token;
  uint32_t at = token->start + 1;
  bool in_class = false;
  for (int32_t c; (c = unit_at(lexer, at)) != '/' || in_class; at++) {
    if (c == '[' || c == ']') in_class = c == '[';
    if (c == '\\') c = unit_at(lexer, ++at);
    if (c == END_OF_SOURCE || is_line_end(c))
      lexer_fail(lexer, token->start, token->start + 1, "Invalid regular expression: missing /");
  }
  token->end = scanner_skip_word(lexer, at + 1);
  *pattern = intern_source(lexer, token->start + 1, at);
  *flags = intern_source(lexer, at + 1, token->end);
}
