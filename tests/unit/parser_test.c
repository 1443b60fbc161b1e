// The parser's errors, its limits, and what scope analysis concludes.
#include "unit/unit.h"

#include "syntax/parser.h"

static Program *program;
static ParseError error;

static FunctionNode *parse_as(ParseGoal goal, const char *source) {
  if (program) program_free(program);
  program = parser_parse(chars_of_ascii(source), &(ParseOptions){.goal = goal}, &error);
  return program ? program->root : NULL;
}

// The body of the first function that the script declares.
static FunctionBody *first_body(const char *source) {
  const Node *declaration = parse_as(PARSE_SCRIPT, source)->body->scope->functions.items[0];
  return parser_load_body(declaration->declared_function.function);
}

static const Variable *variable(const FunctionBody *body, const char *name) {
  return scope_find(body->scope, name_intern(&program->names, chars_of_ascii(name)));
}

static const Node *returned(const FunctionBody *body) {
  return body->statements.items[body->statements.count - 1]->operand;
}

static void errors_name_the_offending_text(UNUSED void **state) {
  static const char *const cases[][3] = {
      {"let a; var a;", "Identifier 'a' has already been declared", "a"},
      {"f(1 2)", "missing ) after argument list", "1"},
      {"x = {a = 1}", "Invalid shorthand property initializer", "="},
      {"a + b => c", "Malformed arrow function parameter list", "+"},
      {"f() { }", "Unexpected token '{'", "{"},
      {"'use strict'; 010", "Octal literals are not allowed in strict mode.", "010"},
      {"function f() { this.#x }", "Private field '#x' must be declared in an enclosing class",
       "#x"},
      {"function f() { await g() }",
       "await is only valid in async functions and the top level bodies of modules", "await"},
      {"x = /(/", "Invalid regular expression: /(/: Unterminated group", "/(/"},
      {"import x from 'y'", "Cannot use import statement outside a module", "import"},
      {"a ?? b || c", "Unexpected token '||'", "||"},
      {"function f() { if (x) {", "Unexpected end of input", ""},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_null(parse_as(PARSE_SCRIPT, cases[i][0]));
    assert_string_equal(error.message, cases[i][1]);
    assert_int_equal(error.end - error.start, strlen(cases[i][2]));
    assert_memory_equal(cases[i][0] + error.start, cases[i][2], error.end - error.start);
  }
}

static bool parses_repeated(const char *before, const char *after, int count) {
  Text text = {0};
  for (int i = 0; i < count; i++) text_add(&text, before);
  text_add(&text, "x");
  for (int i = 0; i < count; i++) text_add(&text, after);
  bool parses = parse_as(PARSE_SCRIPT, text.chars);
  assert_true(parses || error.is_too_deep);
  text_free(&text);
  return parses;
}

static void deep_source_is_refused(UNUSED void **state) {
  static const char *const nestings[][2] = {
      {"(", ")"},
      {"[", "]"},
      {"{", "}"},
      {"!", ""},
      {"x=>", ""},
      {"new ", ""},
      {"x**", ""},
      {"`${", "}`"},
      {"", "+x"},
      {"", ".x()"},
      {"x?x:", ""},
      {"if(x);else ", ""},
      {"function f(){", "}"},
      {"(x=", ")=>x"},
  };
  for (size_t i = 0; i < COUNT_OF(nestings); i++) {
    assert_true(parses_repeated(nestings[i][0], nestings[i][1], 300));
    assert_false(parses_repeated(nestings[i][0], nestings[i][1], 100000));
  }
  assert_true(parses_repeated("", "+x", 15000));
}

static void variables_are_numbered_as_in_v8(UNUSED void **state) {
  const FunctionBody *body = first_body("function f() { var x = 0; for (var p in x); }");
  assert_int_equal(variable(body, "x")->index, 0);
  assert_int_equal(body->statements.items[1]->each.temporary->index, 1);
  assert_int_equal(variable(body, "p")->index, 2);
  assert_int_equal(body->register_count, 3);

  body = first_body("function f(a, b, c) { return function () { a = c; }; }");
  assert_int_equal(variable(body, "c")->index, CONTEXT_FIRST_SLOT);
  assert_int_equal(variable(body, "a")->index, CONTEXT_FIRST_SLOT + 1);
  assert_int_equal(variable(body, "b")->location, LOCATION_PARAMETER);
  assert_true(variable(body, "a")->is_assigned);
  assert_false(variable(body, "c")->is_assigned);
}

static bool inner_function_checks(const char *source) {
  const FunctionBody *body = first_body(source);
  FunctionNode *inner = body->scope->functions.count
                            ? body->scope->functions.items[0]->declared_function.function
                            : returned(body)->function;
  return returned(parser_load_body(inner))->flags & NODE_NEEDS_HOLE_CHECK;
}

static void dead_zones_are_checked_only_where_they_can_be_reached(UNUSED void **state) {
  assert_false(returned(first_body("function f() { let x = 1; return x }"))->flags &
               NODE_NEEDS_HOLE_CHECK);
  assert_true(variable(first_body("function f() { x; let x }"), "x")->starts_as_hole);
  assert_false(inner_function_checks("function f() { let x = 1; return () => x }"));
  assert_true(inner_function_checks("function f() { let x = 1; function g() { return x } }"));
}

static void arguments_alias_only_where_it_can_be_seen(UNUSED void **state) {
  assert_false(first_body("function f(a) { return a + arguments[1] }")->has_mapped_arguments);
  assert_false(first_body("function f(a) { g(arguments) }")->has_mapped_arguments);
  assert_true(first_body("function f(a) { g(arguments); return a }")->has_mapped_arguments);
  assert_true(first_body("function f(a) { arguments[0]++; return a }")->has_mapped_arguments);
  assert_true(first_body("function f(a) { () => a++; arguments[0] }")->has_mapped_arguments);
}

static void functions_are_described_before_they_are_loaded(UNUSED void **state) {
  const char *source = "A.prototype.b = function (x, y = 1) { this.x = x; this.y = y; }";
  const FunctionNode *function =
      returned(parse_as(PARSE_SCRIPT, source)->body)->assign.value->function;
  assert_null(function->body);
  assert_true(name_is(function->inferred_name, "A.b"));
  assert_int_equal(function->position, strchr(source, '(') - source);
  assert_int_equal(function->end, strlen(source));
  assert_int_equal(function->length, 1);
  assert_int_equal(function->this_assignment_count, 2);
}

static void an_exported_import_is_an_indirect_export(UNUSED void **state) {
  assert_true(
      parse_as(PARSE_MODULE, "export { a as b }; import { c as a } from 'm'; await 0")->is_async);
  assert_int_equal(program->exports.items[0].kind, EXPORT_INDIRECT);
  assert_true(name_is(program->exports.items[0].import_name, "c"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(errors_name_the_offending_text),
      cmocka_unit_test(deep_source_is_refused),
      cmocka_unit_test(variables_are_numbered_as_in_v8),
      cmocka_unit_test(dead_zones_are_checked_only_where_they_can_be_reached),
      cmocka_unit_test(arguments_alias_only_where_it_can_be_seen),
      cmocka_unit_test(functions_are_described_before_they_are_loaded),
      cmocka_unit_test(an_exported_import_is_an_indirect_export),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
