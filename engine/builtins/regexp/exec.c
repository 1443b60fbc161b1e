// Running a regular expression once: lastIndex, the record of the last match, and `exec`'s result.
#include "builtins/regexp/regexp.h"
#include "builtins/string/replacement.h"
#include "builtins/string/utf16.h"

LastMatch regexp_last_match;

enum { RESULT_INDEX, RESULT_INPUT, RESULT_GROUPS };
static Shape *result_shape;

Value regexp_find(const RegExpCode *code, String *subject, uint32_t start, bool sticky) {
  const int32_t *offsets;
  RegExpResult result = regexp_match(code->pattern, string_chars(subject), start, sticky, &offsets);
  if (result == REGEXP_NO_MATCH) return VALUE_FALSE;
  if (result == REGEXP_TOO_COMPLEX) return throw_range_error("Regular expression too complex");
  LastMatch *last = &regexp_last_match;
  last->subject = subject;
  last->input = value_of(subject);
  last->capture_count = code->pattern->capture_count;
  if (UNLIKELY(last->capture_count > last->capacity)) {
    last->capacity = last->capture_count;
    last->offsets = xrealloc(last->offsets, last->capacity * 2UL * sizeof *offsets);
  }
  for (uint32_t i = 0; i < 2 * last->capture_count; i++) last->offsets[i] = offsets[i];
  return VALUE_TRUE;
}

Value regexp_set_last_index(Object *regexp, Value index) {
  if (shape_of(regexp) != regexp_initial_shape() || is_cell(index))
    return object_set(regexp, KEY("lastIndex"), index);
  return regexp->slots->items[0] = index;
}

Value regexp_find_next(RegExp *regexp, String *subject) {
  Value last_index = regexp->object.slots->items[0];
  int64_t start = is_int32(last_index) ? MAX(as_int32(last_index), 0) : TRY_LENGTH(last_index);
  RegExpFlags flags = regexp_flags(regexp);
  if (!(flags & (REGEXP_GLOBAL | REGEXP_STICKY)))
    return regexp_find(regexp->code, subject, 0, false);
  bool found = start <= subject->length &&
               TRY_BOOL(regexp_find(regexp->code, subject, (uint32_t)start, flags & REGEXP_STICKY));
  TRY(regexp_set_last_index(&regexp->object,
                            value_from_int32(found ? regexp_last_match.offsets[1] : 0)));
  return value_from_bool(found);
}

int64_t regexp_advance(String *subject, int64_t index, bool unicode) {
  return index + (unicode && index < subject->length
                      ? U16_LENGTH(code_point_at(string_chars(subject), (uint32_t)index))
                      : 1);
}

static Value last_text(uint32_t capture) {
  return capture_from_offsets(regexp_last_match.subject, regexp_last_match.offsets, capture);
}

static Value last_indices(uint32_t capture) {
  const int32_t *pair = &regexp_last_match.offsets[2UL * capture];
  if (pair[0] < 0) return VALUE_UNDEFINED;
  return value_of(
      array_from_values((Value[]){value_from_int32(pair[0]), value_from_int32(pair[1])}, 2));
}

// `captures`, if not NULL, already holds what each capture is to give.
static Value make_groups(const RegExpCode *code, const Value *captures) {
  const RegExpPattern *pattern = code->pattern;
  if (!pattern->name_count) return VALUE_UNDEFINED;
  Object *groups = object_allocate(
      shape_root(&plain_class, NULL, MIN(pattern->name_count, SHAPE_MAX_INLINE_SLOTS)));
  for (uint32_t i = 0; i < pattern->name_count; i++) {
    Key key = key_unpack(code->group_keys->items[i]);
    uint32_t capture = pattern->names[i].capture;
    Value value = captures ? captures[capture] : last_text(capture);
    if (!is_undefined(value) || object_find(groups, key) == SLOT_NONE)
      object_put(groups, key, value, PROPERTY_DEFAULT);
  }
  return value_of(groups);
}

Value regexp_last_groups(const RegExpCode *code) { return make_groups(code, NULL); }

ALWAYS_INLINE Array *list_captures(Shape *shape, Value (*describe_capture)(uint32_t)) {
  Array *array = object_allocate(shape);
  array->length = regexp_last_match.capture_count;
  ValueArray *elements = array->object.elements = value_array_new(array->length);
  for (uint32_t i = 0; i < array->length; i++) elements->items[i] = describe_capture(i);
  heap_write_barrier(elements);
  return array;
}

static void add_indices(Array *result, const RegExpCode *code) {
  Array *indices = list_captures(vm.array_shape, last_indices);
  object_put(&indices->object, KEY("groups"), make_groups(code, indices->object.elements->items),
             PROPERTY_DEFAULT);
  object_put(&result->object, KEY("indices"), value_of(indices), PROPERTY_DEFAULT);
}

static Value exec_directly(RegExp *regexp, String *subject) {
  if (!TRY_BOOL(regexp_find_next(regexp, subject))) return VALUE_NULL;
  Array *result = list_captures(result_shape, last_text);
  Value groups = make_groups(regexp->code, result->object.elements->items);
  ValueArray *slots = result->object.slots;
  slots->items[RESULT_INDEX] = value_from_int32(regexp_last_match.offsets[0]);
  slots->items[RESULT_INPUT] = value_of(subject);
  slots->items[RESULT_GROUPS] = groups;
  heap_write_barrier(slots);
  if (regexp_flags(regexp) & REGEXP_HAS_INDICES) add_indices(result, regexp->code);
  return value_of(result);
}

Value regexp_exec(Object *regexp, String *subject) {
  if (regexp_is_unmodified(value_of(regexp))) return exec_directly((RegExp *)regexp, subject);
  Value exec = TRY(object_get(regexp, KEY("exec")));
  if (!is_callable(exec)) exec = INTRINSIC_VALUE(regexp_exec);
  Value result = TRY(call(exec, value_of(regexp), ARGUMENTS(value_of(subject))));
  return is_object(result) || is_null(result)
             ? result
             : throw_type_error("%s is not an object or null", describe(result));
}

BUILTIN(regexp_method_exec) {
  RegExp *regexp = THIS(RegExp, &regexp_class);
  return exec_directly(regexp, TRY_STRING(ARG(0)));
}

BUILTIN(regexp_test) {
  if (!is_object(this)) return throw_wrong_receiver(callee, this);
  String *subject = TRY_STRING(ARG(0));
  if (regexp_is_unmodified(this)) return regexp_find_next(as_pointer(this), subject);
  return value_from_bool(!is_null(TRY(regexp_exec(as_object(this), subject))));
}

void regexp_exec_install(void) {
  static const Member methods[] = {
      METHOD("exec", regexp_method_exec, 1), METHOD("test", regexp_test, 1), {0}};
  builtin_add_members(vm.intrinsics.regexp_prototype, "RegExp.prototype", methods);
  vm.intrinsics.regexp_exec =
      as_object(object_own_value(vm.intrinsics.regexp_prototype, KEY("exec")));
  heap_add_roots(&regexp_last_match, offsetof(LastMatch, offsets));
  regexp_last_match.input = value_of(vm.empty_string);
  heap_add_roots(&result_shape, sizeof result_shape);
  result_shape = vm.array_shape;
  Key keys[] = {[RESULT_INDEX] = KEY("index"),
                [RESULT_INPUT] = KEY("input"),
                [RESULT_GROUPS] = KEY("groups")};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    result_shape = shape_add(result_shape, keys[i], PROPERTY_DEFAULT);
}
