// Interning of names.
#include "syntax/name.h"

#include "base/map.h"

enum { FIRST_CAPACITY = 256, SHORT_NAME = 128 };

static size_t byte_count(Chars chars) { return (size_t)chars.length << chars.wide; }

static bool same_text(Chars a, Chars b) {
  return a.length == b.length && a.wide == b.wide && memcmp(a.data, b.data, byte_count(a)) == 0;
}

static NOINLINE void grow(NameTable *table) {
  uint32_t capacity = MAX(table->capacity * 2, FIRST_CAPACITY);
  Name **entries = xcalloc(capacity, sizeof(Name *));
  for (uint32_t i = 0; i < table->capacity; i++) {
    if (!table->entries[i]) continue;
    uint32_t at = table->entries[i]->hash & (capacity - 1);
    while (entries[at]) at = (at + 1) & (capacity - 1);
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
  uint32_t hash = (uint32_t)hash_bytes(chars.data, byte_count(chars));
  uint32_t mask = table->capacity - 1, at = hash & mask;
  for (Name *name; (name = table->entries[at]); at = (at + 1) & mask)
    if (name->hash == hash && same_text(name->chars, chars)) return name;
  table->count++;
  return table->entries[at] = new_name(table->arena, chars, hash);
}

Name *name_intern(NameTable *table, Chars chars) {
  if (!chars.length) chars = chars_of_ascii("");
  if (!chars.wide || !chars_fit_latin1(chars)) return intern_canonical(table, chars);
  uint8_t buffer[SHORT_NAME];
  uint8_t *narrow = chars.length <= SHORT_NAME ? buffer : xmalloc(chars.length);
  chars_copy(narrow, false, chars);
  Name *name = intern_canonical(table, (Chars){narrow, chars.length, false});
  if (narrow != buffer) free(narrow);
  return name;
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
