// Numbers, counts and places in words.
#include "insight/wording.h"

#include "trace/files.h"
#include "trace/location.h"

#include <ctype.h>
#include <math.h>

void words_add_number(Text *out, double number) {
  text_printf(out, fabs(number) >= 1000 && fabs(number) < 1e15 ? "%.0f" : "%.4g", number);
}

void words_add_count(Text *out, int64_t count, const char *noun) {
  text_printf(out, "%ld %s%s", count, noun, count == 1 ? "" : "s");
}

void words_add_place(Text *out, TraceLocation location) {
  if (!location.file) return;
  text_printf(out, " %s %s", location.line == NO_ID ? "in" : "at", path_base_name(location.file));
  if (location.line != NO_ID) text_printf(out, ":%d", location.line);
}

static bool is_in_name(char c) { return isalnum((uint8_t)c) || c == '_' || c == '$' || c & 0x80; }

void words_add_name_at(Text *out, const Trace *trace, TraceLocation location) {
  enum { LONGEST = 200 };
  const TraceSource *source = trace_source(trace, location.source);
  const char *start = source ? source_text_at(source, location.offset) : NULL, *end = start;
  if (!start) return;
  if (*start == '.') end = ++start;
  while (is_in_name(*end) && end - start < LONGEST) end++;
  while (start > source->text && is_in_name(start[-1]) && end - start < LONGEST) start--;
  if (end - start < LONGEST) text_append(out, start, (size_t)(end - start));
}
