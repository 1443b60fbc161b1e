// The methods of String that need Unicode's tables, beyond ASCII: case, normal forms, collation.
#include "builtins/locale.h"
#include "builtins/string/string.h"
#include "builtins/string/utf16.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

enum { TO_LOWER, TO_UPPER };

// NULL unless the string is ASCII. Both loops are written so that the compiler vectorizes them.
__attribute__((optimize("tree-vectorize", "vect-cost-model=dynamic"))) static String *
change_ascii_case(String *string, uint8_t first_letter) {
  Chars chars = string_chars(string);
  if (chars.wide) return NULL;
  const uint8_t *restrict from = chars.data;
  uint8_t all = 0, changes = 0;
  for (size_t i = 0; i < chars.length; i++) {
    all |= from[i];
    changes |= (uint8_t)(from[i] - first_letter) < 26;
  }
  if (all >= 0x80) return NULL;
  if (!changes) return string;
  if (chars.length == 1) return vm.unit_strings[from[0] ^ 0x20];
  void *units;
  String *changed = string_allocate(chars.length, false, &units);
  uint8_t *restrict to = units;
  for (size_t i = 0; i < chars.length; i++)
    to[i] = from[i] ^ ((uint8_t)(from[i] - first_letter) < 26 ? 0x20 : 0);
  return changed;
}

static Value change_case(String *string, int direction, const char *locale) {
  const UChar *source = utf16_of(string_chars(string));
  int32_t length = (int32_t)string->length;
  return UTF16_RESULT(length, (direction == TO_UPPER ? u_strToUpper : u_strToLower)(
                                  units, capacity, source, length, locale, &status));
}

BUILTIN(string_to_case) {
  String *string = THIS_STRING(),
         *changed = change_ascii_case(string, VARIANT == TO_UPPER ? 'a' : 'A');
  return changed ? value_of(changed) : change_case(string, VARIANT, "");
}

BUILTIN(string_to_locale_case) {
  if (is_undefined(ARG(0))) return string_to_case(callee, this, 0, NULL, new_target);
  String *string = THIS_STRING();
  return change_case(string, VARIANT,
                     string_to_utf8(as_string(TRY(locale_resolve(argv[0]))), NULL));
}

BUILTIN(string_locale_compare) {
  String *string = THIS_STRING();
  return locale_compare(string, TRY_STRING(ARG(0)), ARG(1), ARG(2));
}

static const UNormalizer2 *find_normalizer(String *form) {
  UErrorCode status = U_ZERO_ERROR;
  if (string_equals_ascii(form, "NFC")) return unorm2_getNFCInstance(&status);
  if (string_equals_ascii(form, "NFD")) return unorm2_getNFDInstance(&status);
  if (string_equals_ascii(form, "NFKC")) return unorm2_getNFKCInstance(&status);
  return string_equals_ascii(form, "NFKD") ? unorm2_getNFKDInstance(&status) : NULL;
}

BUILTIN(string_normalize) {
  String *string = THIS_STRING();
  Chars chars = string_chars(string);
  bool is_ascii = !chars.wide && utf8_is_ascii(chars.data, chars.length);
  if (is_ascii && is_undefined(ARG(0))) return value_of(string);
  const UNormalizer2 *normalizer =
      find_normalizer(TRY_STRING(is_undefined(ARG(0)) ? STRING("NFC") : argv[0]));
  if (!normalizer)
    return throw_range_error("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  const UChar *source = utf16_of(chars);
  return UTF16_RESULT(chars.length, unorm2_normalize(normalizer, source, (int32_t)chars.length,
                                                     units, capacity, &status));
}

// The length if there is none.
static uint32_t find_lone_surrogate(Chars chars, uint32_t from) {
  for (uint32_t c; chars.wide && from < chars.length; from += U16_LENGTH(c))
    if (U_IS_SURROGATE(c = code_point_at(chars, from))) return from;
  return chars.length;
}

BUILTIN(string_is_well_formed) {
  Chars chars = string_chars(THIS_STRING());
  return value_from_bool(find_lone_surrogate(chars, 0) == chars.length);
}

BUILTIN(string_to_well_formed) {
  String *string = THIS_STRING();
  Chars chars = string_chars(string);
  uint32_t lone = find_lone_surrogate(chars, 0);
  if (lone == chars.length) return value_of(string);
  void *units;
  String *mended = string_allocate(chars.length, true, &units);
  chars_copy(units, true, chars);
  for (; lone < chars.length; lone = find_lone_surrogate(chars, lone + 1))
    ((uint16_t *)units)[lone] = 0xFFFD;
  return value_of(mended);
}

const Member string_unicode_methods[] = {
    METHOD("isWellFormed", string_is_well_formed, 0),
    METHOD("localeCompare", string_locale_compare, 1),
    METHOD("normalize", string_normalize, 0),
    METHOD_VARIANT("toLocaleLowerCase", string_to_locale_case, 0, TO_LOWER),
    METHOD_VARIANT("toLocaleUpperCase", string_to_locale_case, 0, TO_UPPER),
    METHOD_VARIANT("toLowerCase", string_to_case, 0, TO_LOWER),
    METHOD_VARIANT("toUpperCase", string_to_case, 0, TO_UPPER),
    METHOD("toWellFormed", string_to_well_formed, 0),
    {0},
};
