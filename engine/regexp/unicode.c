// Case equivalence and properties, from ICU. Patterns in ASCII never reach it.
#include "regexp/code_set.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uset.h>
#include <unicode/ustring.h>

#define LONG_S 0x17F
#define KELVIN_SIGN 0x212A

uint32_t code_point_canonicalize(uint32_t code_point, bool unicode) {
  if (unicode) return (uint32_t)u_foldCase((UChar32)code_point, U_FOLD_CASE_DEFAULT);
  if (code_point < 0x80) return code_point - 'a' < 26 ? code_point - 0x20 : code_point;
  if (code_point > 0xFFFF) return code_point;
  UChar unit = (UChar)code_point, upper[4];
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = u_strToUpper(upper, COUNT_OF(upper), &unit, 1, "", &status);
  return length == 1 && upper[0] >= 0x80 ? upper[0] : code_point;
}

typedef struct {
  uint32_t variant, canonical;
} CasePair;
typedef VECTOR(CasePair) CasePairs;

// Every code point that is not its own canonical form.
static const CasePairs *case_pairs(bool unicode) {
  static CasePairs tables[2];
  CasePairs *pairs = &tables[unicode];
  if (pairs->count) return pairs;
  UErrorCode status = U_ZERO_ERROR;
  const USet *cased = u_getBinaryPropertySet(UCHAR_CASE_SENSITIVE, &status);
  for (int32_t i = 0; i < uset_getRangeCount(cased); i++) {
    UChar32 first, last;
    uset_getItem(cased, i, &first, &last, NULL, 0, &status);
    for (uint32_t variant = (uint32_t)first; variant <= (uint32_t)last; variant++) {
      uint32_t canonical = code_point_canonicalize(variant, unicode);
      if (canonical != variant) VECTOR_PUSH(pairs, (CasePair){variant, canonical});
    }
  }
  return pairs;
}

static void close_ascii(CodeSet *set, bool unicode) {
  for (uint32_t i = 0, count = set->count; i < count; i++) {
    for (uint32_t a = 'A'; a <= 'a'; a += 0x20) {
      uint32_t first = MAX(set->items[i].first, a), last = MIN(set->items[i].last, a + 25);
      if (first > last) continue;
      code_set_add(set, first ^ 0x20, last ^ 0x20);
      if (!unicode) continue;
      if (a + 'k' - 'a' - first <= last - first) code_set_add(set, KELVIN_SIGN, KELVIN_SIGN);
      if (a + 's' - 'a' - first <= last - first) code_set_add(set, LONG_S, LONG_S);
    }
  }
  code_set_normalize(set);
}

static void add_partners(CodeSet *set, const CasePairs *pairs, bool of_canonical) {
  uint32_t count = set->count, lowest = set->items[0].first, highest = VECTOR_LAST(set).last;
  VECTOR_EACH (pair, pairs) {
    uint32_t member = of_canonical ? pair->canonical : pair->variant;
    uint32_t partner = of_canonical ? pair->variant : pair->canonical;
    if (member >= lowest && member <= highest && code_ranges_contain(set->items, count, member))
      code_set_add(set, partner, partner);
  }
  code_set_normalize(set);
}

void code_set_close_over_case(CodeSet *set, bool unicode) {
  code_set_normalize(set);
  if (!set->count) return;
  if (VECTOR_LAST(set).last < 0x80) return close_ascii(set, unicode);
  add_partners(set, case_pairs(unicode), false);
  add_partners(set, case_pairs(unicode), true);
}

// ICU knows more binary properties than ECMAScript allows.
static const UProperty BINARY_PROPERTIES[] = {UCHAR_ALPHABETIC,
                                              UCHAR_ASCII_HEX_DIGIT,
                                              UCHAR_BIDI_CONTROL,
                                              UCHAR_BIDI_MIRRORED,
                                              UCHAR_CASED,
                                              UCHAR_CASE_IGNORABLE,
                                              UCHAR_CHANGES_WHEN_CASEFOLDED,
                                              UCHAR_CHANGES_WHEN_CASEMAPPED,
                                              UCHAR_CHANGES_WHEN_LOWERCASED,
                                              UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED,
                                              UCHAR_CHANGES_WHEN_TITLECASED,
                                              UCHAR_CHANGES_WHEN_UPPERCASED,
                                              UCHAR_DASH,
                                              UCHAR_DEFAULT_IGNORABLE_CODE_POINT,
                                              UCHAR_DEPRECATED,
                                              UCHAR_DIACRITIC,
                                              UCHAR_EMOJI,
                                              UCHAR_EMOJI_COMPONENT,
                                              UCHAR_EMOJI_MODIFIER,
                                              UCHAR_EMOJI_MODIFIER_BASE,
                                              UCHAR_EMOJI_PRESENTATION,
                                              UCHAR_EXTENDED_PICTOGRAPHIC,
                                              UCHAR_EXTENDER,
                                              UCHAR_GRAPHEME_BASE,
                                              UCHAR_GRAPHEME_EXTEND,
                                              UCHAR_HEX_DIGIT,
                                              UCHAR_IDEOGRAPHIC,
                                              UCHAR_IDS_BINARY_OPERATOR,
                                              UCHAR_IDS_TRINARY_OPERATOR,
                                              UCHAR_ID_CONTINUE,
                                              UCHAR_ID_START,
                                              UCHAR_JOIN_CONTROL,
                                              UCHAR_LOGICAL_ORDER_EXCEPTION,
                                              UCHAR_LOWERCASE,
                                              UCHAR_MATH,
                                              UCHAR_NONCHARACTER_CODE_POINT,
                                              UCHAR_PATTERN_SYNTAX,
                                              UCHAR_PATTERN_WHITE_SPACE,
                                              UCHAR_QUOTATION_MARK,
                                              UCHAR_RADICAL,
                                              UCHAR_REGIONAL_INDICATOR,
                                              UCHAR_SOFT_DOTTED,
                                              UCHAR_S_TERM,
                                              UCHAR_TERMINAL_PUNCTUATION,
                                              UCHAR_UNIFIED_IDEOGRAPH,
                                              UCHAR_UPPERCASE,
                                              UCHAR_VARIATION_SELECTOR,
                                              UCHAR_WHITE_SPACE,
                                              UCHAR_XID_CONTINUE,
                                              UCHAR_XID_START};

// ICU's own look-ups ignore case and punctuation.
#define ALIASES_MAX 4

static bool names_property(const char *name, UProperty property) {
  for (int choice = 0; choice < ALIASES_MAX; choice++) {
    const char *alias = u_getPropertyName(property, (UPropertyNameChoice)choice);
    if (alias && strcmp(alias, name) == 0) return true;
  }
  return false;
}

static bool find_value(UProperty property, const char *name, CodeProperty *found) {
  UProperty namespace = property == UCHAR_SCRIPT_EXTENSIONS ? UCHAR_SCRIPT : property;
  int32_t value = u_getPropertyValueEnum(namespace, name);
  *found = (CodeProperty){.property = property, .value = value};
  for (int choice = 0; choice < ALIASES_MAX && value != UCHAR_INVALID_CODE; choice++) {
    const char *alias = u_getPropertyValueName(namespace, value, (UPropertyNameChoice)choice);
    if (alias && strcmp(alias, name) == 0) return true;
  }
  return false;
}

// ICU also lists scripts that have a code but no characters.
static bool is_encoded_script(int script) {
  UChar sample[2];
  UErrorCode status = U_ZERO_ERROR;
  return script == USCRIPT_COMMON || script == USCRIPT_INHERITED || script == USCRIPT_UNKNOWN ||
         uscript_getSampleString((UScriptCode)script, sample, COUNT_OF(sample), &status) > 0;
}

static bool find_lone_property(const char *name, CodeProperty *found) {
  if (find_value(UCHAR_GENERAL_CATEGORY_MASK, name, found)) return true;
  if (strcmp(name, "Any") == 0 || strcmp(name, "Assigned") == 0) {
    int excluded = strcmp(name, "Any") == 0 ? 0 : U_GC_CN_MASK;
    *found = (CodeProperty){UCHAR_GENERAL_CATEGORY_MASK, excluded, .inverted = true};
    return true;
  }
  if (strcmp(name, "ASCII") == 0) return find_value(UCHAR_BLOCK, name, found);
  UProperty property = u_getPropertyEnum(name);
  bool allowed = property >= UCHAR_BASIC_EMOJI && property <= UCHAR_RGI_EMOJI;
  *found = (CodeProperty){property, 1, .of_strings = allowed};
  for (size_t i = 0; i < COUNT_OF(BINARY_PROPERTIES); i++)
    allowed |= BINARY_PROPERTIES[i] == property;
  return allowed && names_property(name, property);
}

bool code_property_find(const char *name, const char *value, CodeProperty *found) {
  if (!value) return find_lone_property(name, found);
  if (names_property(name, UCHAR_GENERAL_CATEGORY))
    return find_value(UCHAR_GENERAL_CATEGORY_MASK, value, found);
  UProperty property = names_property(name, UCHAR_SCRIPT) ? UCHAR_SCRIPT : UCHAR_SCRIPT_EXTENSIONS;
  return names_property(name, property) && find_value(property, value, found) &&
         is_encoded_script(found->value);
}

static void add_string(CodeClass *members, const UChar *units, int32_t length) {
  UChar32 *code_points = ARENA_ARRAY(members->set.arena, UChar32, length);
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF32(code_points, length, &length, units, length, &status);
  VECTOR_PUSH(&members->strings, (CodeString){(const uint32_t *)code_points, (uint32_t)length});
}

void code_property_add_members(CodeProperty property, CodeClass *members) {
  UErrorCode status = U_ZERO_ERROR;
  USet *set = uset_openEmpty();
  uset_applyIntPropertyValue(set, (UProperty)property.property, property.value, &status);
  if (property.inverted) uset_complement(set);
  for (int32_t i = 0, count = uset_getItemCount(set); i < count; i++) {
    UChar32 first, last;
    UChar units[64];
    int32_t length = uset_getItem(set, i, &first, &last, units, COUNT_OF(units), &status);
    CHECK(U_SUCCESS(status));
    if (length)
      add_string(members, units, length);
    else
      code_set_add(&members->set, (uint32_t)first, (uint32_t)last);
  }
  uset_close(set);
}
