// JSON text to values. Objects in the same place in a document tend to have the same keys, so each
// is first read against the shape of the last one there: that skips both interning and transitions.
#include "builtins/json/json.h"

#include "base/map.h"

#define SHAPE_HINTS 64
#define END_OF_TEXT UINT32_MAX
#define QUOTED_CONTEXT 10

typedef struct {
  String *source;
  Chars text;
  uint32_t at;
  ValueList pending; // the members of the arrays and objects that are still open
  Shape *hints[SHAPE_HINTS];
} Parser;

#define EVERY_BYTE(byte) (0x0101010101010101ULL * (byte))

uint32_t json_plain_run(Chars chars, uint32_t start) {
  uint32_t at = start;
  for (uint64_t word; !chars.wide && at + 8 <= chars.length; at += 8) {
    memcpy(&word, (const char *)chars.data + at, 8);
    // Subtracting borrows from the top bit of a byte that was smaller.
    uint64_t borrows = (word - EVERY_BYTE(' ')) | ((word ^ EVERY_BYTE('"')) - EVERY_BYTE(1)) |
                       ((word ^ EVERY_BYTE('\\')) - EVERY_BYTE(1));
    uint64_t found = borrows & ~word & EVERY_BYTE(0x80);
    if (found) return at + (uint32_t)__builtin_ctzll(found) / 8 - start;
  }
  for (; at < chars.length; at++) {
    uint16_t unit = chars_at(chars, at);
    if (unit < ' ' || unit == '"' || unit == '\\') break;
  }
  return at - start;
}

ALWAYS_INLINE uint32_t peek(const Parser *parser) {
  return parser->at < parser->text.length ? chars_at(parser->text, parser->at) : END_OF_TEXT;
}

ALWAYS_INLINE uint32_t peek_token(Parser *parser) {
  uint32_t unit;
  while ((unit = peek(parser)) <= ' ' &&
         (unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t'))
    parser->at++;
  return unit;
}

ALWAYS_INLINE bool accept_token(Parser *parser, char token) {
  bool found = peek_token(parser) == (uint32_t)token;
  parser->at += found;
  return found;
}

static Value fail(const Parser *parser, const char *problem) {
  return throw_syntax_error("%s JSON at position %u", problem, parser->at);
}

static const char *excerpt(const Parser *parser, uint32_t start, uint32_t end) {
  return string_to_utf8(string_slice(parser->source, start, end), NULL);
}

static Value fail_unexpected(const Parser *parser) {
  uint32_t at = parser->at, length = parser->text.length;
  if (at == length) return throw_syntax_error("Unexpected end of JSON input");
  bool whole = length <= 2 * QUOTED_CONTEXT;
  uint32_t start = whole || at < QUOTED_CONTEXT ? 0 : at - QUOTED_CONTEXT,
           end = whole ? length : MIN(at + QUOTED_CONTEXT, length);
  return throw_syntax_error("Unexpected token '%s', %s\"%s\"%s is not valid JSON",
                            excerpt(parser, at, at + 1), start ? "..." : "",
                            excerpt(parser, start, end), end < length ? "..." : "");
}

// After the backslash.
static Value parse_escape(Parser *parser, StringBuilder *out) {
  int place = unit_place_in(peek(parser), "\"\\/bfnrt");
  if (place < 0 && peek(parser) != 'u') return fail(parser, "Bad escaped character in");
  parser->at++;
  uint32_t unit = place < 0 ? 0 : (uint8_t) "\"\\/\b\f\n\r\t"[place];
  for (int i = 0; place < 0 && i < 4; i++, parser->at++) {
    uint32_t digit = number_digit_value(peek(parser));
    if (digit >= 16) return fail(parser, "Bad Unicode escape in");
    unit = unit * 16 + digit;
  }
  string_builder_add_unit(out, (uint16_t)unit);
  return VALUE_UNDEFINED;
}

ALWAYS_INLINE Chars read_plain_run(Parser *parser) {
  uint32_t start = parser->at;
  parser->at += json_plain_run(parser->text, start);
  return chars_slice(parser->text, start, parser->at);
}

static Value parse_escaped_string(Parser *parser, Chars run) {
  for (StringBuilder out = {0};; run = read_plain_run(parser)) {
    string_builder_add_chars(&out, run);
    uint32_t unit = peek(parser);
    if (unit == END_OF_TEXT) return fail(parser, "Unterminated string in");
    if (unit < ' ') return fail(parser, "Bad control character in string literal in");
    parser->at++;
    if (unit == '"') return string_builder_result(&out);
    TRY(parse_escape(parser, &out));
  }
}

// After the opening quote. Strings are copied, so that they do not keep the whole text alive.
static Value parse_string(Parser *parser) {
  Chars run = read_plain_run(parser);
  if (peek(parser) != '"') return parse_escaped_string(parser, run);
  parser->at++;
  return value_of(string_new(run));
}

// Returns a packed key. `expected` is a guess, or KEY_NONE.
static Value parse_key(Parser *parser, Key expected, bool is_first) {
  if (!accept_token(parser, '"'))
    return fail(parser, is_first ? "Expected property name or '}' in"
                                 : "Expected double-quoted property name in");
  Chars run = read_plain_run(parser);
  Key key = expected;
  if (peek(parser) == '"') {
    parser->at++;
    if (!expected.bits || !chars_equal(run, string_chars((String *)expected.bits)))
      key = key_from_chars(run);
  } else {
    key = key_from_string(as_string(TRY(parse_escaped_string(parser, run))));
  }
  return accept_token(parser, ':') ? key_pack(key)
                                   : fail(parser, "Expected ':' after property name in");
}

ALWAYS_INLINE uint32_t skip_digits(Parser *parser, uint64_t *value) {
  uint32_t start = parser->at;
  for (uint32_t digit; (digit = peek(parser) - '0') < 10; parser->at++)
    *value = *value * 10 + digit;
  return parser->at - start;
}

static Value parse_number(Parser *parser) {
  uint32_t start = parser->at, fraction = 0;
  bool negative = peek(parser) == '-';
  parser->at += negative;
  uint64_t digits = 0;
  uint32_t whole = peek(parser) == '0' ? (parser->at++, 1) : skip_digits(parser, &digits);
  if (!whole) return fail(parser, "No number after minus sign in");
  if (peek(parser) - '0' < 10) return fail(parser, "Unexpected number in");
  if (peek(parser) == '.') {
    parser->at++;
    fraction = skip_digits(parser, &digits);
    if (!fraction) return fail(parser, "Unterminated fractional number in");
  }
  if ((peek(parser) | 0x20) == 'e') {
    parser->at++;
    parser->at += peek(parser) == '+' || peek(parser) == '-';
    if (!skip_digits(parser, &digits)) return fail(parser, "Exponent part is missing a number in");
  } else if (whole + fraction <= NUMBER_EXACT_DIGITS) {
    double magnitude = number_from_short_decimal(digits, fraction);
    return value_from_number(negative ? -magnitude : magnitude);
  }
  return value_from_number(number_from_chars(chars_slice(parser->text, start, parser->at)));
}

static Value parse_word(Parser *parser, const char *word, Value meaning) {
  for (; *word; word++, parser->at++)
    if (peek(parser) != (uint32_t)*word) return fail_unexpected(parser);
  return meaning;
}

static Value close_array(Parser *parser) {
  return accept_token(parser, ']') ? VALUE_UNDEFINED
                                   : fail(parser, "Expected ',' or ']' after array element in");
}

static Value close_object(Parser *parser) {
  return accept_token(parser, '}') ? VALUE_UNDEFINED
                                   : fail(parser, "Expected ',' or '}' after property value in");
}

// `place` is a hash of the path to the value.
static Value parse_value(Parser *parser, uint64_t place);

// Removes what is pending from `base` on. It stays readable until the next push.
static const Value *take_pending(Parser *parser, size_t base, uint32_t *count) {
  *count = (uint32_t)(parser->pending.count - base);
  parser->pending.count = base;
  return value_list_items(&parser->pending) + base;
}

static Value parse_array(Parser *parser, uint64_t place) {
  TRY(check_stack());
  if (accept_token(parser, ']')) return value_of(array_new(0));
  size_t base = parser->pending.count;
  do value_list_push(&parser->pending, TRY(parse_value(parser, place)));
  while (accept_token(parser, ','));
  TRY(close_array(parser));
  uint32_t count;
  const Value *elements = take_pending(parser, base, &count);
  return value_of(array_from_values(elements, count));
}

// NULL unless the keys, at every other place in `members`, make a shared shape.
static Shape *shape_of_members(const Value *members, uint32_t count) {
  if (count > SHAPE_MAX_INLINE_SLOTS) return NULL;
  Shape *shape = shape_root(&plain_class, vm.intrinsics.object_prototype, count);
  for (size_t i = 0; shape && i < count; i++) {
    Key key = key_unpack(members[2 * i]);
    shape = key_is_index(key) || shape_find(shape, key) != SLOT_NONE
                ? NULL
                : shape_add(shape, key, PROPERTY_DEFAULT);
  }
  return shape;
}

static Object *make_object(Shape *shape, const Value *members, uint32_t count) {
  Object *object = shape ? object_allocate(shape) : object_new();
  for (size_t i = 0; i < count; i++) {
    if (shape)
      object_inline_slots(object)[i] = members[2 * i + 1];
    else
      object_put(object, key_unpack(members[2 * i]), members[2 * i + 1], PROPERTY_DEFAULT);
  }
  return object;
}

static Value parse_object(Parser *parser, uint64_t place) {
  TRY(check_stack());
  if (accept_token(parser, '}')) return value_of(object_new());
  Shape **hint = &parser->hints[hash_word(place) % SHAPE_HINTS], *shape = *hint;
  size_t base = parser->pending.count;
  uint32_t count = 0, words;
  bool as_expected = shape;
  do {
    Key expected = shape && count < shape->property_count ? shape_key(shape, count) : KEY_NONE;
    Value key = TRY(parse_key(parser, expected, count++ == 0));
    as_expected &= is_same(key, key_pack(expected));
    value_list_push(&parser->pending, key);
    // In a table with many keys, the values are alike.
    value_list_push(
        &parser->pending,
        TRY(parse_value(parser, count > SHAPE_MAX_INLINE_SLOTS ? place + 1 : key.bits)));
  } while (accept_token(parser, ','));
  TRY(close_object(parser));
  const Value *members = take_pending(parser, base, &words);
  if (!as_expected || count != shape->property_count)
    shape = *hint = shape_of_members(members, count);
  return value_of(make_object(shape, members, count));
}

static Value parse_value(Parser *parser, uint64_t place) {
  switch (peek_token(parser)) {
  case '"': parser->at++; return parse_string(parser);
  case '{': parser->at++; return parse_object(parser, place);
  case '[': parser->at++; return parse_array(parser, place);
  case '-':
  case '0' ... '9': return parse_number(parser);
  case 't': return parse_word(parser, "true", VALUE_TRUE);
  case 'f': return parse_word(parser, "false", VALUE_FALSE);
  case 'n': return parse_word(parser, "null", VALUE_NULL);
  default: return fail_unexpected(parser);
  }
}

// With sources, for a reviver

static Value parse_source(Parser *parser);

static Value parse_member_sources(Parser *parser, JsonSource *source, bool in_array) {
  if (accept_token(parser, in_array ? ']' : '}')) return VALUE_UNDEFINED;
  uint32_t index = 0;
  do {
    Key key =
        in_array ? key_from_index(index) : key_unpack(TRY(parse_key(parser, KEY_NONE, index == 0)));
    const JsonSource *member = as_pointer(TRY(parse_source(parser)));
    object_put(as_object(source->value), key, member->value, PROPERTY_DEFAULT);
    object_put(source->children, key, value_of(member), PROPERTY_DEFAULT);
    index++;
  } while (accept_token(parser, ','));
  return in_array ? close_array(parser) : close_object(parser);
}

static Value parse_source(Parser *parser) {
  TRY(check_stack());
  JsonSource *source = RECORD_NEW(JsonSource, children);
  bool is_list = accept_token(parser, '[');
  if (is_list || accept_token(parser, '{')) {
    source->value = is_list ? value_of(array_new(0)) : value_of(object_new());
    source->children = object_new();
    TRY(parse_member_sources(parser, source, is_list));
  } else {
    uint32_t start = parser->at;
    source->value = TRY(parse_value(parser, 0));
    source->text = string_slice(parser->source, start, parser->at);
  }
  return value_of(source);
}

static Value parse_text(String *text, bool with_sources) {
  Parser parser = {.source = text, .text = string_chars(text)};
  Value result = TRY(with_sources ? parse_source(&parser) : parse_value(&parser, 0));
  return peek_token(&parser) == END_OF_TEXT
             ? result
             : fail(&parser, "Unexpected non-whitespace character after");
}

Value json_parse(String *text) { return parse_text(text, false); }
Value json_parse_with_sources(String *text) { return parse_text(text, true); }
