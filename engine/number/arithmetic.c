// The operators and Math functions where JavaScript differs from the C library.
#include "number/number.h"

#include <sys/random.h>

int32_t number_wrap_large_to_int32(double x) {
  return isfinite(x) ? (int32_t)(int64_t)fmod(x, 0x1p32) : 0;
}

double number_from_limbs(const uint64_t *limbs, int count, int exponent) {
  while (count && !limbs[count - 1]) count--;
  if (count < 2) return count ? ldexp((double)limbs[0], exponent) : 0;
  __uint128_t leading = (__uint128_t)limbs[count - 1] << 64 | limbs[count - 2];
  for (int i = 0; i < count - 2; i++) leading |= limbs[i] != 0; // only to break a tie
  return ldexp((double)leading, exponent + 64 * (count - 2));
}

uint16_t number_to_float16(double x) {
  uint16_t sign = signbit(x) ? 0x8000 : 0;
  double magnitude = fabs(x);
  if (isnan(x)) return 0x7E00;
  if (magnitude >= 65520) return sign | 0x7C00;
  int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
  // The significand's leading one, and a carry out of rounding, add to the exponent field.
  return sign | (uint16_t)(((exponent + 14) << 10) + lrint(ldexp(magnitude, 10 - exponent)));
}

double number_from_float16(uint16_t bits) {
  int exponent = bits >> 10 & 0x1F, fraction = bits & 0x3FF;
  if (exponent == 0x1F && fraction) return NAN;
  double magnitude = exponent == 0x1F ? INFINITY
                     : exponent       ? ldexp(fraction + 0x400, exponent - 25)
                                      : ldexp(fraction, -24);
  return bits & 0x8000 ? -magnitude : magnitude;
}

double number_modulo(double dividend, double divisor) {
  // fmod takes a step for each bit of the quotient. While that is an exact integer, it is right or
  // one too large, and the fused remainder is exact.
  double magnitude = fabs(dividend), step = fabs(divisor), quotient = magnitude / step;
  if (quotient < 0x1p52 && step < INFINITY) {
    double rest = fma(-(double)(int64_t)quotient, step, magnitude);
    return copysign(rest < 0 ? rest + step : rest, dividend);
  }
  double remainder = fmod(dividend, divisor);
  return isnan(remainder) ? NAN : remainder;
}

double number_power(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (isnan(exponent) || (fabs(base) == 1 && isinf(exponent))) return NAN;
  return pow(base, exponent);
}

double number_min(double a, double b) {
  if (isnan(a) || isnan(b)) return NAN;
  return a < b || (a == b && signbit(a)) ? a : b;
}

double number_max(double a, double b) {
  if (isnan(a) || isnan(b)) return NAN;
  return a > b || (a == b && !signbit(a)) ? a : b;
}

double number_round(double x) {
  double above = ceil(x);
  return above - 0.5 > x ? above - 1 : above;
}

double number_sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
// The C library's cbrt misses perfect cubes by a unit in the last place.
double number_cbrt(double x) { return (double)cbrtl(x); }
double number_fround(double x) { return (float)x; }
double number_f16round(double x) { return number_from_float16(number_to_float16(x)); }

double number_hypot(const double *terms, size_t count) {
  long double sum = 0; // its range holds the square of any double
  for (size_t i = 0; i < count; i++) {
    if (isinf(terms[i])) return INFINITY;
    sum += (long double)terms[i] * terms[i];
  }
  return (double)sqrtl(sum);
}

// Vigna's xorshift128+.
double number_random(void) {
  static uint64_t state[2];
  while (UNLIKELY(!(state[0] | state[1]))) CHECK(getentropy(state, sizeof state) == 0);
  uint64_t mixed = state[0] ^ state[0] << 23, other = state[1];
  state[0] = other;
  state[1] = mixed ^ other ^ mixed >> 17 ^ other >> 26;
  return (double)(int64_t)((state[1] + other) >> 11) * 0x1p-53;
}
