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

static int bracket_step(uint16_t unit) {
  return (unit == '(' || unit == '[') - (unit == ')' || unit == ']');
}

// From the bracket at `at` to its partner, in either direction; `at` if it has none nearby.
static uint32_t matching_bracket(Chars source, uint32_t at) {
  int step = bracket_step(chars_at(source, at)), depth = 0;
  for (uint32_t i = at, left = LONGEST_QUOTE; i < source.length && left--; i += step)
    if (!(depth += bracket_step(chars_at(source, i)))) return i;
  return at;
}

// Goes back over names, subscripts and calls, and over the spaces before a dot.
static uint32_t path_start(Chars source, uint32_t start) {
  while (start > 0) {
    uint16_t unit = chars_at(source, start - 1), next = chars_at(source, start);
    uint32_t before = start - 1;
    if (number_is_space(unit) && next == '.') {
      before = number_trim_end(chars_slice(source, 0, start)).length;
      if (before && bracket_step(chars_at(source, before - 1)) < 0)
        before = matching_bracket(source, before - 1);
    } else if (bracket_step(unit) < 0 && (next == '.' || next == '?' || bracket_step(next) > 0)) {
      before = matching_bracket(source, before);
    } else if (!is_path_unit(unit) && !(unit == '?' && next == '.')) {
      break;
    }
    start = before;
  }
  bool is_spread =
      chars_equal(chars_slice(source, start, MIN(start + 3, source.length)), chars_of_ascii("..."));
  return is_spread ? start + 3 : start;
}

static uint32_t path_end(Chars source, uint32_t end) {
  for (; end < source.length; end++) {
    if (chars_at(source, end) == '[')
      end = matching_bracket(source, end);
    else if (!is_path_unit(chars_at(source, end)))
      break;
  }
  return end;
}

// The path around `position`, such as `this.items(...)[i].push`; NULL if there is none.
static const char *path_in_source(Chars source, uint32_t position) {
  if (position >= source.length) return NULL;
  uint32_t start = path_start(source, position), end = path_end(source, position);
  if (start >= end) return NULL;
  StringBuilder path = {0};
  if (chars_at(source, start) == '.') string_builder_add_ascii(&path, "(intermediate value)");
  for (uint32_t i = start; i < end; i++) {
    uint16_t unit = chars_at(source, i);
    uint32_t last = bracket_step(unit) > 0 ? matching_bracket(source, i) : i;
    if (unit == '(' && i > start)
      string_builder_add_ascii(&path, "(...)");
    else if (!number_is_space(unit))
      string_builder_add_chars(&path, chars_slice(source, i, last + 1));
    i = last;
  }
  Text text = {0};
  add_shortened(&text, string_chars(string_builder_finish(&path)));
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
