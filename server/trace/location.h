// Between offsets in a source and its lines.
#pragma once

#include "base/text.h"
#include "base/vector.h"
#include "turboscope/trace.h"

// Fills the source's `lines`.
void source_index_lines(TraceSource *source, Arena *arena);

// `location` gains the file, and the line and column if the source is a whole script.
void source_locate(const TraceSource *source, TraceLocation *location);

// The offset of a line and column, both from 1, or NO_ID.
int32_t source_offset(const TraceSource *source, int32_t line, int32_t column);

// The text from an offset on, or NULL if the source lacks it.
const char *source_text_at(const TraceSource *source, int32_t offset);

// Appends the line that holds `offset`, or the part of a long one that lies around it. Returns
// how many of the appended bytes come before the offset, or NO_ID if the source lacks it.
int32_t source_add_line(Text *out, const TraceSource *source, int32_t offset);
