// Making RegExp objects, and sharing compiled patterns between them.
#include "runtime/regexp_object.h"

const ObjectClass regexp_class = {CLASS_LAYOUT("RegExp", RegExp, code)};

// Programs build the same pattern over and over with `new RegExp`.
#define RECENT_CODES 512
// What a compiled pattern holds outside the heap, roughly.
#define BYTES_PER_PATTERN 4096
#define BYTES_PER_PATTERN_UNIT 64

static struct {
  Shape *initial_shape;
  RegExpCode *recent[RECENT_CODES];
} roots;

static Shape *shape_with_prototype(Object *prototype) {
  return shape_add(shape_root(&regexp_class, prototype, 0), KEY("lastIndex"), PROPERTY_WRITABLE);
}

static void ensure_roots(void) {
  if (LIKELY(roots.initial_shape)) return;
  heap_add_roots(&roots, sizeof roots);
  roots.initial_shape = shape_with_prototype(vm.intrinsics.regexp_prototype);
}

Shape *regexp_initial_shape(void) {
  ensure_roots();
  return roots.initial_shape;
}

static void free_pattern(void *code) { regexp_free(((RegExpCode *)code)->pattern); }

static RegExpCode *new_code(String *source, RegExpPattern *pattern) {
  RegExpCode *code = RECORD_NEW(RegExpCode, group_keys);
  code->source = source;
  code->pattern = pattern;
  code->group_keys = value_array_new(pattern->name_count);
  for (uint32_t i = 0; i < pattern->name_count; i++)
    value_array_set(code->group_keys, i, key_pack(key_from_chars(pattern->names[i].name)));
  heap_add_finalizer(code, free_pattern);
  heap_add_external_bytes(BYTES_PER_PATTERN + (size_t)source->length * BYTES_PER_PATTERN_UNIT);
  return code;
}

static Value throw_invalid_pattern(String *source, RegExpFlags flags, const char *error) {
  char letters[sizeof REGEXP_FLAG_LETTERS];
  regexp_print_flags(flags, letters);
  return throw_syntax_error("Invalid regular expression: /%s/%s: %s", string_to_utf8(source, NULL),
                            letters, error);
}

Value regexp_code_for(String *source, RegExpFlags flags) {
  ensure_roots();
  RegExpCode **recent = &roots.recent[(string_hash(source) + flags) % RECENT_CODES];
  if (*recent && (*recent)->pattern->flags == flags && string_equal((*recent)->source, source))
    return value_of(*recent);
  const char *error;
  RegExpPattern *pattern = regexp_compile(string_chars(source), flags, &error);
  if (!pattern) return throw_invalid_pattern(source, flags, error);
  return value_of(*recent = new_code(source, pattern));
}

static RegExp *allocate(Shape *shape, RegExpCode *code) {
  RegExp *regexp = object_allocate(shape);
  regexp->code = code;
  regexp->object.slots->items[0] = value_from_int32(0);
  return regexp;
}

RegExp *regexp_new(RegExpCode *code) { return allocate(regexp_initial_shape(), code); }

RegExp *regexp_new_with_prototype(RegExpCode *code, Object *prototype) {
  if (prototype == vm.intrinsics.regexp_prototype) return regexp_new(code);
  return allocate(shape_with_prototype(prototype), code);
}
