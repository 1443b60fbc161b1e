// The language's operators on any values. Generated code calls these too.
#pragma once

#include "bytecode/bytecode.h"
#include "runtime/errors.h"

typedef enum {
  OPERATOR_ADD,
  OPERATOR_SUBTRACT,
  OPERATOR_MULTIPLY,
  OPERATOR_DIVIDE,
  OPERATOR_MODULO,
  OPERATOR_POWER,
  OPERATOR_OR,
  OPERATOR_XOR,
  OPERATOR_AND,
  OPERATOR_SHIFT_LEFT,
  OPERATOR_SHIFT_RIGHT,
  OPERATOR_SHIFT_RIGHT_LOGICAL,
} BinaryOperator;

typedef enum {
  OPERATOR_NEGATE,
  OPERATOR_BITWISE_NOT,
  OPERATOR_INCREMENT,
  OPERATOR_DECREMENT,
} UnaryOperator;

typedef enum {
  RELATION_LESS,
  RELATION_GREATER,
  RELATION_LESS_OR_EQUAL,
  RELATION_GREATER_OR_EQUAL,
} Relation;

double number_operate(double left, double right, BinaryOperator operation);
MUST_USE Value operate(Value left, Value right, BinaryOperator operation);
MUST_USE Value operate_unary(Value operand, UnaryOperator operation);
MUST_USE Value compare(Value left, Value right, Relation relation);
MUST_USE Value loose_equal(Value left, Value right);
bool strict_equal(Value left, Value right);
bool same_value(Value left, Value right);
bool same_value_zero(Value left, Value right);
Value type_of(Value value); // an atom
bool passes_type_test(Value value, TypeTest test);
MUST_USE Value instance_of(Value value, Value constructor);
MUST_USE Value ordinary_has_instance(Value constructor, Value value);
MUST_USE Value has_in_prototype_chain(Value value, Object *prototype);
MUST_USE Value operator_in(Value key, Value object);
MUST_USE Value operator_delete(Value object, Value key, bool strict);

// These throw a RangeError for a string that is too long.
MUST_USE Value string_concat(String *left, String *right);
MUST_USE Value string_builder_result(StringBuilder *builder);
MUST_USE Value throw_invalid_string_length(void);
