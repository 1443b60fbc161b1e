// Iterating over a string's code points.
#include "runtime/iterator.h"
#include "builtins/string/string.h"
#include "builtins/string/utf16.h"

typedef struct {
  Object object;
  String *string;
  uint32_t index;
} StringIterator;

static const ObjectClass string_iterator_class = {
    CLASS_LAYOUT("String Iterator", StringIterator, string)};

BUILTIN(string_iterate) {
  String *string = THIS_STRING();
  StringIterator *iterator =
      object_new_of_class(&string_iterator_class, vm.intrinsics.string_iterator_prototype);
  iterator->string = string;
  return value_of(iterator);
}

BUILTIN(string_iterator_next) {
  StringIterator *iterator = THIS(StringIterator, &string_iterator_class);
  uint32_t start = iterator->index;
  if (start == iterator->string->length) return step_result(VALUE_HOLE, new_target);
  iterator->index += U16_LENGTH(code_point_at(string_chars(iterator->string), start));
  return step_result(value_of(string_slice(iterator->string, start, iterator->index)), new_target);
}

void string_iterator_install(void) {
  static const Member on_strings[] = {METHOD("@@iterator", string_iterate, 0), {0}};
  static const Member methods[] = {
      ITERATOR_NEXT(string_iterator_next, 0), TAG("String Iterator"), {0}};
  builtin_add_members(vm.intrinsics.string_prototype, "String.prototype", on_strings);
  builtin_add_members(vm.intrinsics.string_iterator_prototype, "String Iterator", methods);
}
