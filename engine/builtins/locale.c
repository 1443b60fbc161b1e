// Collation and formatting for a locale. ICU's objects are slow to open, so the last of each kind
// is kept.
#include "builtins/locale.h"

#include "builtins/string/utf16.h"
#include "runtime/builtin.h"

#include <unicode/ucol.h>
#include <unicode/udat.h>
#include <unicode/udatpg.h>
#include <unicode/unum.h>

#define NARROW_NO_BREAK_SPACE 0x202F

Value locale_resolve(Value locales) {
  if (is_array(locales)) locales = TRY(value_get(locales, key_from_index(0)));
  if (is_undefined(locales)) return STRING("en_US");
  size_t length;
  const char *tag = string_to_utf8(TRY_STRING(locales), &length);
  char id[ULOC_FULLNAME_CAPACITY];
  int32_t parsed = 0;
  UErrorCode status = U_ZERO_ERROR;
  uloc_forLanguageTag(tag, id, sizeof id, &parsed, &status);
  if (status != U_ZERO_ERROR || !length || (size_t)parsed != length)
    return throw_range_error("Incorrect locale information provided");
  return value_of(string_intern_chars(chars_of_ascii(id)));
}

// Reads the options named in `known`, which ends with NULL, and refuses others.
static Value read_options(Value options, const char *const *known, Value *values) {
  for (int i = 0; known[i]; i++)
    values[i] = is_undefined(options) ? options : TRY(value_get(options, key_from_c(known[i])));
  if (!is_object(options)) return VALUE_UNDEFINED;
  ValueList names = {0};
  TRY(enumerable_own_names(as_object(options), &names));
  for (size_t n = 0; n < names.count; n++) {
    Value name = value_list_items(&names)[n];
    const char *const *candidate = known;
    while (*candidate && !string_equals_ascii(as_string(name), *candidate)) candidate++;
    if (!*candidate)
      return throw_range_error(
          "The option %s needs Intl, which this engine lacks; use `turboscope node`",
          describe(name));
  }
  return VALUE_UNDEFINED;
}

// Whether what was opened for `*kept` must be opened again for `locale`.
static bool switch_locale(char **kept, Value locale) {
  if (*kept && string_equals_ascii(as_string(locale), *kept)) return false;
  free(*kept);
  *kept = xstrdup(string_to_utf8(as_string(locale), NULL));
  return true;
}

static Value throw_icu_error(UErrorCode status) {
  return throw_range_error("The locale cannot be used: %s", u_errorName(status));
}

static bool is_text(Value value, const char *text) {
  return is_string(value) && string_equals_ascii(as_string(value), text);
}

enum { NUMERIC, SENSITIVITY, IGNORE_PUNCTUATION, CASE_FIRST, COLLATION_OPTIONS };

static void configure_collator(UCollator *collator, const Value *options, UErrorCode *status) {
  bool by_case = is_text(options[SENSITIVITY], "case");
  UColAttributeValue strength = by_case || is_text(options[SENSITIVITY], "base") ? UCOL_PRIMARY
                                : is_text(options[SENSITIVITY], "accent")        ? UCOL_SECONDARY
                                                                                 : UCOL_DEFAULT;
  ucol_setAttribute(collator, UCOL_NORMALIZATION_MODE, UCOL_ON, status);
  ucol_setAttribute(collator, UCOL_STRENGTH, strength, status);
  ucol_setAttribute(collator, UCOL_CASE_LEVEL, by_case ? UCOL_ON : UCOL_DEFAULT, status);
  if (to_boolean(options[NUMERIC]))
    ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, UCOL_ON, status);
  if (to_boolean(options[IGNORE_PUNCTUATION]))
    ucol_setAttribute(collator, UCOL_ALTERNATE_HANDLING, UCOL_SHIFTED, status);
  if (is_text(options[CASE_FIRST], "upper"))
    ucol_setAttribute(collator, UCOL_CASE_FIRST, UCOL_UPPER_FIRST, status);
}

static bool is_ascii(Chars chars) { return !chars.wide && utf8_is_ascii(chars.data, chars.length); }

static Value collate(const UCollator *collator, Chars a, Chars b) {
  UErrorCode status = U_ZERO_ERROR;
  if (is_ascii(a) && is_ascii(b))
    return value_from_int32(
        ucol_strcollUTF8(collator, a.data, (int32_t)a.length, b.data, (int32_t)b.length, &status));
  return value_from_int32(
      ucol_strcoll(collator, utf16_of(a), (int32_t)a.length, utf16_of(b), (int32_t)b.length));
}

Value locale_compare(String *left, String *right, Value locales, Value options) {
  static const char *const known[] = {"numeric", "sensitivity", "ignorePunctuation", "caseFirst",
                                      NULL};
  static UCollator *collator;
  static char *kept_locale;
  static bool has_options;
  static bool is_default;
  bool wants_default = is_undefined(locales) && is_undefined(options);
  if (is_default && wants_default)
    return collate(collator, string_chars(left), string_chars(right));
  Value locale = TRY(locale_resolve(locales)), values[COLLATION_OPTIONS];
  TRY(read_options(options, known, values));
  if (switch_locale(&kept_locale, locale) || has_options || !is_undefined(options) || !collator) {
    UErrorCode status = U_ZERO_ERROR;
    ucol_close(collator);
    collator = ucol_open(kept_locale, &status);
    configure_collator(collator, values, &status);
    has_options = !is_undefined(options);
    is_default = wants_default && collator;
    if (U_FAILURE(status)) return throw_icu_error(status);
  }
  return collate(collator, string_chars(left), string_chars(right));
}

static Value fraction_digits(Value option, int32_t fallback) {
  double digits = is_undefined(option) ? fallback : TRY_NUMBER(option);
  return digits >= 0 && digits <= 100 ? value_from_int32((int32_t)digits)
                                      : throw_range_error("Fraction digits are out of range");
}

Value locale_format_number(Value number, Value locales, Value options) {
  static const char *const known[] = {"minimumFractionDigits", "maximumFractionDigits",
                                      "useGrouping", NULL};
  static UNumberFormat *format;
  static char *kept_locale;
  Value locale = TRY(locale_resolve(locales)), values[3];
  TRY(read_options(options, known, values));
  int32_t least = as_int32(TRY(fraction_digits(values[0], 0)));
  int32_t most = as_int32(TRY(fraction_digits(values[1], MAX(least, 3))));
  if (least > most) return throw_range_error("maximumFractionDigits value is out of range");
  UErrorCode status = U_ZERO_ERROR;
  if (switch_locale(&kept_locale, locale) || !format) {
    unum_close(format);
    format = unum_open(UNUM_DECIMAL, NULL, 0, kept_locale, NULL, &status);
    if (U_FAILURE(status)) return throw_icu_error(status);
  }
  unum_setAttribute(format, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP);
  unum_setAttribute(format, UNUM_MIN_FRACTION_DIGITS, least);
  unum_setAttribute(format, UNUM_MAX_FRACTION_DIGITS, most);
  unum_setAttribute(format, UNUM_GROUPING_USED, is_undefined(values[2]) || to_boolean(values[2]));
  if (is_number(number))
    return UTF16_RESULT(
        64, unum_formatDouble(format, as_number(number), units, capacity, NULL, &status));
  const char *digits = string_to_utf8(TRY_STRING(number), NULL);
  return UTF16_RESULT(64, unum_formatDecimal(format, digits, -1, units, capacity, NULL, &status));
}

static UDateFormat *open_time_format(const char *locale, const char *fields, Value zone,
                                     UErrorCode *status) {
  UChar pattern[128];
  UDateTimePatternGenerator *generator = udatpg_open(locale, status);
  int32_t length =
      udatpg_getBestPattern(generator, utf16_of(chars_of_ascii(fields)), (int32_t)strlen(fields),
                            pattern, COUNT_OF(pattern), status);
  udatpg_close(generator);
  if (U_FAILURE(*status)) return NULL;
  for (int32_t i = 0; i < length; i++) // as Node does, for the programs that parse the result
    if (pattern[i] == NARROW_NO_BREAK_SPACE) pattern[i] = ' ';
  if (is_undefined(zone))
    return udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, NULL, 0, pattern, length, status);
  Chars name = string_chars(as_string(zone));
  UChar canonical[64];
  int32_t canonical_length = ucal_getCanonicalTimeZoneID(
      utf16_of(name), (int32_t)name.length, canonical, COUNT_OF(canonical), NULL, status);
  return udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, canonical, canonical_length, pattern, length,
                   status);
}

// ICU's calendar turns Julian before 1582; JavaScript's does not.
static void make_proleptic(UDateFormat *format) {
  UErrorCode status = U_ZERO_ERROR;
  UCalendar *calendar = ucal_clone(udat_getCalendar(format), &status);
  ucal_setGregorianChange(calendar, -NUMBER_MAX_SAFE_INTEGER, &status);
  if (U_SUCCESS(status)) udat_setCalendar(format, calendar); // a locale may have another calendar
  ucal_close(calendar);
}

Value locale_format_time(double time, const char *fields, Value locales, Value options) {
  static const char *const known[] = {"timeZone", NULL};
  static UDateFormat *format;
  static char *kept_locale;
  static const char *kept_fields;
  Value locale = TRY(locale_resolve(locales)), zone;
  TRY(read_options(options, known, &zone));
  if (!is_undefined(zone)) zone = TRY(to_string(zone));
  if (switch_locale(&kept_locale, locale) || fields != kept_fields || !is_undefined(zone) ||
      !format) {
    UErrorCode status = U_ZERO_ERROR;
    udat_close(format);
    format = open_time_format(kept_locale, fields, zone, &status);
    kept_fields = is_undefined(zone) ? fields : NULL;
    if (U_FAILURE(status))
      return is_undefined(zone)
                 ? throw_icu_error(status)
                 : throw_range_error("Invalid time zone specified: %s", describe(zone));
    make_proleptic(format);
  }
  return UTF16_RESULT(64, udat_format(format, time, units, capacity, NULL, &status));
}
