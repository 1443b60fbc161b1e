// Interning of names.
#include "syntax/name.h"

#include "base/map.h"

enum { FIRST_CAPACITY = 256, SHORT_NAME = 128 };

typedef struct NameEntry {
  Name *name;
  uint32_t hash; // a copy, so that a search reads no name but the right one
} NameEntry;

static size_t byte_count(Chars chars) { return (size_t)chars.length << chars.wide; }

static inline uint64_t load_word(const uint8_t *bytes, size_t size) {
  uint64_t word = 0;
  memcpy(&word, bytes, size);
  return word;
}

// Most names are this short. With its length, such a text is two words, read with overlap.
typedef struct {
  uint64_t head, tail;
} ShortText;

static inline ShortText short_text(const uint8_t *bytes, size_t count) {
  if (count >= 8) return (ShortText){load_word(bytes, 8), load_word(bytes + count - 8, 8)};
  if (count >= 4) return (ShortText){load_word(bytes, 4), load_word(bytes + count - 4, 4)};
  return count ? (ShortText){bytes[0] | bytes[count / 2] << 8, bytes[count - 1]} : (ShortText){0};
}

static inline uint32_t hash_text(Chars chars) {
  size_t count = byte_count(chars);
  if (count > sizeof(ShortText)) return (uint32_t)hash_bytes(chars.data, count);
  ShortText text = short_text(chars.data, count);
  return (uint32_t)hash_word(hash_word(text.head + count) ^ text.tail);
}

static inline bool same_text(Chars a, Chars b) {
  if (a.length != b.length || a.wide != b.wide) return false;
  size_t count = byte_count(a);
  if (count > sizeof(ShortText)) return memcmp(a.data, b.data, count) == 0;
  ShortText left = short_text(a.data, count), right = short_text(b.data, count);
  return left.head == right.head && left.tail == right.tail;
}

static NOINLINE void grow(NameTable *table) {
  uint32_t capacity = MAX(table->capacity * 2, FIRST_CAPACITY);
  NameEntry *entries = xcalloc(capacity, sizeof *entries);
  for (uint32_t i = 0; i < table->capacity; i++) {
    if (!table->entries[i].name) continue;
    uint32_t at = table->entries[i].hash & (capacity - 1);
    while (entries[at].name) at = (at + 1) & (capacity - 1);
    entries[at] = table->entries[i];
  }
  free(table->entries);
  table->entries = entries;
  table->capacity = capacity;
}

static Name *new_name(Arena *arena, Chars chars, uint32_t hash) {
  Name *name = arena_alloc(arena, sizeof(Name) + byte_count(chars));
  name->chars = (Chars){memcpy(name + 1, chars.data, byte_count(chars)), chars.length, chars.wide};
  name->hash = hash;
  return name;
}

// `chars` is wide only if it must be.
static Name *intern_canonical(NameTable *table, Chars chars) {
  if (UNLIKELY(table->count * 2 >= table->capacity)) grow(table);
  uint32_t hash = hash_text(chars), mask = table->capacity - 1, at = hash & mask;
  for (const NameEntry *entry; (entry = &table->entries[at])->name; at = (at + 1) & mask)
    if (entry->hash == hash && same_text(entry->name->chars, chars)) return entry->name;
  table->count++;
  table->entries[at] = (NameEntry){new_name(table->arena, chars, hash), hash};
  return table->entries[at].name;
}

static NOINLINE Name *intern_narrowed(NameTable *table, Chars chars) {
  uint8_t buffer[SHORT_NAME];
  uint8_t *narrow = chars.length <= SHORT_NAME ? buffer : xmalloc(chars.length);
  chars_copy(narrow, false, chars);
  Name *name = intern_canonical(table, (Chars){narrow, chars.length, false});
  if (narrow != buffer) free(narrow);
  return name;
}

Name *name_intern(NameTable *table, Chars chars) {
  if (chars.wide && chars_fit_latin1(chars)) return intern_narrowed(table, chars);
  return intern_canonical(table, chars);
}

void name_table_free(NameTable *table) { free(table->entries); }

bool name_is(const Name *name, const char *ascii) {
  return same_text(name->chars, chars_of_ascii(ascii));
}

bool name_equal(const Name *a, const Name *b) {
  return a == b || (a->hash == b->hash && same_text(a->chars, b->chars));
}

uint32_t name_array_index(const Name *name) {
  Chars chars = name->chars;
  if (chars.length == 0 || chars.length > 10) return NAME_NOT_AN_INDEX;
  if (chars.length > 1 && chars_at(chars, 0) == '0') return NAME_NOT_AN_INDEX;
  uint64_t index = 0;
  for (uint32_t i = 0; i < chars.length; i++) {
    uint32_t digit = chars_at(chars, i) - (uint32_t)'0';
    if (digit > 9) return NAME_NOT_AN_INDEX;
    index = index * 10 + digit;
  }
  return (uint32_t)MIN(index, NAME_NOT_AN_INDEX);
}
