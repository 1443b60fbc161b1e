// Character classes: the classic syntax, and the set operations and strings of the v flag.
#include "regexp/parser.h"

static CodeClass new_class(PatternParser *parser) {
  return (CodeClass){.set = {.arena = parser->arena}, .strings = {.arena = parser->arena}};
}

static bool folds_case(const PatternParser *parser) {
  return parser->flags & REGEXP_IGNORE_CASE && !parser->syntax_only;
}

static void close_over_case(PatternParser *parser, CodeSet *set) {
  if (folds_case(parser)) code_set_close_over_case(set, parser->unicode);
}

static CodeSet set_of(PatternParser *parser, const CodeRange *ranges, uint32_t count) {
  return (CodeSet){arena_copy(parser->arena, ranges, count * sizeof *ranges), count, count,
                   parser->arena};
}
#define SET_OF(parser, ...)                                                                        \
  set_of(parser, (const CodeRange[]){__VA_ARGS__}, COUNT_OF(((CodeRange[]){__VA_ARGS__})))

CodeSet pattern_word_characters(PatternParser *parser) {
  CodeSet set = SET_OF(parser, {'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'});
  if (parser->unicode) close_over_case(parser, &set);
  return set;
}

CodeSet pattern_line_terminators(PatternParser *parser) {
  return SET_OF(parser, {'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029});
}

static CodeSet spaces(PatternParser *parser) {
  return SET_OF(parser, {'\t', '\r'}, {' ', ' '}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A},
                {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000},
                {0xFEFF, 0xFEFF});
}

Term *pattern_literal(PatternParser *parser, uint32_t code_point) {
  Term *term = pattern_new_term(parser, TERM_SET);
  term->set = SET_OF(parser, {code_point, code_point});
  close_over_case(parser, &term->set);
  return term;
}

static const char *read_property_word(PatternParser *parser) {
  VECTOR(char) word = {.arena = parser->arena};
  for (uint32_t c; (c = pattern_peek(parser, 0)) == '_' || (c | 0x20) - 'a' < 26 || c - '0' < 10;
       parser->at++)
    VECTOR_PUSH(&word, (char)c);
  VECTOR_PUSH(&word, 0);
  return word.items;
}

static void parse_property(PatternParser *parser, bool negated, CodeClass *members) {
  bool opened = pattern_accept(parser, "{"), sets_mode = parser->flags & REGEXP_UNICODE_SETS;
  const char *name = read_property_word(parser);
  const char *value = pattern_accept(parser, "=") ? read_property_word(parser) : NULL;
  CodeProperty property;
  if (!opened || !pattern_accept(parser, "}") || !code_property_find(name, value, &property) ||
      (property.of_strings && (negated || !sets_mode)))
    pattern_fail(parser, "Invalid property name");
  members->may_contain_strings = property.of_strings;
  if (!parser->syntax_only) code_property_add_members(property, members);
  // The u flag takes the complement before it looks at case; the v flag after.
  if (negated && !sets_mode) code_set_invert(&members->set);
  close_over_case(parser, &members->set);
  if (negated && sets_mode) code_set_invert(&members->set);
}

// Fills the empty `members`, closed over case.
static bool accept_class_escape(PatternParser *parser, CodeClass *members) {
  uint32_t letter = pattern_peek(parser, 1);
  if (pattern_peek(parser, 0) != '\\' ||
      !unit_is_one_of(letter, parser->unicode ? "dDsSwWpP" : "dDsSwW"))
    return false;
  parser->at += 2;
  bool negated = letter < 'a';
  switch (letter | 0x20) {
  case 'd': members->set = SET_OF(parser, {'0', '9'}); break;
  case 's': members->set = spaces(parser); break;
  case 'w': members->set = pattern_word_characters(parser); break;
  default: parse_property(parser, negated, members); return true;
  }
  if (negated) code_set_invert(&members->set);
  return true;
}

static uint32_t read_class_character(PatternParser *parser) {
  if (pattern_peek(parser, 0) == PATTERN_END) pattern_fail(parser, "Unterminated character class");
  return pattern_accept(parser, "\\") ? pattern_read_escape(parser, true)
                                      : pattern_read_character(parser);
}

static void add_range(PatternParser *parser, CodeSet *set, uint32_t first, uint32_t last) {
  if (first > last) pattern_fail(parser, "Range out of order in character class");
  code_set_add(set, first, last);
}

// The classic syntax

#define NO_CHARACTER UINT32_MAX

// Returns a character, or adds an escape's members to `escapes`.
static uint32_t parse_class_atom(PatternParser *parser, CodeSet *escapes) {
  CodeClass escape = new_class(parser);
  if (!accept_class_escape(parser, &escape)) return read_class_character(parser);
  code_set_add_all(escapes, &escape.set);
  return NO_CHARACTER;
}

static void parse_classic_contents(PatternParser *parser, CodeSet *set) {
  CodeSet escapes = {.arena = parser->arena}; // kept apart: they are large and closed over case
  while (!pattern_accept(parser, "]")) {
    uint32_t first = parse_class_atom(parser, &escapes), last = first;
    if (pattern_peek(parser, 1) != ']' && pattern_accept(parser, "-")) {
      last = parse_class_atom(parser, &escapes);
      if (first == NO_CHARACTER || last == NO_CHARACTER) {
        if (parser->unicode) pattern_fail(parser, "Invalid character class");
        code_set_add(set, '-', '-');
        first = last = MIN(first, last);
      }
    }
    if (first != NO_CHARACTER) add_range(parser, set, first, last);
  }
  close_over_case(parser, set);
  code_set_add_all(set, &escapes);
}

// The v flag

static uint32_t read_set_character(PatternParser *parser) {
  uint32_t c = pattern_peek(parser, 0);
  if (unit_is_one_of(c, "()[]{}/-|")) pattern_fail(parser, "Invalid character in character class");
  if (c == pattern_peek(parser, 1) && unit_is_one_of(c, "&!#$%*+,.:;<=>?@^`~"))
    pattern_fail(parser, "Invalid set operation in character class");
  return read_class_character(parser);
}

// After "\q{".
static void parse_strings(PatternParser *parser, CodeClass *members) {
  do {
    VECTOR(uint32_t) string = {.arena = parser->arena};
    while (!unit_is_one_of(pattern_peek(parser, 0), "|}")) {
      uint32_t c = read_set_character(parser);
      VECTOR_PUSH(&string, folds_case(parser) ? code_point_canonicalize(c, true) : c);
    }
    members->may_contain_strings |= string.count != 1;
    if (string.count == 1)
      code_set_add(&members->set, string.items[0], string.items[0]);
    else
      VECTOR_PUSH(&members->strings, (CodeString){string.items, string.count});
  } while (pattern_read_character(parser) == '|');
}

static void parse_brackets(PatternParser *parser, CodeClass *members);

// Fills the empty `members`, closed over case. Returns whether it read a range.
static bool parse_set_operand(PatternParser *parser, CodeClass *members) {
  if (accept_class_escape(parser, members)) return false;
  if (pattern_accept(parser, "[")) {
    parse_brackets(parser, members);
    return false;
  }
  bool is_range = false;
  if (pattern_accept(parser, "\\q{")) {
    parse_strings(parser, members);
  } else {
    uint32_t first = read_set_character(parser);
    is_range = pattern_peek(parser, 1) != '-' && pattern_accept(parser, "-");
    add_range(parser, &members->set, first, is_range ? read_set_character(parser) : first);
  }
  close_over_case(parser, &members->set);
  return is_range;
}

// Longest first, as they are to be tried.
static int compare_strings(const void *left, const void *right) {
  const CodeString *a = left, *b = right;
  if (a->length != b->length) return a->length < b->length ? 1 : -1;
  return a->length ? memcmp(a->code_points, b->code_points, a->length * sizeof(uint32_t)) : 0;
}

static void sort_strings(CodeClass *members) {
  if (members->strings.count)
    qsort(members->strings.items, members->strings.count, sizeof(CodeString), compare_strings);
}

static void filter_strings(CodeClass *members, CodeClass *other, bool keep_shared) {
  sort_strings(other);
  uint32_t kept = 0;
  VECTOR_EACH (string, &members->strings) {
    bool shared =
        other->strings.count && bsearch(string, other->strings.items, other->strings.count,
                                        sizeof *string, compare_strings);
    if (shared == keep_shared) members->strings.items[kept++] = *string;
  }
  members->strings.count = kept;
}

static void parse_set_operations(PatternParser *parser, CodeClass *members, bool intersect) {
  do {
    if (intersect && pattern_peek(parser, 0) == '&')
      pattern_fail(parser, "Invalid character in character class");
    CodeClass operand = new_class(parser);
    if (parse_set_operand(parser, &operand))
      pattern_fail(parser, "Invalid set operation in character class");
    (intersect ? code_set_intersect : code_set_subtract)(&members->set, &operand.set);
    filter_strings(members, &operand, intersect);
    if (intersect) members->may_contain_strings &= operand.may_contain_strings;
  } while (pattern_accept(parser, intersect ? "&&" : "--"));
  if (!pattern_accept(parser, "]"))
    pattern_fail(parser, "Invalid set operation in character class");
}

static void parse_set_contents(PatternParser *parser, CodeClass *members) {
  if (pattern_accept(parser, "]")) return;
  if (!parse_set_operand(parser, members)) {
    if (pattern_accept(parser, "&&")) return parse_set_operations(parser, members, true);
    if (pattern_accept(parser, "--")) return parse_set_operations(parser, members, false);
  }
  while (!pattern_accept(parser, "]")) {
    CodeClass operand = new_class(parser);
    parse_set_operand(parser, &operand);
    code_set_add_all(&members->set, &operand.set);
    VECTOR_EACH (string, &operand.strings) VECTOR_PUSH(&members->strings, *string);
    members->may_contain_strings |= operand.may_contain_strings;
  }
}

// Both syntaxes

static void parse_brackets(PatternParser *parser, CodeClass *members) {
  pattern_descend(parser);
  bool negated = pattern_accept(parser, "^");
  if (parser->flags & REGEXP_UNICODE_SETS)
    parse_set_contents(parser, members);
  else
    parse_classic_contents(parser, &members->set);
  if (negated && members->may_contain_strings)
    pattern_fail(parser, "Negated character class may contain strings");
  if (negated) code_set_invert(&members->set);
  parser->depth--;
}

static Term *term_of_class(PatternParser *parser, CodeClass *members) {
  Term *single = pattern_new_term(parser, TERM_SET);
  code_set_normalize(&members->set);
  single->set = members->set;
  if (!members->strings.count) return single;
  sort_strings(members);
  Term *choice = pattern_new_term(parser, TERM_ALTERNATION);
  VECTOR_EACH (string, &members->strings) {
    if (!string->length) break;
    Term *sequence = pattern_new_term(parser, TERM_SEQUENCE);
    for (uint32_t i = 0; i < string->length; i++)
      VECTOR_PUSH(&sequence->children, pattern_literal(parser, string->code_points[i]));
    VECTOR_PUSH(&choice->children, sequence);
  }
  VECTOR_PUSH(&choice->children, single);
  if (!VECTOR_LAST(&members->strings).length)
    VECTOR_PUSH(&choice->children, pattern_new_term(parser, TERM_SEQUENCE));
  return choice;
}

Term *pattern_parse_class(PatternParser *parser) {
  CodeClass members = new_class(parser);
  parse_brackets(parser, &members);
  return term_of_class(parser, &members);
}

Term *pattern_parse_class_escape(PatternParser *parser) {
  CodeClass members = new_class(parser);
  return accept_class_escape(parser, &members) ? term_of_class(parser, &members) : NULL;
}
