// A Graphviz plugin that measures text and writes SVG. Graphviz's own spend most of a drawing's
// time in Pango and printf, and repeat the font on every word.
#pragma once

#include "base/common.h" // before Graphviz, which also defines MIN and MAX

#include <graphviz/gvc.h>

#define SVG_DEVICE "svg:compact"

// A context that has the plugin. Its text measurements serve no other device.
GVC_t *svg_plugin_context(void);
