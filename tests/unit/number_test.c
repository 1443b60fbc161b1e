// The shortcuts in number/ against the C library, on seeded random doubles.
#include "unit/unit.h"

#include "base/map.h"
#include "number/number.h"

enum { ROUNDS = 100000 };

// Any bits at all, or a value of everyday size with few digits.
static double sample(uint64_t seed) {
  uint64_t bits = hash_word(seed);
  double any;
  memcpy(&any, &bits, sizeof any);
  return seed % 3 == 0 ? any
                       : (double)((int64_t)bits >> (8 + bits % 54)) / pow(10, (double)(bits % 7));
}

static void assert_same(double actual, double expected) {
  if (isnan(expected))
    assert_true(isnan(actual));
  else
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void modulo_agrees_with_fmod(void **state) {
  for (uint64_t i = 0; i < ROUNDS; i++) {
    double a = sample(i), b = sample(i * 7 + ROUNDS);
    assert_same(number_modulo(a, b), fmod(a, b));
    assert_same(number_modulo(b * (double)i, b), fmod(b * (double)i, b));
  }
  assert_same(number_modulo(-1, INFINITY), -1);
}

static void printed_numbers_read_back(void **state) {
  for (uint64_t i = 0; i < ROUNDS; i++) {
    char text[NUMBER_CHARS_MAX];
    double x = sample(i);
    size_t length = number_to_chars(x, text);
    assert_int_equal(length, strlen(text));
    assert_same(strtod(text, NULL), x);
    assert_same(number_from_chars(chars_of_ascii(text)), x);
  }
}

static void the_point_and_exponent_are_placed_as_the_standard_says(void **state) {
  static const char *const texts[] = {"0.1",
                                      "-12.5",
                                      "0.000001",
                                      "1e-7",
                                      "1.5e-7",
                                      "5e-324",
                                      "100000000000000000000",
                                      "123456789012345680000",
                                      "1e+21",
                                      "-1.7976931348623157e+308",
                                      "-Infinity",
                                      "NaN"};
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    char text[NUMBER_CHARS_MAX];
    number_to_chars(strtod(texts[i], NULL), text);
    assert_string_equal(text, texts[i]);
  }
}

static void every_float16_survives_a_round_trip(void **state) {
  for (uint32_t bits = 0; bits <= 0xFFFF; bits++)
    if (!isnan(number_from_float16(bits)))
      assert_int_equal(number_to_float16(number_from_float16(bits)), bits);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(modulo_agrees_with_fmod),
      cmocka_unit_test(printed_numbers_read_back),
      cmocka_unit_test(the_point_and_exponent_are_placed_as_the_standard_says),
      cmocka_unit_test(every_float16_survives_a_round_trip),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
