// The optimizer's types: every result that arithmetic can give is in the type that it is given.
#include "unit.h"

#include "number/number.h"
#include "passes/typing/number_types.h"
#include "runtime/operators.h"

enum { ROUNDS = 20000 };

static double random_number(void) {
  static const double edges[] = {0,      1,      2,      3,   31,     32,    255,      0x1p30,
                                 0x1p31, 0x1p32, 0x1p53, 0.5, 1e-320, 1e308, INFINITY, NAN};
  double magnitude = edges[random() % COUNT_OF(edges)];
  if (random() % 2) magnitude += (double)(random() % 5 - 2);
  return random() % 2 ? magnitude : -magnitude;
}

static Type random_type_with(double number) {
  Type type = type_of_number(number);
  for (long i = random() % 3; i > 0; i--) type = type_union(type, type_of_number(random_number()));
  return type;
}

static void expect_within(Type inner, Type outer, Opcode opcode, double a, double b) {
  if (!type_within(inner, outer)) fail_msg("%s of %.17g and %.17g", operators[opcode].name, a, b);
}

static Type type_of_result(Opcode opcode, double a, double b) {
  switch (opcode) {
  case OP_NumberEqual: return type_of_test(a != b, a == b);
  case OP_NumberLessThan: return type_of_test(!(a < b), a < b);
  case OP_NumberLessThanOrEqual: return type_of_test(!(a <= b), a <= b);
  case OP_NumberImul: return type_of_number(number_imul(number_to_int32(a), number_to_int32(b)));
  case OP_NumberClz32: return type_of_number(number_clz32(number_to_uint32(a)));
  case OP_NumberMin: return type_of_number(number_min(a, b));
  case OP_NumberMax: return type_of_number(number_max(a, b));
  default: return type_of_number(number_operate(a, b, OPERATOR_ADD + (opcode - OP_NumberAdd)));
  }
}

static void operations_are_sound_and_monotonic(UNUSED void **state) {
  srandom(1);
  for (int round = 0; round < ROUNDS; round++) {
    double a = random_number(), b = random_number();
    Type left = random_type_with(a), right = random_type_with(b);
    Type wider = type_union(left, random_type_with(a));
    for (Opcode opcode = OP_NumberAdd; opcode <= OP_NumberMax; opcode++) {
      Type type = type_of_number_operation(opcode, left, right);
      expect_within(type_of_result(opcode, a, b), type, opcode, a, b);
      expect_within(type, type_of_number_operation(opcode, wider, right), opcode, a, b);
    }
  }
}

static void functions_are_sound(UNUSED void **state) {
  srandom(2);
  for (int round = 0; round < ROUNDS; round++) {
    double x = random_number();
    Type type = random_type_with(x);
#define MATH_UNARY(name, Name, function)                                                           \
  expect_within(type_of_number(function(x)), type_of_math(MATH_##Name, type), OP_NumberMath,       \
                MATH_##Name, x);
#include "number/math.def"
    bool truth = x != 0 && !isnan(x);
    expect_within(type_of_test(!truth, truth), type_to_boolean(type), OP_ToBoolean, x, x);
  }
}

static void types_read_back_as_printed(UNUSED void **state) {
  srandom(3);
  for (int round = 0; round < ROUNDS; round++) {
    Type type = type_with(random_type_with(random_number()), random() & TYPE_ANY), parsed;
    Text text = {0};
    type_print(&text, type);
    const char *cursor = text_string(&text);
    assert_true(type_parse(&cursor, &parsed) && !*cursor);
    assert_true(type_equal(parsed, type));
    text_free(&text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(operations_are_sound_and_monotonic),
      cmocka_unit_test(functions_are_sound),
      cmocka_unit_test(types_read_back_as_printed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
