// Hashing and interning strings. The table of atoms is weak.
#include "base/map.h"
#include "object/string.h"

typedef struct {
  String *atom;
  uint32_t hash;
} AtomEntry;

static struct {
  AtomEntry *entries;
  uint32_t count, capacity;
} atoms;

// Equal text must hash alike in either width.
static uint32_t hash_chars(Chars chars) {
  uint64_t hash;
  if (chars.wide && chars_fit_latin1(chars)) {
    void *narrow = scratch_new(chars.length);
    chars_copy(narrow, false, chars);
    hash = hash_bytes(narrow, chars.length);
  } else {
    hash = hash_bytes(chars.data, (size_t)chars.length << chars.wide);
  }
  return (uint32_t)hash | 1U << 31;
}

uint32_t string_hash(String *string) {
  if (!string->hash) string->hash = hash_chars(string_chars(string));
  return string->hash;
}

static void place(AtomEntry entry) {
  uint32_t i = entry.hash;
  while (atoms.entries[i & (atoms.capacity - 1)].atom) i++;
  atoms.entries[i & (atoms.capacity - 1)] = entry;
  atoms.count++;
}

static void rebuild(uint32_t capacity, bool drop_dead) {
  AtomEntry *old = atoms.entries;
  uint32_t old_capacity = atoms.capacity;
  atoms.entries = xcalloc(capacity, sizeof *old);
  atoms.capacity = capacity;
  atoms.count = 0;
  for (uint32_t i = 0; i < old_capacity; i++)
    if (old[i].atom && (!drop_dead || heap_is_marked(old[i].atom))) place(old[i]);
  free(old);
}

static void drop_dead_atoms(void) { rebuild(atoms.capacity, true); }

void atoms_init(void) {
  static const HeapClient client = {.clear_dead = drop_dead_atoms};
  heap_add_client(&client);
  rebuild(4096, false);
}

static String *find(Chars chars, uint32_t hash) {
  for (uint32_t i = hash;; i++) {
    const AtomEntry *entry = &atoms.entries[i & (atoms.capacity - 1)];
    if (!entry->atom) return NULL;
    if (entry->hash == hash && chars_equal(string_chars(entry->atom), chars)) return entry->atom;
  }
}

static String *add(String *string, uint32_t hash) {
  if (atoms.count >= atoms.capacity / 2) rebuild(atoms.capacity * 2, false);
  string->hash = hash;
  string->cell.flags |= STRING_ATOM;
  place((AtomEntry){string, hash});
  heap_remember(string); // young collections do not look at the table
  return string;
}

// A copy of its own keeps an atom from holding on to the long string that it was cut from.
static String *add_copy(Chars chars, uint32_t hash) {
  bool wide = !chars_fit_latin1(chars);
  void *units;
  String *copy = string_allocate(chars.length, wide, &units);
  chars_copy(units, wide, chars);
  return add(copy, hash);
}

String *string_intern(String *string) {
  if (string->cell.flags & STRING_ATOM) return string;
  uint32_t hash = string_hash(string);
  String *atom = find(string_chars(string), hash);
  if (atom) return atom;
  return string->cell.traced ? add_copy(string_chars(string), hash) : add(string, hash);
}

String *string_intern_chars(Chars chars) {
  uint32_t hash = hash_chars(chars);
  String *atom = find(chars, hash);
  return atom ? atom : add_copy(chars, hash);
}
