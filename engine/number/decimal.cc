// Decimal printing and parsing, through the double-conversion library.
#include "number/decimal.h"

#include <charconv>
#include <double-conversion/double-to-string.h>
#include <double-conversion/strtod.h>

using double_conversion::DoubleToStringConverter;
using double_conversion::StringBuilder;

namespace {

const DoubleToStringConverter &converter() {
  return DoubleToStringConverter::EcmaScriptConverter();
}

size_t finish(StringBuilder &builder) {
  size_t length = builder.position();
  builder.Finalize();
  return length;
}

} // namespace

// The standard library finds the shortest digits faster than double-conversion.
size_t decimal_shortest(double x, char *buffer, int size) {
  return std::to_chars(buffer, buffer + size, x, std::chars_format::scientific).ptr - buffer;
}

size_t decimal_fixed(double x, int digits, char *buffer, int size) {
  StringBuilder builder(buffer, size);
  converter().ToFixed(x, digits, &builder);
  return finish(builder);
}

size_t decimal_precision(double x, int digits, char *buffer, int size) {
  StringBuilder builder(buffer, size);
  converter().ToPrecision(x, digits, &builder);
  return finish(builder);
}

size_t decimal_exponential(double x, int digits, char *buffer, int size) {
  StringBuilder builder(buffer, size);
  converter().ToExponential(x, digits, &builder);
  return finish(builder);
}

double decimal_parse(const char *digits, int count, int exponent) {
  return double_conversion::Strtod(double_conversion::Vector<const char>(digits, count), exponent);
}
