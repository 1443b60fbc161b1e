// Writes the coloured text of one box into a drawing, and measures it.
#pragma once

#include "layout/drawing.h"

typedef struct {
  Drawing *drawing;
  Range runs;
  uint32_t column, widest, lines;
  Ink only_ink; // unless INK_NONE, it replaces all others
} Label;

// Only the newest label of a drawing can be added to.
Label label_begin(Drawing *drawing);

// The text may be anything: what cannot be drawn is replaced. Past `limit` columns it ends in "…".
void label_add_clipped(Label *label, Ink ink, const char *text, uint32_t limit);
void label_add(Label *label, Ink ink, const char *text);
void label_add_number(Label *label, Ink ink, const char *prefix, uint32_t number);
void label_add_flush_right(Label *label, Ink ink, const char *text, uint32_t limit);
// Adds spaces up to a column.
void label_pad(Label *label, uint32_t column);
static inline void label_space(Label *label) { label_pad(label, label->column + 1); }
// What follows goes on a new line, unless this one is empty.
static inline void label_break(Label *label) { label->column = 0; }

// Of a box that holds the label.
int32_t label_width(const Label *label);

// How many columns some UTF-8 takes.
uint32_t text_columns(const char *text);
