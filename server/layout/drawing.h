// A finished layout: boxes with coloured text, and wires between them. It holds no pointers into
// the trace, and its parts are flat arrays, so that it can be sent to a worker.
// Lengths are in points; y grows downwards.
#pragma once

#include "base/vector.h"
#include "turboscope/recorder.h"

// All text is set in one monospaced font. Pango rounds a glyph's width to whole pixels at 96 to
// the inch, which at this size changes next to nothing.
#define FONT_SIZE 12.5
#define COLUMN_WIDTH (FONT_SIZE * 0.6021)
enum { LINE_HEIGHT = 15, TEXT_MARGIN = 8 };

typedef enum {
  INK_NONE,
#define INK(name, light, dark) INK_##name,
#include "layout/inks.def"
#undef INK
} Ink;

typedef struct {
  int32_t x, y;
} Point;

typedef struct {
  int32_t x, y, width, height;
} Rect;

// Some neighbouring entries of one of the drawing's arrays.
typedef struct {
  uint32_t start, end;
} Range;

// A piece of a line in one colour. Its text is valid UTF-8 without control characters.
typedef struct {
  Range bytes;
  Ink ink;
  uint16_t columns;
  bool starts_line;
  bool flush_right; // the line's spare room goes before it
} Run;

// In the order in which they are painted.
typedef enum {
  BOX_LOOP,    // id: the header block's
  BOX_BLOCK,   // id: the block's
  BOX_CAPTION, // id: the block's
  BOX_ROW,     // id: the node's
  BOX_NODE,    // id: the node's
  BOX_LEGEND,  // id: its place among the boxes
  BOX_KIND_COUNT
} BoxKind;

typedef struct {
  BoxKind kind;
  int32_t id;
  Rect rect;
  Ink fill, border;
  Range runs;
  int32_t inlining; // the inlined body that its node is part of, or 0
  bool collapsed;   // it stands for that whole body
  bool dashed;
} Box;

typedef struct {
  uint32_t from, to; // boxes
  EdgeKind kind;
  bool strong;  // part of the hot path
  Range points; // the corners, from start to end
} Wire;

typedef struct {
  Rect bounds;
  VECTOR(Box) boxes;
  VECTOR(Wire) wires;
  VECTOR(Run) runs;
  VECTOR(Point) points;
  VECTOR(char) bytes;
} Drawing;

static inline Ink edge_ink(EdgeKind kind) {
  if (kind == EDGE_CONTROL) return INK_CONTROL;
  if (kind == EDGE_EFFECT) return INK_EFFECT;
  return kind == EDGE_VALUE ? INK_VALUE : INK_STATE;
}

static inline Rect rect_union(Rect a, Rect b) {
  int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
  return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                MAX(a.y + a.height, b.y + b.height) - y};
}
