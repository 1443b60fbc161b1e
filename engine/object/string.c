#include "object/vm.h"

// Shorter results are copied: a rope or a slice would take as much room, and keep more alive.
enum { SHORTEST_ROPE = 25, SHORTEST_SLICE = 25 };

static inline String *allocate(size_t size, uint32_t length, uint8_t flags, uint8_t traced) {
  Cell header = {shape_id(vm.string_shape), CELL_STRING, flags, traced, AGE_YOUNG};
  String *string = heap_allocate(size, header);
  string->length = length;
  return string;
}

String *string_allocate(uint32_t length, bool wide, void **units) {
  size_t size = offsetof(String, right) + ((size_t)length << wide);
  String *string = allocate(size, length, wide ? STRING_WIDE : 0, TRACE_NONE);
  string->units = *units = &string->right;
  return string;
}

String *string_new(Chars chars) {
  if (chars.length == 0) return vm.empty_string;
  if (chars.length == 1 && chars_at(chars, 0) <= 0xFF) return vm.unit_strings[chars_at(chars, 0)];
  bool wide = !chars_fit_latin1(chars);
  void *units;
  String *string = string_allocate(chars.length, wide, &units);
  chars_copy(units, wide, chars);
  return string;
}

String *string_borrowing(Chars chars) {
  String *string = allocate(sizeof *string, chars.length, chars.wide ? STRING_WIDE : 0,
                            TRACE_THROUGH(String, units));
  string->units = chars.data;
  return string;
}

String *string_from_utf8(const char *bytes, size_t length) {
  if (utf8_is_ascii(bytes, length)) return string_new((Chars){bytes, (uint32_t)length, false});
  Chars chars = chars_from_utf8(bytes, length);
  String *string = string_new(chars);
  free((void *)chars.data);
  return string;
}

String *string_from_c(const char *utf8) { return string_from_utf8(utf8, strlen(utf8)); }

String *string_from_unit(uint16_t unit) {
  return unit <= 0xFF ? vm.unit_strings[unit] : string_new((Chars){&unit, 1, true});
}

String *string_slice(String *string, uint32_t start, uint32_t end) {
  if (end - start == string->length) return string;
  Chars chars = chars_slice(string_chars(string), start, end);
  return chars.length < SHORTEST_SLICE ? string_new(chars) : string_borrowing(chars);
}

String *string_join(String *left, String *right) {
  if (!left->length) return right;
  if (!right->length) return left;
  uint32_t length = left->length + right->length;
  bool wide = (left->cell.flags | right->cell.flags) & STRING_WIDE;
  if (length < SHORTEST_ROPE) {
    void *units;
    String *flat = string_allocate(length, wide, &units);
    chars_copy(units, wide, string_chars(left));
    chars_copy((char *)units + (left->length << wide), wide, string_chars(right));
    return flat;
  }
  String *rope = allocate(sizeof *rope, length, STRING_ROPE | (wide ? STRING_WIDE : 0),
                          TRACE_THROUGH(String, right));
  rope->left = left;
  rope->right = right;
  return rope;
}

// Recurses into the shorter side alone, so the depth is logarithmic.
static void write_units(char *to, bool wide, const String *string) {
  while (string->cell.flags & STRING_ROPE) {
    char *middle = to + ((size_t)string->left->length << wide);
    if (string->left->length >= string->right->length) {
      write_units(middle, wide, string->right);
      string = string->left;
    } else {
      write_units(to, wide, string->left);
      string = string->right;
      to = middle;
    }
  }
  bool is_wide = string->cell.flags & STRING_WIDE;
  if (string->length == 1 && !wide)
    *to = *(const char *)string->units;
  else
    chars_copy(to, wide, (Chars){string->units, string->length, is_wide});
}

// A flattened rope's buffer. Its unused end lets the next longer rope share it, so that appending
// and reading in turn take linear time.
typedef struct {
  Cell cell;
  uint32_t used, capacity; // in bytes
  char units[];
} RopeBuffer;

static const String *leftmost_leaf(const String *string) {
  while (string->cell.flags & STRING_ROPE) string = string->left;
  return string;
}

static void write_all_but_leftmost(char *to, bool wide, const String *rope) {
  for (; rope->cell.flags & STRING_ROPE; rope = rope->left)
    write_units(to + ((size_t)rope->left->length << wide), wide, rope->right);
}

void string_flatten(String *rope) {
  bool wide = rope->cell.flags & STRING_WIDE;
  uint32_t size = rope->length << wide;
  const String *first = leftmost_leaf(rope);
  bool is_appended = first->cell.flags & STRING_IN_ROPE_BUFFER;
  RopeBuffer *buffer = is_appended ? (RopeBuffer *)first->units - 1 : NULL;
  if (buffer && (bool)(first->cell.flags & STRING_WIDE) == wide &&
      buffer->used == first->length << wide && size <= buffer->capacity) {
    write_all_but_leftmost(buffer->units, wide, rope);
  } else {
    uint32_t capacity = is_appended ? size + size / 2 : size;
    buffer = heap_allocate(sizeof *buffer + capacity, (Cell){.kind = CELL_RECORD});
    buffer->capacity = capacity;
    write_units(buffer->units, wide, rope);
  }
  buffer->used = size;
  rope->cell.flags ^= STRING_ROPE | STRING_IN_ROPE_BUFFER;
  rope->right = NULL;
  HEAP_STORE(rope, units, buffer->units);
}

bool string_equal(String *a, String *b) {
  if (a == b) return true;
  if (a->length != b->length || a->cell.flags & b->cell.flags & STRING_ATOM) return false;
  if (a->hash && b->hash && a->hash != b->hash) return false;
  Chars first = string_chars(a);
  return chars_equal(first, string_chars(b));
}

bool string_equals_ascii(String *string, const char *ascii) {
  return chars_equal(string_chars(string), chars_of_ascii(ascii));
}

const char *string_to_utf8(String *string, size_t *length) {
  Text text = {0};
  text_add_chars(&text, string_chars(string));
  char *utf8 = memcpy(scratch_new(text.length), text_string(&text), text.length);
  if (length) *length = text.length;
  text_free(&text);
  return utf8;
}
