// Text for a terminal. Names and source come from users' programs, so nothing that a terminal
// would obey is let through.
#pragma once

#include "base/text.h"
#include "base/vector.h"

#include <stdio.h>

typedef enum { PLAIN, BOLD, DIM, GOOD, BAD } Style;

// Control characters become U+FFFD, and so do line breaks unless they are allowed. Styles are
// left out where the stream is no terminal, or NO_COLOR is set.
void terminal_print(FILE *stream, Style style, const char *text, bool allow_lines);

// Shows how far a long job is, on standard error if that is a terminal.
void terminal_progress(uint32_t done, uint32_t total);
// Names the job, or with NULL clears the line.
void terminal_progress_of(const char *job);

typedef struct {
  const char *text;
  Style style;
} Cell;

// Aligned columns.
typedef struct {
  uint32_t columns;
  uint32_t right_aligned; // a bit for each column
  Arena arena;
  VECTOR(Cell) cells; // each row has one more than `columns`: a note to print beneath it
} Grid;

// Adds the first row, from titles parted by '|'. A title that begins with '>' aligns right.
void grid_begin(Grid *grid, const char *titles);
// Adds the next cell, starting a new row when the last one is full.
void grid_add(Grid *grid, Style style, const char *format, ...) PRINTF_LIKE(3);
void grid_add_note(Grid *grid, const char *note);
// To standard output. Empty columns are left out, and so is a grid with only titles. Frees the
// grid.
void grid_print(Grid *grid);
