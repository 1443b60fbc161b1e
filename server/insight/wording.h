// Small pieces of the sentences that answers are made of.
#pragma once

#include "base/text.h"
#include "turboscope/trace.h"

// To four digits or as a whole number: "0.3333", "28", "160335".
void words_add_number(Text *out, double number);
// "1 byte", "61 bytes".
void words_add_count(Text *out, int64_t count, const char *noun);
// " at file.js:3", " in file.js", or nothing.
void words_add_place(Text *out, TraceLocation location);

// Appends the name at or just before a place in the source: the callee of a call, the property of
// an access. It stays the same when lines move.
void words_add_name_at(Text *out, const Trace *trace, TraceLocation location);
