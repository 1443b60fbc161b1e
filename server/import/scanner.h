// Reads JSON piece by piece without building a tree, and puts up with what V8 writes: quotes and
// backslashes that it did not escape, and bytes that are not UTF-8. After the first thing that
// makes no sense, `failed` is set and every loop ends.
#pragma once

#include "base/arena.h"
#include "base/text.h"

// Bytes of the file. For a string, those between its quotes, still escaped.
typedef struct {
  const char *start;
  size_t length;
} Span;

typedef struct {
  const char *next, *end;
  bool failed;
} Scanner;

static inline Scanner scanner_over(Span span) {
  return (Scanner){span.start, span.start + span.length, false};
}

static inline Span span_between(const char *start, const char *end) {
  return (Span){start, (size_t)(end - start)};
}

static inline bool span_equal(Span a, Span b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

ALWAYS_INLINE bool span_starts(Span span, const char *prefix) {
  return span.length >= strlen(prefix) && memcmp(span.start, prefix, strlen(prefix)) == 0;
}

ALWAYS_INLINE bool span_is(Span span, const char *string) {
  return span.length == strlen(string) && span_starts(span, string);
}

// What follows the first `needle`; `start` is NULL if there is none.
Span span_after(Span span, const char *needle);
// What precedes the first `needle`, or all of the span.
Span span_before(Span span, const char *needle);
// The number at its start, or -1 and NAN.
int64_t span_integer(Span span);
double span_number(Span span);

// These undo a string's escapes. The copy is valid UTF-8.
void span_unescape(Span span, Text *out);
char *span_copy(Span span, Arena *arena);

// The next character that is not white space, without taking it; 0 at the end.
char scan_peek(Scanner *scanner);
void scan_expect(Scanner *scanner, char expected);
Span scan_string(Scanner *scanner);
// Anything but a number that fits is skipped, and gives -1.
int32_t scan_int(Scanner *scanner);
bool scan_bool(Scanner *scanner);
// Passes over any value and gives its bytes.
Span scan_skip(Scanner *scanner);

bool scan_next_member(Scanner *scanner, Span *key);
bool scan_next_element(Scanner *scanner);

// The body of each loop must take exactly one value.
#define JSON_MEMBERS(key, scanner)                                                                 \
  for (Span key = (scan_expect(scanner, '{'), (Span){0}); scan_next_member(scanner, &key);)
#define JSON_ELEMENTS(scanner) for (scan_expect(scanner, '['); scan_next_element(scanner);)
