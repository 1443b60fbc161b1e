// Lays out one moment of a compilation. The result depends on nothing but the arguments.
#pragma once

#include "layout/drawing.h"
#include "layout/options.h"
#include "turboscope/trace.h"

// The drawing lives in the arena.
Drawing *layout_graph(const Trace *trace, const TraceCompilation *compilation,
                      const TraceGraph *graph, const DrawOptions *options, Arena *arena);
