// Values and callees in words, for error messages.
#include "bytecode/bytecode.h"
#include "object/frame.h"
#include "runtime/bigint.h"
#include "runtime/convert.h"

enum { LONGEST_QUOTE = 100 };

static const char *collected(Text *text) {
  char *copy = memcpy(scratch_new(text->length), text_string(text), text->length);
  text_free(text);
  return copy;
}

static void add_shortened(Text *text, Chars chars) {
  text_add_chars(text, chars_slice(chars, 0, MIN(chars.length, LONGEST_QUOTE)));
  if (chars.length > LONGEST_QUOTE) text_add(text, "...");
}

static void add_object(Text *text, const Object *object) {
  if (object->cell.kind == CELL_FUNCTION) {
    text_add(text, "function ");
    add_shortened(text, string_chars(shared_display_name(((const Function *)object)->shared)));
    text_add(text, "()");
    return;
  }
  String *name = shape_constructor_name(shape_of(object));
  text_add(text, "#<");
  add_shortened(text, name && name->length ? string_chars(name) : chars_of_ascii("Object"));
  text_add(text, ">");
}

const char *describe(Value value) {
  if (is_hole(value)) return "uninitialized";
  if (is_symbol(value)) return describe_key(key_unpack(value));
  Text text = {0};
  if (is_object(value)) {
    add_object(&text, as_object(value));
    return collected(&text);
  }
  Value string = to_string(value);
  if (is_exception(string)) return (take_exception(), "a BigInt");
  if (is_string(value)) text_add_char(&text, '"');
  add_shortened(&text, string_chars(as_string(string)));
  if (is_string(value)) text_add_char(&text, '"');
  return collected(&text);
}

const char *describe_key(Key key) {
  Text text = {0};
  text_add_key(&text, key);
  return collected(&text);
}

static bool keep_innermost(const Activation *activation, void *innermost) {
  *(Activation *)innermost = *activation;
  return false;
}

static bool is_path_unit(uint16_t unit) {
  return number_digit_value(unit) < 36 || unit == '_' || unit == '$' || unit == '.' ||
         unit == '#' || (unit >= 0x80 && !number_is_space(unit));
}

// The dotted path around `position`, such as `this.items.push`; NULL if there is none.
static const char *path_in_source(Chars source, uint32_t position) {
  uint32_t start = position, end = position;
  while (end < source.length && is_path_unit(chars_at(source, end))) end++;
  while (start > 0 && is_path_unit(chars_at(source, start - 1))) start--;
  if (start == end) return NULL;
  Text text = {0};
  if (chars_at(source, start) == '.') text_add(&text, "(intermediate value)");
  add_shortened(&text, chars_slice(source, start, end));
  return collected(&text);
}

static const char *describe_running_call(Value callee, bool is_new) {
  Activation top = {0};
  stack_walk(keep_innermost, &top);
  if (!top.shared) return describe(callee);
  const SharedFunction *shared = top.shared;
  Chars source = string_chars(shared->script->source);
  uint32_t position = bytecode_position_at(shared->bytecode, top.bytecode_offset);
  if (is_new) {
    Bytecode running = bytecode_decode(shared->bytecode, top.bytecode_offset).bytecode;
    Chars keyword = chars_slice(source, position, MIN(position + 4, source.length));
    if ((running != BC_New && running != BC_NewWithSpread) ||
        !chars_equal(keyword, chars_of_ascii("new ")))
      return describe(callee);
    position += keyword.length;
  }
  const char *path = path_in_source(source, position);
  return path ? path : describe(callee);
}

const char *describe_callee(Value callee) { return describe_running_call(callee, false); }
const char *describe_constructor(Value callee) { return describe_running_call(callee, true); }
