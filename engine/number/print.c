// Numbers to text.
#include "number/decimal.h"
#include "number/number.h"

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

ALWAYS_INLINE size_t print_integer(int64_t x, unsigned radix, char *buffer) {
  char digits[64], *end = digits + sizeof digits, *first = end, *out = buffer;
  uint64_t rest = x < 0 ? -(uint64_t)x : (uint64_t)x;
  do *--first = DIGITS[rest % radix];
  while (rest /= radix);
  if (x < 0) *out++ = '-';
  while (first < end) *out++ = *first++;
  *out = 0;
  return (size_t)(out - buffer);
}

static bool is_safe_integer(double x) {
  return fabs(x) <= NUMBER_MAX_SAFE_INTEGER && (double)(int64_t)x == x;
}

size_t number_int32_to_chars(int32_t x, char buffer[NUMBER_CHARS_MAX]) {
  return print_integer(x, 10, buffer);
}

static char *append(char *out, const char *text, int count) {
  return mempcpy(out, text, (size_t)MAX(count, 0));
}

// `point` is how many of the digits stand before the decimal point.
static char *place_point(char *out, const char *digits, int count, int point) {
  if (point <= 0) return append(append(out, "0.000000", 2 - point), digits, count);
  out = append(append(out, digits, MIN(point, count)), "000000000000000000000", point - count);
  return count > point ? append(append(out, ".", 1), digits + point, count - point) : out;
}

static char *print_positive(char *out, double x) {
  char text[NUMBER_CHARS_MAX], *end = text + decimal_shortest(x, text, sizeof text), *mark = end;
  int exponent = 0;
  for (int weight = 1; *--mark >= '0'; weight *= 10) exponent += (*mark - '0') * weight;
  if (*mark-- == '-') exponent = -exponent;
  text[1] = text[0]; // over the point, or the "e" if there is none
  int count = MAX((int)(mark - text) - 1, 1);
  if (exponent >= -6 && exponent < 21) return place_point(out, text + 1, count, exponent + 1);
  out = append(place_point(out, text + 1, count, 1), "e+", exponent < 0 ? 1 : 2);
  return out + print_integer(exponent, 10, out);
}

size_t number_to_chars(double x, char buffer[NUMBER_CHARS_MAX]) {
  if (is_safe_integer(x)) return print_integer((int64_t)x, 10, buffer);
  char *out = append(buffer, "-", x < 0);
  out = isfinite(x) ? print_positive(out, fabs(x)) : stpcpy(out, isnan(x) ? "NaN" : "Infinity");
  *out = 0;
  return (size_t)(out - buffer);
}

size_t number_to_fixed(double x, int fraction_digits, char buffer[NUMBER_FORMATTED_MAX]) {
  if (!(fabs(x) < 1e21)) return number_to_chars(x, buffer);
  return decimal_fixed(x, fraction_digits, buffer, NUMBER_FORMATTED_MAX);
}

size_t number_to_precision(double x, int precision, char buffer[NUMBER_FORMATTED_MAX]) {
  return decimal_precision(x, precision, buffer, NUMBER_FORMATTED_MAX);
}

size_t number_to_exponential(double x, int fraction_digits, char buffer[NUMBER_FORMATTED_MAX]) {
  return decimal_exponential(x, fraction_digits, buffer, NUMBER_FORMATTED_MAX);
}

// Writes the digits of x's fraction until they tell x from its neighbours, and returns their count.
// Rounding the last one up can carry into `*whole`.
static size_t fraction_digits(double x, int radix, uint8_t *digits, double *whole) {
  double rest = x - *whole, margin = fmax((nextafter(x, INFINITY) - x) / 2, 0x1p-1074);
  size_t count = 0;
  while (rest >= margin) {
    rest *= radix;
    margin *= radix;
    uint8_t digit = (uint8_t)rest;
    rest -= digit;
    digits[count++] = digit;
    bool nearer_above = rest > 0.5 || (rest == 0.5 && digit % 2);
    if (!nearer_above || rest + margin <= 1) continue;
    while (count && ++digits[count - 1] == radix) count--;
    if (!count) ++*whole;
    break;
  }
  return count;
}

static size_t print_whole(double whole, int radix, char *buffer) {
  size_t zeros = 0; // digits below the precision of a double
  for (; whole / radix >= 0x1p53; zeros++) whole /= radix;
  size_t length = print_integer((int64_t)whole, (unsigned)radix, buffer);
  memset(buffer + length, '0', zeros);
  return length + zeros;
}

size_t number_to_radix(double x, int radix, char buffer[NUMBER_FORMATTED_MAX]) {
  if (radix == 10 || !isfinite(x)) return number_to_chars(x, buffer);
  if (is_safe_integer(x)) return print_integer((int64_t)x, (unsigned)radix, buffer);
  uint8_t fraction[NUMBER_FORMATTED_MAX / 2];
  double whole = floor(fabs(x));
  size_t count = fraction_digits(fabs(x), radix, fraction, &whole), length = 0;
  if (x < 0) buffer[length++] = '-';
  length += print_whole(whole, radix, buffer + length);
  if (count) buffer[length++] = '.';
  for (size_t i = 0; i < count; i++) buffer[length++] = DIGITS[fraction[i]];
  buffer[length] = 0;
  return length;
}
