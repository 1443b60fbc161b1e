// Text to numbers.
#include "number/decimal.h"
#include "number/number.h"

typedef struct {
  Chars chars;
  uint32_t at;
  bool separators; // underscores between digits, as in literals
} Scanner;

bool number_is_space(uint32_t unit) {
  if (unit < 0x1680) return unit == ' ' || unit - '\t' <= '\r' - '\t' || unit == 0xA0;
  return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200A) || unit == 0x2028 || unit == 0x2029 ||
         unit == 0x202F || unit == 0x205F || unit == 0x3000 || unit == 0xFEFF;
}

Chars number_trim_start(Chars chars) {
  uint32_t start = 0;
  while (start < chars.length && number_is_space(chars_at(chars, start))) start++;
  return chars_slice(chars, start, chars.length);
}

Chars number_trim_end(Chars chars) {
  while (chars.length && number_is_space(chars_at(chars, chars.length - 1))) chars.length--;
  return chars;
}

static uint32_t peek(const Scanner *scanner, uint32_t ahead) {
  uint32_t index = scanner->at + ahead;
  return index < scanner->chars.length ? chars_at(scanner->chars, index) : 0;
}

static bool accept(Scanner *scanner, char c) {
  bool found = peek(scanner, 0) == (uint32_t)c;
  scanner->at += found;
  return found;
}

ALWAYS_INLINE bool accept_digit(Scanner *scanner, uint32_t radix, uint32_t *digit) {
  if (scanner->separators) accept(scanner, '_');
  *digit = number_digit_value(peek(scanner, 0));
  scanner->at += *digit < radix;
  return *digit < radix;
}

static int accept_sign(Scanner *scanner) {
  if (accept(scanner, '-')) return -1;
  accept(scanner, '+');
  return 1;
}

// No double needs more digits than this to be rounded; of the rest only "not all zero" matters.
#define SIGNIFICANT_DIGITS_MAX 772

typedef struct {
  char digits[SIGNIFICANT_DIGITS_MAX + 1];
  int count;
  int64_t exponent;
  bool seen_digit;
} Decimal;

// Works on copies, which stores to `digits` cannot force out of registers.
static void scan_decimal_digits(Scanner *scanner, Decimal *decimal, bool in_fraction) {
  Scanner ahead = *scanner;
  int count = decimal->count;
  int64_t seen = 0;
  for (uint32_t digit; accept_digit(&ahead, 10, &digit); seen++) {
    if (LIKELY(count <= SIGNIFICANT_DIGITS_MAX)) {
      decimal->digits[count] = (char)('0' + digit);
      count += digit || count;
    } else {
      decimal->exponent++;
      if (digit) decimal->digits[SIGNIFICANT_DIGITS_MAX] = '1';
    }
  }
  scanner->at = ahead.at;
  decimal->count = count;
  decimal->seen_digit |= seen > 0;
  if (in_fraction) decimal->exponent -= seen;
}

static int64_t scan_exponent(Scanner *scanner) {
  Scanner ahead = *scanner;
  if (!accept(&ahead, 'e') && !accept(&ahead, 'E')) return 0;
  int64_t sign = accept_sign(&ahead), exponent = 0;
  for (uint32_t digit; accept_digit(&ahead, 10, &digit); *scanner = ahead)
    exponent = MIN(exponent * 10 + digit, 1LL << 40);
  return sign * exponent;
}

double number_from_short_decimal(uint64_t digits, uint32_t fraction_digits) {
  static const double POWERS[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  // Both operands are exact, so the one division rounds correctly.
  return fraction_digits ? (double)(int64_t)digits / POWERS[fraction_digits]
                         : (double)(int64_t)digits;
}

static double decimal_value(const Decimal *decimal) {
  int exponent = (int)MAX(MIN(decimal->exponent, 9999), -9999);
  if (decimal->count > NUMBER_EXACT_DIGITS || exponent > 0 || exponent < -NUMBER_EXACT_DIGITS)
    return decimal_parse(decimal->digits, decimal->count, exponent);
  uint64_t digits = 0;
  for (int i = 0; i < decimal->count; i++)
    digits = digits * 10 + (uint64_t)(decimal->digits[i] - '0');
  return number_from_short_decimal(digits, (uint32_t)-exponent);
}

static double scan_decimal(Scanner *scanner, bool integer_only) {
  Decimal decimal;
  decimal.count = 0;
  decimal.exponent = 0;
  decimal.seen_digit = false;
  scan_decimal_digits(scanner, &decimal, false);
  if (!integer_only && accept(scanner, '.')) scan_decimal_digits(scanner, &decimal, true);
  if (!decimal.seen_digit) return NAN;
  if (!integer_only) decimal.exponent += scan_exponent(scanner);
  return decimal_value(&decimal);
}

static double scan_integer(Scanner *scanner, uint32_t radix) {
  if (radix == 10) return scan_decimal(scanner, true);
  uint64_t leading = 0;
  double scale = 1;
  bool seen_digit = false;
  for (uint32_t digit; accept_digit(scanner, radix, &digit); seen_digit = true) {
    if (leading < 1ULL << 58) {
      leading = leading * radix + digit;
    } else {
      scale *= radix;
      leading |= digit != 0; // below the bits that a double keeps, so it only breaks ties
    }
  }
  return seen_digit ? (double)leading * scale : NAN;
}

static double scan_signed_decimal(Scanner *scanner) {
  int sign = accept_sign(scanner);
  Chars infinity = chars_of_ascii("Infinity");
  uint32_t end = scanner->at + infinity.length;
  if (end <= scanner->chars.length && peek(scanner, 0) == 'I' &&
      chars_equal(chars_slice(scanner->chars, scanner->at, end), infinity)) {
    scanner->at = end;
    return sign * (double)INFINITY;
  }
  return sign * scan_decimal(scanner, false);
}

uint32_t number_prefix_radix(Chars chars) {
  if (chars.length < 2 || chars_at(chars, 0) != '0') return 0;
  uint32_t letter = chars_at(chars, 1) | 0x20;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

static uint32_t peek_prefix(const Scanner *scanner) {
  return number_prefix_radix(chars_slice(scanner->chars, scanner->at, scanner->chars.length));
}

static double scan_whole(Scanner scanner) {
  uint32_t radix = peek_prefix(&scanner);
  if (radix) scanner.at += 2;
  double value = radix ? scan_integer(&scanner, radix) : scan_signed_decimal(&scanner);
  return scanner.at == scanner.chars.length ? value : NAN;
}

double number_from_chars(Chars chars) {
  uint64_t integer = 0;
  uint32_t at = 0, most = MIN(chars.length, NUMBER_EXACT_DIGITS);
  for (uint32_t digit; at < most && (digit = chars_at(chars, at) - '0') < 10; at++)
    integer = integer * 10 + digit;
  if (at == chars.length) return number_from_short_decimal(integer, 0);
  chars = number_trim_end(number_trim_start(chars));
  return chars.length ? scan_whole((Scanner){.chars = chars}) : 0;
}

double number_from_literal(Chars literal) {
  Scanner scanner = {.chars = literal, .separators = true};
  if (peek(&scanner, 0) == '0') {
    Scanner octal = scanner;
    double value = scan_integer(&octal, 8);
    if (octal.at == literal.length) return value;
  }
  return scan_whole(scanner);
}

double number_parse_float(Chars chars) {
  return scan_signed_decimal(&(Scanner){.chars = number_trim_start(chars)});
}

double number_parse_int(Chars chars, int32_t radix) {
  if (radix && (radix < 2 || radix > 36)) return NAN;
  Scanner scanner = {.chars = number_trim_start(chars)};
  int sign = accept_sign(&scanner);
  if ((radix == 0 || radix == 16) && peek_prefix(&scanner) == 16) {
    scanner.at += 2;
    radix = 16;
  }
  return sign * scan_integer(&scanner, radix ? (uint32_t)radix : 10);
}
