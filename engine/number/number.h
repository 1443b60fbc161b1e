// JavaScript's arithmetic on plain doubles, and numbers to and from text. The interpreter, the
// constant folder and generated code all call these, so they cannot disagree.
#pragma once

#include "base/chars.h"

#include <math.h>

#define NUMBER_MAX_SAFE_INTEGER 9007199254740991.0

// Conversions

int32_t number_wrap_large_to_int32(double x);

static inline int32_t number_to_int32(double x) {
  return LIKELY(fabs(x) < 0x1p63) ? (int32_t)(int64_t)x : number_wrap_large_to_int32(x);
}
static inline uint32_t number_to_uint32(double x) { return (uint32_t)number_to_int32(x); }

// ToIntegerOrInfinity: never NaN or -0.
static inline double number_to_integer(double x) { return isnan(x) ? 0 : trunc(x) + 0.0; }

static inline uint8_t number_to_uint8_clamped(double x) {
  return x > 0 ? x < 255 ? (uint8_t)lrint(x) : 255 : 0;
}

static inline bool number_is_minus_zero(double x) { return x == 0 && signbit(x); }
static inline bool number_is_integer(double x) { return isfinite(x) && trunc(x) == x; }
// False for -0.
static inline bool number_is_int32(double x) {
  return x >= INT32_MIN && x <= INT32_MAX && (int32_t)x == x && !number_is_minus_zero(x);
}

// The double nearest to a wide integer, least significant limb first, times 2^exponent.
double number_from_limbs(const uint64_t *limbs, int count, int exponent);

uint16_t number_to_float16(double x);
double number_from_float16(uint16_t bits);

// Operators and Math. Those that the C library gets right are listed in math.def.

double number_modulo(double dividend, double divisor);
double number_power(double base, double exponent);
double number_min(double a, double b);
double number_max(double a, double b);
double number_round(double x);
double number_sign(double x);
double number_cbrt(double x);
double number_fround(double x);
double number_f16round(double x);
double number_hypot(const double *terms, size_t count);
double number_random(void);

static inline int32_t number_clz32(uint32_t x) { return x ? __builtin_clz(x) : 32; }
static inline int32_t number_imul(int32_t a, int32_t b) {
  return (int32_t)((uint32_t)a * (uint32_t)b);
}

// Printing. Each writes ASCII with a terminator and returns the length.

#define NUMBER_CHARS_MAX 32
size_t number_to_chars(double x, char buffer[NUMBER_CHARS_MAX]);
size_t number_int32_to_chars(int32_t x, char buffer[NUMBER_CHARS_MAX]);

// As Number.prototype's methods, which check the range of the second argument first.
#define NUMBER_FORMATTED_MAX 2200
size_t number_to_radix(double x, int radix, char buffer[NUMBER_FORMATTED_MAX]);
size_t number_to_fixed(double x, int fraction_digits, char buffer[NUMBER_FORMATTED_MAX]);
size_t number_to_precision(double x, int precision, char buffer[NUMBER_FORMATTED_MAX]);
// With -1 digits, as many as it takes.
size_t number_to_exponential(double x, int fraction_digits, char buffer[NUMBER_FORMATTED_MAX]);

// Parsing. All results are correctly rounded, save in radixes other than 10 and powers of two.

// StringToNumber.
double number_from_chars(Chars chars);
// A numeric literal that the lexer has checked: any prefix, separators, legacy octal.
double number_from_literal(Chars literal);
// The global functions. A radix of 0 means 10, or 16 after "0x".
double number_parse_float(Chars chars);
double number_parse_int(Chars chars, int32_t radix);

// digits / 10^fraction_digits, where neither has more than this many digits.
#define NUMBER_EXACT_DIGITS 15
double number_from_short_decimal(uint64_t digits, uint32_t fraction_digits);

// The radix that a leading "0x", "0o" or "0b" announces, or 0.
uint32_t number_prefix_radix(Chars chars);
// 36 for a unit that is no digit in any radix.
static inline uint32_t number_digit_value(uint32_t unit) {
  if (unit - '0' < 10) return unit - '0';
  return (unit | 0x20) - 'a' < 26 ? (unit | 0x20) - 'a' + 10 : 36;
}

// WhiteSpace or LineTerminator: what conversions skip, `trim` removes and \s matches.
bool number_is_space(uint32_t unit);
Chars number_trim_start(Chars chars);
Chars number_trim_end(Chars chars);
