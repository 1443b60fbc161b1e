// The pattern parser's smallest units: characters, escapes, numbers and group names.
#include "number/number.h"
#include "regexp/parser.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

static uint32_t read_code_point(PatternParser *parser) {
  uint32_t lead = pattern_peek(parser, 0), trail = pattern_peek(parser, 1);
  bool paired = U16_IS_LEAD(lead) && U16_IS_TRAIL(trail);
  parser->at += 1 + paired;
  return paired ? (uint32_t)U16_GET_SUPPLEMENTARY(lead, trail) : lead;
}

uint32_t pattern_read_character(PatternParser *parser) {
  return parser->unicode ? read_code_point(parser) : chars_at(parser->source, parser->at++);
}

// Reads at most `most` digits and returns how many there were.
static uint32_t read_digits(PatternParser *parser, uint32_t radix, uint32_t most, uint32_t *value) {
  uint32_t count = 0;
  for (*value = 0; count < most; count++, parser->at++) {
    uint32_t digit = number_digit_value(pattern_peek(parser, 0));
    if (digit >= radix) break;
    *value = (uint32_t)MIN((uint64_t)*value * radix + digit, REGEXP_UNBOUNDED);
  }
  return count;
}

bool pattern_read_decimal(PatternParser *parser, int32_t *value) {
  return read_digits(parser, 10, UINT32_MAX, (uint32_t *)value) > 0;
}

static bool accept_hex(PatternParser *parser, uint32_t count, uint32_t *value) {
  uint32_t start = parser->at;
  if (read_digits(parser, 16, count, value) == count) return true;
  parser->at = start;
  return false;
}

// After "\u", by the rules of the u flag.
static uint32_t read_unicode_escape(PatternParser *parser) {
  uint32_t value, trail;
  if (pattern_accept(parser, "{")) {
    if (read_digits(parser, 16, UINT32_MAX, &value) && value <= CODE_POINT_MAX &&
        pattern_accept(parser, "}"))
      return value;
  } else if (accept_hex(parser, 4, &value)) {
    uint32_t after_lead = parser->at;
    if (U16_IS_LEAD(value) && pattern_accept(parser, "\\u") && accept_hex(parser, 4, &trail) &&
        U16_IS_TRAIL(trail))
      return (uint32_t)U16_GET_SUPPLEMENTARY(value, trail);
    parser->at = after_lead;
    return value;
  }
  pattern_fail(parser, "Invalid Unicode escape");
}

static uint32_t read_control_escape(PatternParser *parser, bool in_class) {
  uint32_t letter = pattern_peek(parser, 0);
  bool lenient = in_class && !parser->unicode && unit_is_one_of(letter, "0123456789_");
  if ((letter | 0x20) - 'a' < 26 || lenient) return chars_at(parser->source, parser->at++) % 32;
  if (parser->unicode) pattern_fail(parser, "Invalid unicode escape");
  parser->at--; // the backslash and the c each stand for themselves
  return '\\';
}

static uint32_t read_octal_escape(PatternParser *parser, uint32_t first) {
  if (first == '0' && pattern_peek(parser, 0) - '0' >= 10) return 0;
  if (parser->unicode) pattern_fail(parser, "Invalid decimal escape");
  uint32_t value;
  parser->at--;
  read_digits(parser, 8, first <= '3' ? 3 : 2, &value);
  return value;
}

static bool is_identity_escape(const PatternParser *parser, uint32_t c, bool in_class) {
  if (!parser->unicode) return c != 'k' || !parser->has_named_groups;
  if (unit_is_one_of(c, "^$\\.*+?()[]{}|/")) return true;
  return in_class &&
         unit_is_one_of(c, parser->flags & REGEXP_UNICODE_SETS ? "&-!#%,:;<=>@`~" : "-");
}

uint32_t pattern_read_escape(PatternParser *parser, bool in_class) {
  if (pattern_peek(parser, 0) == PATTERN_END) pattern_fail(parser, "\\ at end of pattern");
  uint32_t c = pattern_read_character(parser), value;
  switch (c) {
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'v': return '\v';
  case 'c': return read_control_escape(parser, in_class);
  case '0' ... '7': return read_octal_escape(parser, c);
  case 'x':
    if (accept_hex(parser, 2, &value)) return value;
    break;
  case 'u':
    if (parser->unicode) return read_unicode_escape(parser);
    if (accept_hex(parser, 4, &value)) return value;
    break;
  }
  if (!is_identity_escape(parser, c, in_class)) pattern_fail(parser, "Invalid escape");
  return c;
}

static bool is_name_character(uint32_t c, bool first) {
  if (c < 0x80) return c == '$' || c == '_' || (c | 0x20) - 'a' < 26 || (!first && c - '0' < 10);
  if (!first && (c == 0x200C || c == 0x200D)) return true;
  return u_hasBinaryProperty((UChar32)c, first ? UCHAR_ID_START : UCHAR_ID_CONTINUE);
}

Chars pattern_read_group_name(PatternParser *parser) {
  VECTOR(uint16_t) units = {.arena = parser->arena};
  do {
    uint32_t c =
        pattern_accept(parser, "\\u") ? read_unicode_escape(parser) : read_code_point(parser);
    if (!is_name_character(c, !units.count)) pattern_fail(parser, "Invalid capture group name");
    VECTOR_RESERVE(&units, units.count + 2);
    U16_APPEND_UNSAFE(units.items, units.count, c);
  } while (!pattern_accept(parser, ">"));
  return (Chars){units.items, units.count, true};
}
