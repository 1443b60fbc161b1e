// Annex B's methods that wrap a string in an HTML tag.
#include "builtins/string/string.h"

// method, tag, attribute, length
// clang-format off
#define HTML_METHODS(X)              \
  X(anchor, "a", "name", 1)          \
  X(big, "big", NULL, 0)             \
  X(blink, "blink", NULL, 0)         \
  X(bold, "b", NULL, 0)              \
  X(fixed, "tt", NULL, 0)            \
  X(fontcolor, "font", "color", 1)   \
  X(fontsize, "font", "size", 1)     \
  X(italics, "i", NULL, 0)           \
  X(link, "a", "href", 1)            \
  X(small, "small", NULL, 0)         \
  X(strike, "strike", NULL, 0)       \
  X(sub, "sub", NULL, 0)             \
  X(sup, "sup", NULL, 0)
// clang-format on

static void add_attribute(StringBuilder *out, const char *name, Chars value) {
  string_builder_add_unit(out, ' ');
  string_builder_add_ascii(out, name);
  string_builder_add_ascii(out, "=\"");
  for (uint32_t i = 0; i < value.length; i++) {
    if (chars_at(value, i) == '"')
      string_builder_add_ascii(out, "&quot;");
    else
      string_builder_add_unit(out, chars_at(value, i));
  }
  string_builder_add_unit(out, '"');
}

static Value wrap_in_tag(String *content, const char *tag, const char *attribute, Value value) {
  StringBuilder out = {0};
  string_builder_add_unit(&out, '<');
  string_builder_add_ascii(&out, tag);
  if (attribute) add_attribute(&out, attribute, string_chars(TRY_STRING(value)));
  string_builder_add_unit(&out, '>');
  string_builder_add(&out, content);
  string_builder_add_ascii(&out, "</");
  string_builder_add_ascii(&out, tag);
  string_builder_add_unit(&out, '>');
  return string_builder_result(&out);
}

#define X(method, tag, attribute, length)                                                          \
  BUILTIN(html_##method) { return wrap_in_tag(THIS_STRING(), tag, attribute, ARG(0)); }
HTML_METHODS(X)
#undef X

#define X(method, tag, attribute, length) METHOD(#method, html_##method, length),
const Member string_html_methods[] = {HTML_METHODS(X){0}};
