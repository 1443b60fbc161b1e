// Describes a struct field by field, so that one piece of code can copy, encode or store any.
#pragma once

#include "base/arena.h"
#include "trace/bytes.h"

typedef enum {
  FIELD_INT32,
  FIELD_INT64,
  FIELD_DOUBLE,
  FIELD_BOOL,
  FIELD_ENUM,
  FIELD_STRING,
  FIELD_LONG_STRING, // compressed in a file
  FIELD_INT32S,      // a pointer, followed in the struct by a uint32_t count
  FIELD_DOUBLES,     // the same
} FieldType;

typedef struct {
  const char *name;
  FieldType type;
  uint32_t offset;
  const char *const *names; // of an enum's values; ends with NULL
} Field;

typedef struct {
  const char *name;
  size_t size;
  const Field *fields;
  uint32_t field_count;
  uint32_t key_count; // the first fields identify a row and give the order; 0 for no key
} RecordType;

#define FIELD_AT(Type, record, field) (*(Type *)((char *)(record) + (field)->offset))

void record_encode(const RecordType *type, const void *record, Text *out);
// Strings point into the reader's bytes, and arrays into the arena.
void record_decode(const RecordType *type, void *record, ByteReader *reader, Arena *arena);
void record_copy_strings(const RecordType *type, void *record, Arena *arena);
int record_compare_keys(const RecordType *type, const void *a, const void *b);
