// Number and BigInt, and the global functions on numbers.
#include "builtins/install.h"
#include "builtins/locale.h"
#include "runtime/bigint.h"
#include "runtime/builtin.h"

#include <float.h>

BUILTIN(number_construct) {
  Value number = argc ? TRY(to_numeric(argv[0])) : value_from_int32(0);
  if (is_bigint(number)) number = value_from_number(bigint_to_double(as_bigint(number)));
  if (is_undefined(new_target)) return number;
  Value prototype = TRY(prototype_from_constructor(new_target, vm.intrinsics.number_prototype));
  return value_of(wrapper_new(number, as_object(prototype)));
}

BUILTIN(number_is_finite) {
  return value_from_bool(is_number(ARG(0)) && isfinite(as_number(argv[0])));
}
BUILTIN(number_is_nan) { return value_from_bool(is_number(ARG(0)) && isnan(as_number(argv[0]))); }
BUILTIN(number_is_whole) {
  return value_from_bool(is_number(ARG(0)) && number_is_integer(as_number(argv[0])));
}

BUILTIN(number_is_safe_integer) {
  double x = is_number(ARG(0)) ? as_number(argv[0]) : NAN;
  return value_from_bool(number_is_integer(x) && fabs(x) <= NUMBER_MAX_SAFE_INTEGER);
}

BUILTIN(global_is_finite) { return value_from_bool(isfinite(TRY_NUMBER(ARG(0)))); }
BUILTIN(global_is_nan) { return value_from_bool(isnan(TRY_NUMBER(ARG(0)))); }

BUILTIN(global_parse_float) {
  return value_from_number(number_parse_float(string_chars(TRY_STRING(ARG(0)))));
}

BUILTIN(global_parse_int) {
  Value radix = ARG(1);
  bool decimal = is_undefined(radix) || is_same(radix, value_from_int32(10));
  if (decimal && is_number(ARG(0)) && fabs(as_number(argv[0])) >= 1 &&
      fabs(as_number(argv[0])) < 1e21)
    return value_from_number(trunc(as_number(argv[0])));
  String *text = TRY_STRING(ARG(0));
  return value_from_number(
      number_parse_int(string_chars(text), is_undefined(radix) ? 0 : TRY_INT32(radix)));
}

BUILTIN(number_value_of) {
  Value number = unwrap_primitive(this);
  return is_number(number) ? number : throw_wrong_receiver(callee, this);
}

BUILTIN(bigint_value_of) {
  Value bigint = unwrap_primitive(this);
  return is_bigint(bigint) ? bigint : throw_wrong_receiver(callee, this);
}

#define THIS_VALUE(value_of_method) TRY(value_of_method(callee, this, 0, NULL, VALUE_UNDEFINED))

static Value require_range(const Function *method, double argument, int least, int most) {
  if (argument >= least && argument <= most) return value_from_int32((int32_t)argument);
  return throw_range_error("%s() argument must be between %d and %d",
                           string_to_utf8(method->shared->name, NULL), least, most);
}

static Value to_radix(const Function *method, Value radix) {
  return is_undefined(radix) ? value_from_int32(10)
                             : require_range(method, TRY_INTEGER(radix), 2, 36);
}

static Value formatted(size_t (*format)(double, int, char *), double x, Value argument) {
  char text[NUMBER_FORMATTED_MAX];
  return value_of(string_new((Chars){text, (uint32_t)format(x, as_int32(argument), text), false}));
}

BUILTIN(number_method_to_string) {
  Value number = THIS_VALUE(number_value_of), radix = TRY(to_radix(callee, ARG(0)));
  return as_int32(radix) == 10 ? to_string(number)
                               : formatted(number_to_radix, as_number(number), radix);
}

BUILTIN(number_method_to_fixed) {
  double x = as_number(THIS_VALUE(number_value_of));
  return formatted(number_to_fixed, x, TRY(require_range(callee, TRY_INTEGER(ARG(0)), 0, 100)));
}

BUILTIN(number_method_to_exponential) {
  Value number = THIS_VALUE(number_value_of);
  double digits = TRY_INTEGER(ARG(0));
  if (!isfinite(as_number(number))) return to_string(number);
  Value checked =
      is_undefined(ARG(0)) ? value_from_int32(-1) : TRY(require_range(callee, digits, 0, 100));
  return formatted(number_to_exponential, as_number(number), checked);
}

BUILTIN(number_method_to_precision) {
  Value number = THIS_VALUE(number_value_of);
  double precision = TRY_INTEGER(ARG(0));
  if (is_undefined(ARG(0)) || !isfinite(as_number(number))) return to_string(number);
  return formatted(number_to_precision, as_number(number),
                   TRY(require_range(callee, precision, 1, 100)));
}

BUILTIN(number_to_locale_string) {
  return locale_format_number(THIS_VALUE(number_value_of), ARG(0), ARG(1));
}

BUILTIN(bigint_construct) {
  if (!is_undefined(new_target)) return throw_type_error("BigInt is not a constructor");
  Value primitive = TRY(to_primitive(ARG(0), HINT_NUMBER));
  if (!is_number(primitive)) return to_bigint(primitive);
  if (number_is_integer(as_number(primitive)))
    return value_of(bigint_from_double(as_number(primitive)));
  return throw_range_error(
      "The number %s cannot be converted to a BigInt because it is not an integer",
      describe(primitive));
}

BUILTIN(bigint_as_n_bits) {
  if (is_int32(ARG(0)) && as_int32(argv[0]) >= 0 && is_bigint(ARG(1)))
    return bigint_wrap(as_bigint(argv[1]), (uint64_t)as_int32(argv[0]), VARIANT);
  double bits =
      as_number(TRY(to_index(ARG(0), "Invalid value: not (convertible to) a safe integer")));
  return bigint_wrap(as_bigint(TRY(to_bigint(ARG(1)))), (uint64_t)bits, VARIANT);
}

BUILTIN(bigint_method_to_string) {
  BigInt *bigint = as_bigint(THIS_VALUE(bigint_value_of));
  return bigint_to_string(bigint, as_int32(TRY(to_radix(callee, ARG(0)))));
}

BUILTIN(bigint_to_locale_string) {
  return locale_format_number(THIS_VALUE(bigint_value_of), ARG(0), ARG(1));
}

static const Member number_statics[] = {
    METHOD("isFinite", number_is_finite, 1),
    METHOD("isInteger", number_is_whole, 1),
    METHOD("isNaN", number_is_nan, 1),
    METHOD("isSafeInteger", number_is_safe_integer, 1),
    METHOD("parseFloat", global_parse_float, 1),
    METHOD("parseInt", global_parse_int, 2),
    CONSTANT("EPSILON", DBL_EPSILON),
    CONSTANT("MAX_SAFE_INTEGER", NUMBER_MAX_SAFE_INTEGER),
    CONSTANT("MIN_SAFE_INTEGER", -NUMBER_MAX_SAFE_INTEGER),
    CONSTANT("MAX_VALUE", DBL_MAX),
    CONSTANT("MIN_VALUE", DBL_TRUE_MIN),
    CONSTANT("NaN", NAN),
    CONSTANT("NEGATIVE_INFINITY", -INFINITY),
    CONSTANT("POSITIVE_INFINITY", INFINITY),
    {0},
};

static const Member number_methods[] = {
    METHOD("toExponential", number_method_to_exponential, 1),
    METHOD("toFixed", number_method_to_fixed, 1),
    METHOD("toLocaleString", number_to_locale_string, 0),
    METHOD("toPrecision", number_method_to_precision, 1),
    METHOD("toString", number_method_to_string, 1),
    METHOD("valueOf", number_value_of, 0),
    {0},
};

static const Member bigint_statics[] = {
    METHOD_VARIANT("asIntN", bigint_as_n_bits, 2, true),
    METHOD_VARIANT("asUintN", bigint_as_n_bits, 2, false),
    {0},
};

static const Member bigint_methods[] = {
    METHOD("toLocaleString", bigint_to_locale_string, 0),
    METHOD("toString", bigint_method_to_string, 0),
    METHOD("valueOf", bigint_value_of, 0),
    TAG("BigInt"),
    {0},
};

static const Member global_functions[] = {
    METHOD("isFinite", global_is_finite, 1),
    METHOD("isNaN", global_is_nan, 1),
    {0},
};

void number_install(void) {
  Function *number = builtin_add_constructor(&(ConstructorSpec){"Number", number_construct, 1,
                                                                .statics = number_statics,
                                                                .methods = number_methods},
                                             vm.intrinsics.number_prototype);
  builtin_add_constructor(&(ConstructorSpec){"BigInt", bigint_construct, 1,
                                             .statics = bigint_statics, .methods = bigint_methods},
                          vm.intrinsics.bigint_prototype);
  builtin_add_members(vm.global, "globalThis", global_functions);
  builtin_add_global("parseFloat", object_own_value(&number->object, KEY("parseFloat")));
  builtin_add_global("parseInt", object_own_value(&number->object, KEY("parseInt")));
}
