// Turns V8's whole graphs into the edits that lead from each to the next.
#pragma once

#include "import/snapshot.h"
#include "trace/body_writer.h"

// Begins a pass, and writes its edits and blocks. `after` gains the frequency and site of each
// call, which V8 prints only until the call is lowered.
void graph_edits_write(BodyWriter *writer, const Snapshot *before, Snapshot *after,
                       const TraceCompilation *compilation);

// The number of a string of the file.
StringNumber body_span(BodyWriter *writer, Span span);
