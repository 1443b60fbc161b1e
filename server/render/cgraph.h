// Turns a drawing into a Graphviz graph in which everything has its position.
#pragma once

#include "layout/drawing.h"
#include "layout/options.h"

#include <graphviz/cgraph.h>

#define FONT_FAMILY "DejaVu Sans Mono,Menlo,Consolas,monospace"
#define NO_BREAK_SPACE "\u00A0"
enum { PAGE_MARGIN = 18 };

// In the SVG, a node of the compiler's graph has the id "n12" and a block "B3". Their classes are
// "loop", "block", "caption", "row", "box" or "legend", with "in5" for a node of inlining 5 and
// "collapsed" if it stands for all of it. An edge's class is its kind.
Agraph_t *cgraph_from_drawing(const Drawing *drawing, Theme theme);
