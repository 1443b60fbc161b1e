// BigInt arithmetic. A BigInt's cell has kind CELL_BIGINT and the shape vm.bigint_shape.
#pragma once

#include "runtime/operators.h"

MUST_USE Value bigint_operate(BigInt *left, BigInt *right, BinaryOperator operator);
MUST_USE Value bigint_operate_unary(BigInt *operand, UnaryOperator operator);
// Negative, zero or positive. The double is not NaN.
int bigint_compare(const BigInt *left, const BigInt *right);
int bigint_compare_double(const BigInt *left, double right);
bool bigint_is_zero(const BigInt *bigint);
uint32_t bigint_hash(const BigInt *bigint);
double bigint_to_double(const BigInt *bigint);
MUST_USE Value bigint_to_string(const BigInt *bigint, int radix);
// StringToBigInt: undefined if the text is not one.
MUST_USE Value bigint_from_chars(Chars chars);
MUST_USE Value to_bigint(Value value);
BigInt *bigint_from_int64(int64_t number);
BigInt *bigint_from_uint64(uint64_t number);
uint64_t bigint_low_bits(const BigInt *bigint); // modulo 2^64
// The number must be an integer.
BigInt *bigint_from_double(double number);
// BigInt.asIntN and asUintN.
MUST_USE Value bigint_wrap(BigInt *bigint, uint64_t bits, bool is_signed);
