// Encoding, copying and ordering of described structs.
#include "trace/record.h"

typedef struct __attribute__((packed)) {
  void *items;
  uint32_t count;
} ArrayField;

static void encode_array(const Field *field, ArrayField array, Text *out) {
  bytes_put(out, array.count);
  const int32_t *numbers = array.items;
  for (uint32_t i = 0; i < array.count; i++) {
    if (field->type == FIELD_DOUBLES)
      bytes_put_double(out, ((const double *)array.items)[i]);
    else
      bytes_put_signed(out, (int64_t)numbers[i] - (i ? numbers[i - 1] : 0));
  }
}

static ArrayField decode_array(const Field *field, ByteReader *reader, Arena *arena) {
  uint32_t count = bytes_get_count(reader);
  if (field->type == FIELD_DOUBLES) {
    double *numbers = ARENA_ARRAY(arena, double, count);
    for (uint32_t i = 0; i < count; i++) numbers[i] = bytes_get_double(reader);
    return (ArrayField){numbers, count};
  }
  uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    numbers[i] = (uint32_t)bytes_get_signed(reader) + (i ? numbers[i - 1] : 0);
  return (ArrayField){numbers, count};
}

static int decode_enum(const Field *field, ByteReader *reader) {
  uint64_t value = bytes_get(reader);
  for (int i = 0; field->names[i]; i++)
    if ((uint64_t)i == value) return i;
  reader->failed = true;
  return 0;
}

void record_encode(const RecordType *type, const void *record, Text *out) {
  for (uint32_t i = 0; i < type->field_count; i++) {
    const Field *field = &type->fields[i];
    switch (field->type) {
    case FIELD_INT32: bytes_put_signed(out, FIELD_AT(int32_t, record, field)); break;
    case FIELD_INT64: bytes_put_signed(out, FIELD_AT(int64_t, record, field)); break;
    case FIELD_DOUBLE: bytes_put_double(out, FIELD_AT(double, record, field)); break;
    case FIELD_BOOL: bytes_put(out, FIELD_AT(bool, record, field)); break;
    case FIELD_ENUM: bytes_put(out, FIELD_AT(unsigned, record, field)); break;
    case FIELD_STRING:
    case FIELD_LONG_STRING: bytes_put_string(out, FIELD_AT(const char *, record, field)); break;
    case FIELD_INT32S:
    case FIELD_DOUBLES: encode_array(field, FIELD_AT(ArrayField, record, field), out); break;
    }
  }
}

void record_decode(const RecordType *type, void *record, ByteReader *reader, Arena *arena) {
  for (uint32_t i = 0; i < type->field_count; i++) {
    const Field *field = &type->fields[i];
    switch (field->type) {
    case FIELD_INT32: FIELD_AT(int32_t, record, field) = (int32_t)bytes_get_signed(reader); break;
    case FIELD_INT64: FIELD_AT(int64_t, record, field) = bytes_get_signed(reader); break;
    case FIELD_DOUBLE: FIELD_AT(double, record, field) = bytes_get_double(reader); break;
    case FIELD_BOOL: FIELD_AT(bool, record, field) = bytes_get(reader) != 0; break;
    case FIELD_ENUM: FIELD_AT(int, record, field) = decode_enum(field, reader); break;
    case FIELD_STRING:
    case FIELD_LONG_STRING: FIELD_AT(const char *, record, field) = bytes_get_string(reader); break;
    case FIELD_INT32S:
    case FIELD_DOUBLES: FIELD_AT(ArrayField, record, field) = decode_array(field, reader, arena);
    }
  }
}

void record_copy_strings(const RecordType *type, void *record, Arena *arena) {
  for (uint32_t i = 0; i < type->field_count; i++) {
    const Field *field = &type->fields[i];
    if (field->type != FIELD_STRING && field->type != FIELD_LONG_STRING) continue;
    const char **string = &FIELD_AT(const char *, record, field);
    if (*string) *string = arena_strdup(arena, *string);
  }
}

static int compare_field(const Field *field, const void *a, const void *b) {
  if (field->type == FIELD_STRING) {
    const char *x = FIELD_AT(const char *, a, field), *y = FIELD_AT(const char *, b, field);
    return strcmp(x ? x : "", y ? y : "");
  }
  int32_t x = FIELD_AT(int32_t, a, field), y = FIELD_AT(int32_t, b, field);
  return (x > y) - (x < y);
}

int record_compare_keys(const RecordType *type, const void *a, const void *b) {
  int order = 0;
  for (uint32_t i = 0; i < type->key_count && order == 0; i++)
    order = compare_field(&type->fields[i], a, b);
  return order;
}
