#include "host/uncaught.h"

#include "host/host.h"
#include "host/node/node.h"
#include "interpreter/interpreter.h"

#include <unicode/utf16.h>

enum { CONTEXT_WIDTH = 60 }; // of a long line, this much is shown on either side

// Control characters in a program's text must not reach the terminal.
static void add_printable(Text *text, Chars chars) {
  size_t start = text->length;
  text_add_chars(text, chars);
  for (char *c = text->chars + start; c < text->chars + text->length; c++)
    if (((uint8_t)*c < ' ' && *c != '\t') || *c == 0x7F) *c = '?';
}

static void add_excerpt(Text *text, SourceRange range) {
  SourceLocation location = script_locate(range.script, range.start);
  Chars line = string_chars(script_line(range.script, location.line));
  uint32_t column = MIN(location.column - 1, line.length);
  uint32_t first = column > 2 * CONTEXT_WIDTH ? column - CONTEXT_WIDTH : 0;
  uint32_t last = MIN(line.length, column + 2 * CONTEXT_WIDTH);
  add_printable(text, string_chars(range.script->name));
  text_printf(text, ":%u:%u\n", location.line, location.column);
  add_printable(text, chars_slice(line, first, last));
  text_add_char(text, '\n');
  for (uint32_t i = first; i < column; i++)
    if (!U16_IS_TRAIL(chars_at(line, i)))
      text_add_char(text, chars_at(line, i) == '\t' ? '\t' : ' ');
  uint32_t width = MIN(range.end - range.start, last - column);
  for (uint32_t i = 0; i < MAX(width, 1); i++) text_add_char(text, '^');
  text_add(text, "\n\n");
}

const char *uncaught_describe(Value thrown) {
  SourceRange range = error_origin(thrown);
  if (!range.script) range = interpreter_throw_site(thrown);
  Value shown = is_string(thrown) ? thrown : node_inspect_uncaught(thrown);
  if (is_exception(shown)) shown = (take_exception(), text_value(describe(thrown)));
  Text text = {0};
  if (range.script) add_excerpt(&text, range);
  if (!is_instance(thrown, &error_class)) text_add(&text, "Uncaught ");
  text_add_chars(&text, string_chars(as_string(shown)));
  return host_adopt(text_take(&text));
}
