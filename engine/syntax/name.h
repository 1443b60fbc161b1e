// Identifiers, property names and string literals. Within one program equal text is one Name,
// so names compare by address.
#pragma once

#include "base/arena.h"
#include "base/chars.h"

#define NAME_NOT_AN_INDEX UINT32_MAX

typedef struct Name {
  Chars chars; // narrow whenever the text fits Latin-1
  uint32_t hash;
  uint8_t token;            // the Token that this text is when written as a word
  uint32_t free_mark;       // scratch for scope analysis
  struct Variable *binding; // while parsing: its innermost declaration in an open scope
  struct Variable *global;  // stands for every reference that no scope declares
} Name;

typedef struct {
  struct NameEntry *entries;
  uint32_t count, capacity;
  Arena *arena;
} NameTable;

// Copies the text if it is new.
Name *name_intern(NameTable *table, Chars chars);
void name_table_free(NameTable *table);

bool name_is(const Name *name, const char *ascii);
// For names of different programs.
bool name_equal(const Name *a, const Name *b);
// The array index (0 to 2^32 - 2) that the name spells canonically, or NAME_NOT_AN_INDEX.
uint32_t name_array_index(const Name *name);
