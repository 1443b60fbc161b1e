// Bytecode listings against golden files: our own, and V8's where ../shared has them.
// After a deliberate change, `turboscope bytecode --golden FILE` prints the new expectations.
#include "unit/unit.h"

#include "base/text.h"
#include "turboscope/listing.h"

#include <glob.h>
#include <unistd.h>

#define V8_GOLDENS "../shared/v8-2016/goldens/"

static char *print_golden(const char *text, bool should_succeed) {
  char *output;
  bool succeeded = turboscope_print_golden("test.golden", text, strlen(text), &output);
  if (succeeded != should_succeed) fail_msg("%s", output);
  return output;
}

// Only the header and the snippets are left, so that nothing can be copied from the input.
static char *without_listings(const char *golden) {
  Text text = {0};
  for (const char *listing; (listing = strstr(golden, "\nframe size: "));) {
    text_append(&text, golden, listing + 1 - golden);
    golden = strstr(listing, "\n\n");
  }
  return text_take(&text);
}

// V8 5.5 gave shallow array literals the flags 9, where the seeds have 1.
static void use_seed_flags(char *golden) {
  for (char *line = golden; (line = strstr(line, "B(CreateArrayLiteral)"));) {
    line = strchr(line, '\n');
    if (memcmp(line - 6, "U8(9),", 6) == 0) line[-3] = '1';
  }
}

static void check_files(const char *pattern) {
  glob_t found;
  assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    Text expected = {0};
    assert_true(text_read_file(&expected, found.gl_pathv[i]));
    use_seed_flags(expected.chars);
    char *input = without_listings(expected.chars), *actual = print_golden(input, true);
    if (strcmp(actual, expected.chars) != 0) fail_msg("%s differs", found.gl_pathv[i]);
    free(input), free(actual), text_free(&expected);
  }
  globfree(&found);
}

static void own_goldens_are_reproduced(UNUSED void **state) {
  check_files("tests/goldens/*.golden");
}

static void seeds_are_reproduced(UNUSED void **state) {
  if (access(V8_GOLDENS, F_OK) != 0) skip();
  check_files(V8_GOLDENS "seed/*.golden");
}

// The others have constructs for which this engine departs from 2016.
static void later_v8_goldens_are_reproduced(UNUSED void **state) {
  if (access(V8_GOLDENS, F_OK) != 0) skip();
  check_files(V8_GOLDENS
              "v5.5/{ArrayLiterals*,AssignmentsInBinaryExpression,BasicBlockToBoolean,CallGlobal,"
              "CallNew,Conditional,ContextParameters,DeadCodeRemoval,Delete,DoDebugger,"
              "FunctionLiterals,GlobalCo*,*Constants,JumpsRequiring*,LoadGlobal,LogicalExpressions,"
              "ObjectLiteralsWide,Parameters,Primitive*,Property*,RegExpLiteralsWide,"
              "RemoveRedundantLdar,StoreGlobal,Throw,Typeof}.golden");
}

static void line_endings_and_byte_order_mark_change_nothing(UNUSED void **state) {
  char *clean = print_golden("---\nwrap: yes\n\n---\nsnippet: \"\n  return 1;\n\"\n", true);
  char *saved = print_golden(
      "\xEF\xBB\xBF---\r\nwrap: yes\r\n\r\n---\r\nsnippet: \"\r\n  return 1;\r\n\"", true);
  assert_string_equal(saved, clean);
  free(clean), free(saved);
}

static void bad_golden_files_name_the_line_and_the_cause(UNUSED void **state) {
  static const char *const cases[][2] = {
      {"var a;\n", "test.golden:1: no golden file: it has no line ---"},
      {"---\nwrap: perhaps\n", "test.golden:2: unknown option: wrap: perhaps"},
      {"---\n---\nsnippet: \"\n  1;\n", "test.golden:4: the snippet has no closing \""},
      {"---\n---\nsnippet: \"\n  1;\n  a b\n\"\n",
       "test.golden:5:3: SyntaxError: Unexpected identifier 'b'"},
      {"---\nwrap: no\ntest function name: g\n---\nsnippet: \"\n  1;\n\"\n",
       "test.golden:7: the snippet has no function named g"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char *message = print_golden(cases[i][0], false);
    assert_string_equal(message, cases[i][1]);
    free(message);
  }
}

static void a_listing_can_be_of_one_function(UNUSED void **state) {
  const char *source = "function outer() {\n  function twice(n) { return n * 2; }\n}";
  char *output;
  assert_true(
      turboscope_list_bytecode("a.js", source, strlen(source), LISTING_SCRIPT, "twice", &output));
  assert_string_equal(output, "function twice at a.js:2\n"
                              "parameters: 1, registers: 0, bytes: 7, feedback words: 3\n"
                              "     35 E>     0  StackCheck\n"
                              "     41 S>     1  LdaSmi 2\n"
                              "               3  Mul a0, #2\n"
                              "     55 S>     6  Return\n");
  free(output);
  assert_false(
      turboscope_list_bytecode("a.js", source, strlen(source), LISTING_SCRIPT, "none", &output));
  assert_string_equal(output, "a.js has no function named none");
  free(output);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(own_goldens_are_reproduced),
      cmocka_unit_test(seeds_are_reproduced),
      cmocka_unit_test(later_v8_goldens_are_reproduced),
      cmocka_unit_test(line_endings_and_byte_order_mark_change_nothing),
      cmocka_unit_test(bad_golden_files_name_the_line_and_the_cause),
      cmocka_unit_test(a_listing_can_be_of_one_function),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
