#include "number/number.h"
#include "object/value_array.h"
#include "object/vm.h"

Symbol *symbol_new(String *description, uint8_t flags) {
  Cell header = {shape_id(vm.symbol_shape), CELL_SYMBOL, flags, TRACE_THROUGH(Symbol, description),
                 AGE_YOUNG};
  Symbol *symbol = heap_allocate(sizeof *symbol, header);
  symbol->description = description;
  return symbol;
}

static inline bool parse_index(Chars chars, Key *key) {
  if (chars.length - 1 >= 10 || (chars.length > 1 && chars_at(chars, 0) == '0')) return false;
  uint64_t index = 0;
  for (uint32_t i = 0; i < chars.length; i++) {
    uint32_t digit = chars_at(chars, i) - (uint32_t)'0';
    if (digit > 9) return false;
    index = index * 10 + digit;
  }
  *key = key_from_index((uint32_t)index);
  return index <= KEY_MAX_INDEX;
}

Key key_from_string(String *string) {
  Key key;
  if (parse_index(string_chars(string), &key)) return key;
  String *atom = string_intern(string);
  atom->cell.flags |= STRING_KEY;
  return (Key){(uintptr_t)atom};
}

Key key_from_chars(Chars chars) {
  Key key;
  return parse_index(chars, &key) ? key : key_from_string(string_intern_chars(chars));
}

Key key_from_c(const char *utf8) {
  size_t length = strlen(utf8);
  return utf8_is_ascii(utf8, length) ? key_from_chars((Chars){utf8, (uint32_t)length, false})
                                     : key_from_string(string_from_utf8(utf8, length));
}

static String *integer_to_string(int64_t integer) {
  char digits[NUMBER_CHARS_MAX];
  return string_new((Chars){digits, (uint32_t)number_to_chars((double)integer, digits), false});
}

Key key_from_large_integer(int64_t integer) { return key_from_string(integer_to_string(integer)); }

Value key_to_value(Key key) {
  return key_is_index(key) ? value_of(integer_to_string(key_index(key))) : key_pack(key);
}

Key key_make_permanent(Key *cache, const char *text) {
  static ValueList permanent;
  if (!permanent.storage) heap_add_roots(&permanent, sizeof permanent);
  *cache = key_from_c(text);
  value_list_push(&permanent, key_pack(*cache));
  return *cache;
}

void text_add_key(Text *text, Key key) {
  if (key_is_index(key)) {
    text_printf(text, "%u", key_index(key));
  } else if (key_is_atom(key)) {
    text_add_chars(text, string_chars(as_string(key_pack(key))));
  } else {
    String *description = as_symbol(key_pack(key))->description;
    if (!key_is_private(key)) text_add(text, "Symbol(");
    if (description) text_add_chars(text, string_chars(description));
    if (!key_is_private(key)) text_add(text, ")");
  }
}
