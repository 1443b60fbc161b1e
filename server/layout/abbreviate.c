// Shortens parameters one comma-separated item at a time.
#include "layout/abbreviate.h"

enum { ADDRESS_TAIL = 4 };

typedef struct {
  const char *start, *end;
} Span;

static bool take_prefix(Span *span, const char *prefix) {
  size_t length = strlen(prefix);
  if ((size_t)(span->end - span->start) < length || memcmp(span->start, prefix, length) != 0)
    return false;
  span->start += length;
  return true;
}

static Span up_to(Span span, const char *mark) {
  const char *found = memmem(span.start, span.end - span.start, mark, strlen(mark));
  return (Span){span.start, found ? found : span.end};
}

static void add(Text *out, Span span) { text_append(out, span.start, span.end - span.start); }

// An item ends at a comma that no bracket or quote encloses.
static const char *end_of_item(const char *c) {
  int depth = 0;
  for (bool quoted = false; *c; c++) {
    if (*c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c[0] == ',' && c[1] == ' ' && depth <= 0) break;
    depth += (strchr("<([{", *c) != NULL) - (strchr(">)]}", *c) != NULL);
  }
  return c;
}

static bool says_nothing(Span item) {
  static const char *const words[] = {"None",  "none",   "Unspecified", "sloppy",
                                      "dense", "Ignore", "tagged base", "UNOPTIMIZED_FRAME"};
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    Span rest = item;
    if (take_prefix(&rest, words[i]) && rest.start == rest.end) return true;
  }
  return take_prefix(&item, "FeedbackSource(") || take_prefix(&item, "sparse:");
}

// What V8 prints between angle brackets after an address.
static void add_object(Text *out, Span object) {
  if (take_prefix(&object, "String[")) {
    object.start = up_to(object, " ").end;
    if (!take_prefix(&object, " #")) take_prefix(&object, " ");
    text_add_char(out, '"');
    add(out, object);
    text_add_char(out, '"');
  } else if (take_prefix(&object, "JSFunction ") || take_prefix(&object, "SharedFunctionInfo ")) {
    Span name = *object.start == '(' ? (Span){object.start, object.start} : up_to(object, " (sfi");
    add(out, name);
    if (name.start == name.end) text_add(out, "function");
  } else {
    take_prefix(&object, "Odd Oddball: ");
    if (!take_prefix(&object, "Code BUILTIN ")) take_prefix(&object, "CodeDataContainer BUILTIN ");
    add(out, up_to(up_to(object, " map = "), "["));
  }
}

// The name in "0x1a2d: [String] in OldSpace: #next", or an empty span.
static Span field_name(Span item) {
  Span rest = {up_to(item, ": [String] ").end, item.end};
  rest.start = up_to(rest, "#").end;
  take_prefix(&rest, "#");
  return rest;
}

static void add_item(Text *out, Span item) {
  static const char *const kinds[] = {"heap object: ", "compressed heap object: ",
                                      "external: ",    "smi: ",
                                      "word32: ",      "word64: ",
                                      "float64: ",     "number: "};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) take_prefix(&item, kinds[i]);
  const char *bracket = up_to(item, "<").end;
  if (strncmp(item.start, "0x", 2) == 0 && bracket < item.end && item.end[-1] == '>') {
    Span object = {bracket + 1, item.end - 1};
    add_object(out, object);
    // Maps have no names, so the end of the address tells them apart.
    if (take_prefix(&object, "Map") && bracket - item.start > ADDRESS_TAIL) {
      text_add_char(out, '@');
      add(out, (Span){bracket - ADDRESS_TAIL - 1, bracket - 1});
    }
  } else if (take_prefix(&item, "<function ")) {
    add(out, up_to(item, ">"));
  } else if (take_prefix(&item, "Code:") || take_prefix(&item, "JS:")) {
    add(out, up_to(up_to(item, ":"), " Descriptor"));
  } else {
    if (!take_prefix(&item, "debug name: ")) take_prefix(&item, "kRep");
    add(out, up_to(item, "|kType"));
  }
}

void abbreviate_parameters(const char *parameters, Text *out) {
  text_clear(out);
  while (parameters && *parameters) {
    Span item = {parameters, end_of_item(parameters)};
    parameters = *item.end ? item.end + 2 : item.end;
    if (says_nothing(item)) continue;
    Span field = field_name(item);
    if (field.start < field.end) item = field;
    bool is_name = field.start < field.end || up_to(item, " <String[").end < item.end;
    if (is_name) text_clear(out);
    if (out->length) text_add(out, ", ");
    add_item(out, item);
    if (is_name) return;
  }
}
