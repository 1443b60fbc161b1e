// Patterns against known results, and the machine code against the interpreter.
#include "unit/unit.h"

#include "regexp/tree.h"
#include "x64/regexp_translator.h"

static RegExpFlags flags_of(const char *letters) {
  RegExpFlags flags;
  assert_true(regexp_parse_flags(chars_of_ascii(letters), &flags));
  return flags;
}

static Chars decode(const char *utf8) { return chars_from_utf8(utf8, strlen(utf8)); }

static void describe_run(Text *text, RegExpProgram *program, uint32_t captures, Chars subject) {

  if (subject.length < program->min_length) return;
  uint32_t last = subject.length - program->min_length;
  RegExpResult result = program->native ? program->native(subject.data, subject.length, 0, last)
                                        : regexp_interpret(program, subject, 0, last);
  for (uint32_t i = 0; result == REGEXP_MATCH && i < captures; i++) {
    int32_t start = program->registers[2 * i], end = program->registers[2 * i + 1];
    text_add(text, i ? "," : "=");
    if (start < 0)
      text_add(text, "?");
    else
      text_add_chars(text, chars_slice(subject, start, end));
  }
}

// Matches narrow and wide, interpreted and translated, and returns the one result of all four.
static char *match_every_way(const char *source, const char *letters, const char *utf8) {
  Arena arena = {0};
  Chars pattern = decode(source), subject = decode(utf8);
  RegExpTree tree;
  assert_null(regexp_parse(&arena, pattern, flags_of(letters), true, &tree));
  char *first = NULL;
  for (int wide = subject.wide; wide <= 1; wide++) {
    Chars stored = {arena_alloc(&arena, subject.length << wide), subject.length, wide};
    chars_copy((void *)stored.data, wide, subject);
    RegExpProgram *program = regexp_compile_program(&arena, pattern, flags_of(letters), wide);
    for (int native = 0; native <= 1; native++) {
      Text text = {0};
      if (native) x64_regexp_translator.translate(program);
      describe_run(&text, program, tree.capture_count, stored);
      if (!first) first = xstrdup(text_string(&text));
      if (strcmp(first, text_string(&text)) != 0)
        fail_msg("/%s/%s on '%s': %s, then %s", source, letters, utf8, first, text_string(&text));
      text_free(&text);
    }
    x64_regexp_translator.release(program);
  }
  free((void *)pattern.data);
  free((void *)subject.data);
  arena_free(&arena);
  return first;
}

static void finds_the_known_captures(void **state) {
  static const char *const cases[][4] = {
      {"a|ab", "", "abc", "=a"},
      {"((a)|(ab))((c)|(bc))", "", "abc", "=abc,a,a,?,bc,?,bc"},
      {"a[a-z]{2,4}?", "", "abcdefghi", "=abc"},
      {"(z)((a+)?(b+)?(c))*", "", "zaacbbbcac", "=zaacbbbcac,z,ac,a,?,c"},
      {"(a*)*", "", "b", "=,?"},
      {"(a*)b\\1+", "", "baaaac", "=b,"},
      {"(?=(a+))a*b\\1", "", "baaabac", "=aba,a"},
      {"(.*?)a(?!(a+)b\\2c)\\2(.*)", "", "baaabaac", "=baaabaac,ba,?,abaac"},
      {"(?<=(\\d+)(\\d+))$", "", "1053", "=,1,053"},
      {"(?<n>a)\\k<n>|(?<n>b)\\k<n>", "", "abb", "=bb,?,b"},
      {"\\w+@", "", "some words then more@ and that is all", "=more@"},
      {"\"[^\"]*\"", "", "x \"a string of more than sixteen units\" y",
       "=\"a string of more than sixteen units\""},
      {"^b$", "m", "a\nb\nc", "=b"},
      {"(?i:a)b", "", "AB Ab", "=Ab"},
      {"k", "iu", "\u212A", "=\u212A"},
      {"k", "i", "\u212A", ""},
      {"привет", "i", "ПРИВЕТ", "=ПРИВЕТ"},
      {"^.$", "u", "😀", "=😀"},
      {"^.$", "", "😀", ""},
      {"(.+).$", "u", "a😀😀", "=a😀😀,a😀"},
      {"[\\p{L}--[a-z]]+", "v", "abÉZc", "=ÉZ"},
      {"[\\q{ab|abc}x]+", "v", "abcx", "=abcx"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char *found = match_every_way(cases[i][0], cases[i][1], cases[i][2]);
    if (strcmp(found, cases[i][3]) != 0) fail_msg("/%s/ gave %s", cases[i][0], found);
    free(found);
  }
}

static void names_what_is_wrong(void **state) {
  static const char *const cases[][3] = {
      {"(a", "", "Unterminated group"},
      {"a)", "", "Unmatched ')'"},
      {"+", "", "Nothing to repeat"},
      {"[b-a]", "", "Range out of order in character class"},
      {"\\p{letter}", "u", "Invalid property name"},
      {"(?<a>.)(?<a>.)", "", "Duplicate capture group name"},
      {"\\2(a)", "u", "Invalid escape"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_string_equal(regexp_check(chars_of_ascii(cases[i][0]), flags_of(cases[i][1])),
                        cases[i][2]);
  char deep[2 * REGEXP_NESTING_MAX] = {0};
  memset(deep, '(', sizeof deep - 1);
  assert_string_equal(regexp_check(chars_of_ascii(deep), 0), "Too deeply nested");
}

#define PICK(...)                                                                                  \
  ((const char *[]){__VA_ARGS__})[rand() % COUNT_OF(((const char *[]){__VA_ARGS__}))]

static void add_random_pattern(Text *text, int depth) {
  for (int terms = 1 + rand() % 3; terms--;) {
    if (rand() % 6 == 0) text_add(text, PICK("^", "$", "\\b", "\\B", "|", "|"));
    const char *group =
        depth && rand() % 3 == 0 ? PICK("(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!") : NULL;
    text_add(text,
             group ? group
                   : PICK("a", "b", "ab", "c", ".", "\\w", "\\W", "[^a]", "[ac]", "\\1", "😀", "é"));
    if (group) {
      add_random_pattern(text, depth - 1);
      text_add(text, ")");
    }
    if (!group || strlen(group) == 1 || group[2] == ':')
      text_add(text, PICK("", "", "", "*", "+", "?", "*?", "+?", "{2}", "{1,5}", "{5}"));
  }
}

static void machine_code_agrees_with_the_interpreter(void **state) {
  srand(1);
  for (int round = 0; round < 3000; round++) {
    Text pattern = {0}, subject = {0};
    add_random_pattern(&pattern, 1);
    text_add(&pattern, "()");
    bool latin1 = rand() % 2;
    for (int length = rand() % 24; length--;)
      text_add(&subject, PICK("a", "a", "b", "c", " ", "\n", "É", latin1 ? "A" : "😀"));
    free(match_every_way(pattern.chars, PICK("", "i", "u", "m", "isv"), text_string(&subject)));
    text_free(&pattern);
    text_free(&subject);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_the_known_captures),
      cmocka_unit_test(names_what_is_wrong),
      cmocka_unit_test(machine_code_agrees_with_the_interpreter),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
