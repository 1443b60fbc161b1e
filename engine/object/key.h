// Property keys: an array index (0 to 2^32 - 2), an atom that spells no such index, or a symbol.
// Equal keys have equal bits. An atom's or a symbol's bits are also its Value's.
#pragma once

#include "object/string.h"

typedef struct Key {
  uint64_t bits;
} Key;

#define KEY_NONE ((Key){0})
#define KEY_MAX_INDEX 0xFFFFFFFEU

// In cell.flags.
enum {
  // A class's #name, or a hidden slot of the engine's: an own property that no listing shows, no
  // proxy traps, no prototype supplies and no preventExtensions or freeze forbids.
  SYMBOL_PRIVATE = 1,
  SYMBOL_REGISTERED = 2, // made by Symbol.for
};

struct Symbol {
  Cell cell;
  String *description; // or NULL
};

Symbol *symbol_new(String *description, uint8_t flags);

ALWAYS_INLINE bool key_equal(Key a, Key b) { return a.bits == b.bits; }
ALWAYS_INLINE bool key_is_index(Key key) { return key.bits >= VALUE_INT32_TAG; }
ALWAYS_INLINE uint32_t key_index(Key key) { return (uint32_t)key.bits; }
ALWAYS_INLINE bool key_is_symbol(Key key) { return is_symbol((Value){key.bits}); }
ALWAYS_INLINE bool key_is_atom(Key key) { return is_string((Value){key.bits}); }
ALWAYS_INLINE bool key_is_private(Key key) {
  return key_is_symbol(key) && ((Cell *)key.bits)->flags & SYMBOL_PRIVATE;
}

ALWAYS_INLINE Key key_from_index(uint32_t index) { return (Key){VALUE_INT32_TAG | index}; }
ALWAYS_INLINE Key key_from_symbol(const Symbol *symbol) { return (Key){(uintptr_t)symbol}; }
Key key_from_string(String *string);
Key key_from_chars(Chars chars);
Key key_from_c(const char *utf8);
Key key_from_large_integer(int64_t integer);
static inline Key key_from_integer(int64_t integer) {
  return LIKELY((uint64_t)integer <= KEY_MAX_INDEX) ? key_from_index((uint32_t)integer)
                                                    : key_from_large_integer(integer);
}

// A string or a symbol, as programs see keys.
Value key_to_value(Key key);

// For people: abc, 7, Symbol(abc), #abc.
void text_add_key(Text *text, Key key);

// For keeping keys in value arrays and results. A packed key is no JavaScript value.
ALWAYS_INLINE Value key_pack(Key key) { return (Value){key.bits}; }
ALWAYS_INLINE Key key_unpack(Value packed) { return (Key){packed.bits}; }

// Interns the text for good and stores its key in *cache.
Key key_make_permanent(Key *cache, const char *text);

// The key for a string literal, interned on first use: KEY("length").
#define KEY(text)                                                                                  \
  ({                                                                                               \
    static Key cached_key_;                                                                        \
    LIKELY(cached_key_.bits) ? cached_key_ : key_make_permanent(&cached_key_, "" text);            \
  })
// The same as a string Value, for a literal that is not an index.
#define STRING(text) ((Value){KEY(text).bits})
