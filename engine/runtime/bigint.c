// BigInts, on GMP. A cell holds the limbs; GMP reads them in place and leaves its result in one
// reused variable. GMP aborts when memory runs out, so each result's size is checked beforehand.
#include "runtime/bigint.h"

#include "base/map.h"
#include "runtime/convert.h"

#include <gmp.h>

#define BIGINT_MAX_BITS (1ULL << 30)

struct BigInt {
  Cell cell;
  int32_t signed_size; // as in GMP: the count of limbs, negated for a negative number
  mp_limb_t limbs[];
};

#define VIEW(bigint)                                                                               \
  ((mpz_srcptr)(mpz_t)MPZ_ROINIT_N((mp_limb_t *)(bigint)->limbs, (bigint)->signed_size))

static mpz_t result = MPZ_ROINIT_N((mp_limb_t[1]){0}, 0);

ALWAYS_INLINE BigInt *allocate(int32_t signed_size) {
  BigInt *bigint = heap_allocate(sizeof *bigint + (size_t)abs(signed_size) * sizeof(mp_limb_t),
                                 (Cell){shape_id(vm.bigint_shape), .kind = CELL_BIGINT});
  bigint->signed_size = signed_size;
  return bigint;
}

static Value throw_too_big(void) { return throw_range_error("Maximum BigInt size exceeded"); }

static BigInt *copy_result(void) {
  BigInt *bigint = allocate((int32_t)mpz_size(result) * mpz_sgn(result));
  memcpy(bigint->limbs, mpz_limbs_read(result), mpz_size(result) * sizeof(mp_limb_t));
  return bigint;
}

static Value checked_result(void) {
  return mpz_size(result) > BIGINT_MAX_BITS / GMP_LIMB_BITS ? throw_too_big()
                                                            : value_of(copy_result());
}

static inline BigInt *from_int128(__int128 number) {
  __uint128_t magnitude = number < 0 ? -(__uint128_t)number : (__uint128_t)number;
  int32_t size = magnitude >> 64 ? 2 : magnitude != 0;
  BigInt *bigint = allocate(number < 0 ? -size : size);
  if (size > 0) bigint->limbs[0] = (mp_limb_t)magnitude;
  if (size > 1) bigint->limbs[1] = (mp_limb_t)(magnitude >> 64);
  return bigint;
}

BigInt *bigint_from_int64(int64_t number) { return from_int128(number); }
BigInt *bigint_from_uint64(uint64_t number) { return from_int128(number); }

BigInt *bigint_from_double(double number) {
  if (fabs(number) < 0x1p63) return from_int128((int64_t)number);
  mpz_set_d(result, number);
  return copy_result();
}

bool bigint_is_zero(const BigInt *bigint) { return !bigint->signed_size; }

uint64_t bigint_low_bits(const BigInt *bigint) {
  return !bigint->signed_size ? 0 : bigint->signed_size < 0 ? -bigint->limbs[0] : bigint->limbs[0];
}

uint32_t bigint_hash(const BigInt *bigint) {
  return (uint32_t)hash_bytes(bigint->limbs, mpz_size(VIEW(bigint)) * sizeof(mp_limb_t)) +
         (uint32_t)bigint->signed_size;
}

int bigint_compare(const BigInt *left, const BigInt *right) {
  return mpz_cmp(VIEW(left), VIEW(right));
}
int bigint_compare_double(const BigInt *left, double right) { return mpz_cmp_d(VIEW(left), right); }

static uint64_t bit_length(const BigInt *bigint) {
  return bigint->signed_size ? mpz_sizeinbase(VIEW(bigint), 2) : 0;
}

// GMP's own conversion truncates.
double bigint_to_double(const BigInt *bigint) {
  return copysign(number_from_limbs(bigint->limbs, abs(bigint->signed_size), 0),
                  bigint->signed_size);
}

// Arithmetic

// Most BigInts fit in 127 bits, where the processor beats a call to GMP.
ALWAYS_INLINE bool read_small(const BigInt *bigint, __int128 *number) {
  int size = abs(bigint->signed_size);
  if (size > 2 || (size == 2 && bigint->limbs[1] >> 62)) return false;
  *number = size == 2 ? (__int128)bigint->limbs[1] << 64 | bigint->limbs[0]
            : size    ? bigint->limbs[0]
                      : 0;
  if (bigint->signed_size < 0) *number = -*number;
  return true;
}

static bool operate_small(__int128 a, __int128 b, BinaryOperator operator, __int128 * number) {
  switch (operator) {
  case OPERATOR_ADD: *number = a + b; return true;
  case OPERATOR_SUBTRACT: *number = a - b; return true;
  case OPERATOR_MULTIPLY: return !__builtin_mul_overflow(a, b, number);
  case OPERATOR_DIVIDE: return b && (*number = a / b, true);
  case OPERATOR_MODULO: return b && (*number = a % b, true);
  case OPERATOR_OR: *number = a | b; return true;
  case OPERATOR_XOR: *number = a ^ b; return true;
  case OPERATOR_AND: *number = a & b; return true;
  case OPERATOR_SHIFT_LEFT:
    return b >= 0 && b < 127 && !__builtin_mul_overflow(a, (__int128)1 << b, number);
  case OPERATOR_SHIFT_RIGHT: return b >= 0 && b < 127 && (*number = a >> b, true);
  default: return false;
  }
}

// A magnitude, or one more than any useful count of bits.
static uint64_t clamp_count(const BigInt *count) {
  return mpz_cmpabs_ui(VIEW(count), BIGINT_MAX_BITS) > 0 ? BIGINT_MAX_BITS + 1
                                                         : mpz_get_ui(VIEW(count));
}

static Value shift(BigInt *operand, const BigInt *count, bool to_left) {
  uint64_t bits = clamp_count(count);
  if (bigint_is_zero(operand)) return value_of(operand);
  if (to_left == (count->signed_size < 0))
    mpz_fdiv_q_2exp(result, VIEW(operand), bits);
  else if (bit_length(operand) + bits > BIGINT_MAX_BITS)
    return throw_too_big();
  else
    mpz_mul_2exp(result, VIEW(operand), bits);
  return checked_result();
}

static Value power(const BigInt *base, const BigInt *exponent) {
  if (exponent->signed_size < 0) return throw_range_error("Exponent must be non-negative");
  uint64_t count = clamp_count(exponent);
  if (bit_length(base) <= 1)
    count = count ? 2 - bigint_low_bits(exponent) % 2 : 0;
  else if ((bit_length(base) - 1) * count >= BIGINT_MAX_BITS)
    return throw_too_big();
  mpz_pow_ui(result, VIEW(base), count);
  return checked_result();
}

// The commonest operation on large numbers goes straight into the new cell.
static BigInt *add_magnitudes(const BigInt *a, const BigInt *b, int sign) {
  int32_t size = abs(a->signed_size), other_size = abs(b->signed_size);
  if (size < other_size) return add_magnitudes(b, a, sign);
  BigInt *sum = allocate(size + 1);
  sum->limbs[size] = mpn_add(sum->limbs, a->limbs, size, b->limbs, other_size);
  sum->signed_size = sign * (size + (int32_t)sum->limbs[size]);
  return sum;
}

Value bigint_operate(BigInt *left, BigInt *right, BinaryOperator operator) {
  __int128 small_left, small_right, small;
  if (read_small(left, &small_left) && read_small(right, &small_right) &&
      operate_small(small_left, small_right, operator, & small))
    return value_of(from_int128(small));
  mpz_srcptr a = VIEW(left), b = VIEW(right);
  size_t limbs = mpz_size(a) + mpz_size(b), limbs_max = BIGINT_MAX_BITS / GMP_LIMB_BITS;
  switch (operator) {
  case OPERATOR_ADD:
    if (mpz_sgn(a) == mpz_sgn(b) && limbs < limbs_max)
      return value_of(add_magnitudes(left, right, mpz_sgn(a)));
    mpz_add(result, a, b);
    break;
  case OPERATOR_SUBTRACT: mpz_sub(result, a, b); break;
  case OPERATOR_MULTIPLY:
    if (limbs > limbs_max + 1) return throw_too_big();
    mpz_mul(result, a, b);
    break;
  case OPERATOR_DIVIDE:
  case OPERATOR_MODULO:
    if (bigint_is_zero(right)) return throw_range_error("Division by zero");
    (operator== OPERATOR_DIVIDE ? mpz_tdiv_q : mpz_tdiv_r)(result, a, b);
    break;
  case OPERATOR_OR: mpz_ior(result, a, b); break;
  case OPERATOR_XOR: mpz_xor(result, a, b); break;
  case OPERATOR_AND: mpz_and(result, a, b); break;
  case OPERATOR_POWER: return power(left, right);
  case OPERATOR_SHIFT_LEFT: return shift(left, right, true);
  case OPERATOR_SHIFT_RIGHT: return shift(left, right, false);
  case OPERATOR_SHIFT_RIGHT_LOGICAL:
    return throw_type_error("BigInts have no unsigned right shift, use >> instead");
  }
  return checked_result();
}

Value bigint_operate_unary(BigInt *operand, UnaryOperator operator) {
  switch (operator) {
  case OPERATOR_NEGATE: return bigint_operate(from_int128(0), operand, OPERATOR_SUBTRACT);
  case OPERATOR_BITWISE_NOT: return bigint_operate(from_int128(-1), operand, OPERATOR_SUBTRACT);
  case OPERATOR_INCREMENT: return bigint_operate(operand, from_int128(1), OPERATOR_ADD);
  case OPERATOR_DECREMENT: return bigint_operate(operand, from_int128(1), OPERATOR_SUBTRACT);
  }
  UNREACHABLE();
}

Value bigint_wrap(BigInt *bigint, uint64_t bits, bool is_signed) {
  if (bits == 0) return value_of(from_int128(0));
  if (bits <= 64) {
    uint64_t raised = bigint_low_bits(bigint) << (64 - bits);
    return value_of(is_signed ? bigint_from_int64((int64_t)raised >> (64 - bits))
                              : bigint_from_uint64(raised >> (64 - bits)));
  }
  if (bit_length(bigint) < bits && (is_signed || bigint->signed_size >= 0)) return value_of(bigint);
  if (bits > BIGINT_MAX_BITS) return throw_too_big();
  bool negative = is_signed && mpz_tstbit(VIEW(bigint), bits - 1);
  (negative ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(result, VIEW(bigint), bits);
  return checked_result();
}

// Text

Value bigint_to_string(const BigInt *bigint, int radix) {
  size_t most = mpz_sizeinbase(VIEW(bigint), radix) + 1;
  if (most > STRING_MAX_LENGTH) return throw_invalid_string_length();
  return value_of(
      string_new(chars_of_ascii(mpz_get_str(scratch_new(most + 1), radix, VIEW(bigint)))));
}

static Value parse_digits(Chars digits, uint32_t radix, bool negative) {
  if (!digits.length) return VALUE_UNDEFINED;
  for (uint32_t i = 0; i < digits.length; i++)
    if (number_digit_value(chars_at(digits, i)) >= radix) return VALUE_UNDEFINED;
  if (digits.length * log2(radix) > BIGINT_MAX_BITS) return throw_too_big();
  char *text = scratch_new(digits.length + 1);
  chars_copy(text, false, digits);
  mpz_set_str(result, text, (int)radix);
  if (negative) mpz_neg(result, result);
  return checked_result();
}

Value bigint_from_chars(Chars chars) {
  chars = number_trim_end(number_trim_start(chars));
  if (!chars.length) return value_of(from_int128(0));
  uint32_t first = chars_at(chars, 0), radix = number_prefix_radix(chars);
  uint32_t skipped = radix ? 2 : first == '-' || first == '+';
  return parse_digits(chars_slice(chars, skipped, chars.length), radix ? radix : 10, first == '-');
}

Value to_bigint(Value value) {
  Value primitive = TRY(to_primitive(value, HINT_NUMBER));
  if (is_bigint(primitive)) return primitive;
  if (is_boolean(primitive)) return value_of(from_int128(is_true(primitive)));
  if (!is_string(primitive))
    return throw_type_error("Cannot convert %s to a BigInt", describe(primitive));
  Value parsed = TRY(bigint_from_chars(string_chars(as_string(primitive))));
  return is_undefined(parsed)
             ? throw_syntax_error("Cannot convert %s to a BigInt", describe(primitive))
             : parsed;
}
