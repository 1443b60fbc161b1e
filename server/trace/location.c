// Lines end as in JavaScript: at LF, CR, CRLF, U+2028 and U+2029.
#include "trace/location.h"

#include "trace/utf8.h"

enum { EXCERPT_BEFORE = 80, EXCERPT_BYTES = 200 };

static size_t line_break_length(const char *text) {
  if (text[0] == '\n') return 1;
  if (text[0] == '\r') return text[1] == '\n' ? 2 : 1;
  return text[0] == '\xE2' && text[1] == '\x80' && (text[2] == '\xA8' || text[2] == '\xA9') ? 3 : 0;
}

void source_index_lines(TraceSource *source, Arena *arena) {
  VECTOR(TraceLine) lines = {.arena = arena};
  // A byte order mark counts in offsets, but is in no column.
  size_t bom = utf8_bom_length(source->text);
  int32_t offset = MIN(MAX(source->fragment_start, 0), 1 << 30) + (bom != 0);
  VECTOR_PUSH(&lines, ((TraceLine){offset, (uint32_t)bom}));
  const char *next = source->text + bom;
  while (*next) {
    size_t length = line_break_length(next);
    offset += length == 2 ? 2 : utf8_units(*next);
    next += length ? length : 1;
    if (length) VECTOR_PUSH(&lines, ((TraceLine){offset, (uint32_t)(next - source->text)}));
  }
  VECTOR_PUSH(&lines, ((TraceLine){offset, (uint32_t)(next - source->text)}));
  source->lines.items = lines.items;
  source->lines.count = lines.count - 1;
  source->end = offset;
}

static const TraceLine *line_at(const TraceSource *source, int32_t offset) {
  if (offset < MAX(source->fragment_start, 0) || offset > source->end) return NULL;
  uint32_t low = 0, high = source->lines.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(source->lines.items[middle].offset <= offset ? &low : &high) = middle;
  }
  return &source->lines.items[low];
}

void source_locate(const TraceSource *source, TraceLocation *location) {
  location->source = source->id;
  location->file = *source->name ? source->name : NULL;
  const TraceLine *line = line_at(source, location->offset);
  if (!line || source->fragment_start != NO_ID) return;
  location->line = (int32_t)(line - source->lines.items) + 1;
  location->column = MAX(location->offset - line->offset, 0) + 1;
}

int32_t source_offset(const TraceSource *source, int32_t line, int32_t column) {
  if (source->fragment_start != NO_ID || line < 1 || (uint32_t)line > source->lines.count ||
      column < 1 || column - 1 > source->end)
    return NO_ID;
  return source->lines.items[line - 1].offset + column - 1;
}

// Minified lines are long, and mostly ASCII: then there is nothing to count.
static const char *text_in_line(const TraceSource *source, const TraceLine *line, int32_t column) {
  const char *start = source->text + line->byte;
  bool is_ascii = line[1].byte - line->byte == (uint32_t)(line[1].offset - line->offset);
  return is_ascii ? start + column : utf8_skip_units(start, column);
}

const char *source_text_at(const TraceSource *source, int32_t offset) {
  const TraceLine *line = line_at(source, offset);
  if (!line) return NULL;
  if (offset < line->offset) return source->text; // the byte order mark
  return text_in_line(source, line, offset - line->offset);
}

int32_t source_add_line(Text *out, const TraceSource *source, int32_t offset) {
  const TraceLine *line = line_at(source, offset);
  if (!line) return NO_ID;
  int32_t column = MAX(offset - line->offset, 0), skipped = MAX(column - EXCERPT_BEFORE, 0);
  const char *start = text_in_line(source, line, skipped);
  const char *place = utf8_skip_units(start, column - skipped), *end = place;
  while (*end && !line_break_length(end) && (end - start < EXCERPT_BYTES || !utf8_units(*end)))
    end++;
  text_append(out, start, (size_t)(end - start));
  return (int32_t)(place - start);
}

TraceLocation trace_locate(const Trace *trace, int32_t function, int32_t offset) {
  TraceLocation location = {function, NO_ID, offset, NULL, NO_ID, NO_ID};
  const TraceFunction *found = trace_function(trace, function);
  const TraceSource *source = found ? trace_source(trace, found->source) : NULL;
  if (source) source_locate(source, &location);
  return location;
}

TraceLocation trace_locate_position(const Trace *trace, const TraceCompilation *compilation,
                                    RecordedPosition position) {
  return trace_locate(trace, trace_inlined_function(compilation, position.inlining),
                      position.offset);
}
