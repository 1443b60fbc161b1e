// The Math namespace.
#include "builtins/install.h"
#include "runtime/builtin.h"
#include "runtime/iterator.h"

#include <gmp.h>

#define MATH_UNARY(name, Name, function)                                                           \
  BUILTIN(math_##name) { return value_from_number(function(TRY_NUMBER(ARG(0)))); }
#include "number/math.def"

BUILTIN(math_atan2) {
  double y = TRY_NUMBER(ARG(0));
  return value_from_number(atan2(y, TRY_NUMBER(ARG(1))));
}

BUILTIN(math_pow) {
  double base = TRY_NUMBER(ARG(0));
  return value_from_number(number_power(base, TRY_NUMBER(ARG(1))));
}

BUILTIN(math_imul) {
  int32_t left = TRY_INT32(ARG(0));
  return value_from_int32(number_imul(left, TRY_INT32(ARG(1))));
}

BUILTIN(math_clz32) { return value_from_int32(number_clz32((uint32_t)TRY_INT32(ARG(0)))); }
BUILTIN(math_random) { return value_from_double(number_random()); }

BUILTIN(math_min) {
  double least = INFINITY;
  for (uint32_t i = 0; i < argc; i++) least = number_min(least, TRY_NUMBER(argv[i]));
  return value_from_number(least);
}

BUILTIN(math_max) {
  double greatest = -INFINITY;
  for (uint32_t i = 0; i < argc; i++) greatest = number_max(greatest, TRY_NUMBER(argv[i]));
  return value_from_number(greatest);
}

BUILTIN(math_hypot) {
  double few[4], *terms = argc <= COUNT_OF(few) ? few : scratch_new(argc * sizeof *terms);
  for (uint32_t i = 0; i < argc; i++) terms[i] = TRY_NUMBER(argv[i]);
  return value_from_number(number_hypot(terms, argc));
}

// Every finite double is a whole multiple of 2^-1074, so wide integers add them exactly.
#define SMALLEST_EXPONENT (-1074)
#define SUM_LIMBS 35

typedef struct {
  mp_limb_t totals[2][SUM_LIMBS]; // of the positive terms and of the negative ones
  double not_finite;              // the sum of infinities and NaNs
  bool has_other_than_minus_zero;
} ExactSum;

static Value add_exactly(Value value, void *data) {
  ExactSum *sum = data;
  if (!is_number(value)) return throw_type_error("%s is not a number", describe(value));
  double term = as_number(value);
  sum->has_other_than_minus_zero |= !number_is_minus_zero(term);
  if (!isfinite(term)) sum->not_finite += term;
  if (!isfinite(term) || term == 0) return VALUE_UNDEFINED;
  int exponent = MAX(ilogb(term) - 52, SMALLEST_EXPONENT), bit = exponent - SMALLEST_EXPONENT;
  __uint128_t shifted = (__uint128_t)(uint64_t)ldexp(fabs(term), -exponent) << bit % 64;
  mp_limb_t *total = sum->totals[term < 0] + bit / 64;
  mpn_add(total, total, SUM_LIMBS - bit / 64,
          (mp_limb_t[]){(mp_limb_t)shifted, (mp_limb_t)(shifted >> 64)}, 2);
  return VALUE_UNDEFINED;
}

BUILTIN(math_sum_precise) {
  ExactSum sum = {0};
  TRY(iterate(ARG(0), add_exactly, &sum));
  if (sum.not_finite != 0) return value_from_number(sum.not_finite);
  if (!sum.has_other_than_minus_zero) return value_from_double(-0.0);
  bool negative = mpn_cmp(sum.totals[0], sum.totals[1], SUM_LIMBS) < 0;
  mp_limb_t *total = sum.totals[negative];
  mpn_sub_n(total, total, sum.totals[!negative], SUM_LIMBS);
  double magnitude = number_from_limbs(total, SUM_LIMBS, SMALLEST_EXPONENT);
  return value_from_number(negative ? -magnitude : magnitude);
}

static const Member math_members[] = {
#define MATH_UNARY(name, Name, function) METHOD(#name, math_##name, 1),
#include "number/math.def"
    METHOD("atan2", math_atan2, 2),
    METHOD("clz32", math_clz32, 1),
    METHOD("hypot", math_hypot, 2),
    METHOD("imul", math_imul, 2),
    METHOD("max", math_max, 2),
    METHOD("min", math_min, 2),
    METHOD("pow", math_pow, 2),
    METHOD("random", math_random, 0),
    METHOD("sumPrecise", math_sum_precise, 1),
    CONSTANT("E", M_E),
    CONSTANT("LN10", M_LN10),
    CONSTANT("LN2", M_LN2),
    CONSTANT("LOG10E", M_LOG10E),
    CONSTANT("LOG2E", M_LOG2E),
    CONSTANT("PI", M_PI),
    CONSTANT("SQRT1_2", M_SQRT1_2),
    CONSTANT("SQRT2", M_SQRT2),
    TAG("Math"),
    {0},
};

void math_install(void) { builtin_add_namespace("Math", math_members); }
