// The JSON scanner. Nearly all of an import's time is spent here.
#include "import/scanner.h"

#include "trace/utf8.h"

#include <ctype.h>
#include <math.h>

// ---- Spans ----

Span span_after(Span span, const char *needle) {
  const char *found = span.length ? memmem(span.start, span.length, needle, strlen(needle)) : NULL;
  return found ? span_between(found + strlen(needle), span.start + span.length) : (Span){0};
}

Span span_before(Span span, const char *needle) {
  const char *found = span.length ? memmem(span.start, span.length, needle, strlen(needle)) : NULL;
  return found ? span_between(span.start, found) : span;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

int64_t span_integer(Span span) {
  int64_t value = 0;
  size_t i = 0;
  for (; i < span.length && i < 18 && is_digit(span.start[i]); i++)
    value = value * 10 + span.start[i] - '0';
  return i ? value : -1;
}

double span_number(Span span) {
  char digits[32] = {0};
  if (!span.length || !is_digit(*span.start)) return NAN;
  memcpy(digits, span.start, MIN(span.length, sizeof digits - 1));
  return strtod(digits, NULL);
}

static int32_t unicode_escape(const char *next, const char *end) {
  if (end - next < 6 || next[0] != '\\' || next[1] != 'u') return -1;
  char digits[5] = {0};
  for (int i = 0; i < 4; i++)
    if (!isxdigit((unsigned char)(digits[i] = next[2 + i]))) return -1;
  return (int32_t)strtol(digits, NULL, 16);
}

// An escape that JSON does not have is a backslash that V8 did not escape.
static const char *add_escape(const char *next, const char *end, Text *out) {
  static const char names[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *name = end - next >= 2 && next[1] ? strchr(names, next[1]) : NULL;
  if (name) return text_add_char(out, meanings[name - names]), next + 2;
  int32_t unit = unicode_escape(next, end);
  if (unit < 0) return text_add_char(out, '\\'), next + 1;
  int32_t low = unit >> 10 == 0x36 ? unicode_escape(next + 6, end) : -1;
  if (low >> 10 != 0x37) return text_add_code_point(out, (uint32_t)unit), next + 6;
  text_add_utf16(out, (uint16_t[]){(uint16_t)unit, (uint16_t)low}, 2);
  return next + 12;
}

void span_unescape(Span span, Text *out) {
  size_t start = out->length;
  text_append(out, "", 0);
  for (const char *next = span.start; next && next < span.start + span.length;) {
    const char *end = span.start + span.length, *escape = memchr(next, '\\', (size_t)(end - next));
    text_append(out, next, (size_t)((escape ? escape : end) - next));
    next = escape ? add_escape(escape, end, out) : NULL;
  }
  utf8_repair(out->chars + start, out->length - start);
}

char *span_copy(Span span, Arena *arena) {
  Text text = {0};
  span_unescape(span, &text);
  char *copy = arena_strndup(arena, text.chars, text.length);
  text_free(&text);
  return copy;
}

// ---- Scanning ----

static void fail(Scanner *scanner) {
  scanner->failed = true;
  scanner->end = scanner->next;
}

static const char *skip_space(const char *next, const char *end) {
  while (next < end && (uint8_t)*next <= ' ') next++;
  return next;
}

char scan_peek(Scanner *scanner) {
  scanner->next = skip_space(scanner->next, scanner->end);
  return scanner->next < scanner->end ? *scanner->next : 0;
}

void scan_expect(Scanner *scanner, char expected) {
  if (scan_peek(scanner) == expected)
    scanner->next++;
  else
    fail(scanner);
}

static bool starts_value(const char *next, const char *end) {
  Span rest = span_between(next, end);
  return *next == '"' || *next == '{' || *next == '[' || *next == '-' || is_digit(*next) ||
         span_starts(rest, "true") || span_starts(rest, "false") || span_starts(rest, "null");
}

// A quote ends its string only if JSON could go on as the file does after it. In sound JSON that
// is so for the first quote without an escape.
static bool ends_string(const char *quote, const char *start, const char *end) {
  const char *escapes = quote;
  while (escapes > start && escapes[-1] == '\\') escapes--;
  if ((quote - escapes) % 2) return false;
  const char *next = skip_space(quote + 1, end);
  if (next == end) return true;
  if (*next == ',' || *next == ':')
    return (next = skip_space(next + 1, end)) == end || starts_value(next, end) || end - next < 5;
  if (*next != '}' && *next != ']') return false;
  next = skip_space(next + 1, end);
  return next == end || *next == ',' || *next == '}' || *next == ']';
}

Span scan_string(Scanner *scanner) {
  scan_expect(scanner, '"');
  const char *start = scanner->next, *end = scanner->end;
  for (const char *quote = start; (quote = memchr(quote, '"', (size_t)(end - quote))); quote++) {
    if (!ends_string(quote, start, end)) continue;
    scanner->next = quote + 1;
    return span_between(start, quote);
  }
  scanner->next = end;
  fail(scanner);
  return (Span){start, 0};
}

static void skip_nested(Scanner *scanner) {
  size_t depth = 0;
  do {
    if (scanner->next == scanner->end) return fail(scanner);
    char c = *scanner->next;
    if (c == '"') {
      scan_string(scanner);
      continue;
    }
    depth += c == '{' || c == '[';
    depth -= c == '}' || c == ']';
    scanner->next++;
  } while (depth);
}

Span scan_skip(Scanner *scanner) {
  char first = scan_peek(scanner);
  const char *start = scanner->next;
  if (first == '"' || first == '{' || first == '[') {
    skip_nested(scanner);
  } else {
    while (scanner->next < scanner->end && (uint8_t)*scanner->next > ' ' && *scanner->next != ',' &&
           *scanner->next != '}' && *scanner->next != ']')
      scanner->next++;
    if (scanner->next == start || scanner->next == scanner->end) fail(scanner);
  }
  return span_between(start, scanner->next);
}

int32_t scan_int(Scanner *scanner) {
  int64_t value = span_integer(scan_skip(scanner));
  return value <= INT32_MAX - 1 ? (int32_t)value : -1;
}

bool scan_bool(Scanner *scanner) {
  Span value = scan_skip(scanner);
  return span_is(value, "true") || span_is(value, "1");
}

static bool next_item(Scanner *scanner, char closing) {
  char c = scan_peek(scanner);
  if (c == ',') scanner->next++, c = scan_peek(scanner);
  if (c == closing) return scanner->next++, false;
  if (c == 0) fail(scanner);
  return !scanner->failed;
}

bool scan_next_member(Scanner *scanner, Span *key) {
  if (!next_item(scanner, '}')) return false;
  *key = scan_string(scanner);
  scan_expect(scanner, ':');
  return !scanner->failed;
}

bool scan_next_element(Scanner *scanner) { return next_item(scanner, ']'); }
