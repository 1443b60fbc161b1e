// Cleans, clips and measures the text of labels.
#include "layout/label.h"

#include <math.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

enum { NO_BREAK_SPACE = 0xA0, ELLIPSIS = 0x2026, REPLACEMENT = 0xFFFD, LONGEST_RUN = 200 };

// Every character of a label has width, so a limit on columns also limits bytes.
static uint32_t columns_of(UChar32 c) {
  if (c < 0x1100) return 1;
  int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

// XML cannot hold most control characters, and those of bidirectional text would reorder a line.
static UChar32 next_drawable(const char *text, int32_t *index) {
  UChar32 c;
  U8_NEXT_OR_FFFD(text, *index, -1, c);
  if (c >= ' ' && c < 0x7F) return c;
  if (c == '\n' || c == '\t' || c == '\r') return ' ';
  bool unfit = u_iscntrl(c) || U_IS_UNICODE_NONCHAR(c);
  return unfit ? REPLACEMENT : c;
}

uint32_t text_columns(const char *text) {
  uint32_t columns = 0;
  for (int32_t i = 0; text[i];) columns += columns_of(next_drawable(text, &i));
  return columns;
}

Label label_begin(Drawing *drawing) {
  return (Label){drawing, .runs = {drawing->runs.count, drawing->runs.count}};
}

static Run *start_run(Label *label, Ink ink) {
  Drawing *drawing = label->drawing;
  uint32_t at = drawing->bytes.count;
  if (label->only_ink) ink = label->only_ink;
  VECTOR_PUSH(&drawing->runs, (Run){{at, at}, ink, .starts_line = !label->column});
  label->runs.end++;
  label->lines += !label->column;
  return &VECTOR_LAST(&drawing->runs);
}

// Each run is an element of the picture, so the last is used again where it can be.
static Run *run_in(Label *label, Ink ink) {
  if (!label->column) return start_run(label, ink);
  Run *last = &VECTOR_LAST(&label->drawing->runs);
  return last->ink == ink || label->only_ink ? last : start_run(label, ink);
}

static void put(Label *label, Run *run, UChar32 c) {
  Drawing *drawing = label->drawing;
  VECTOR_RESERVE(&drawing->bytes, drawing->bytes.count + U8_MAX_LENGTH);
  U8_APPEND_UNSAFE(drawing->bytes.items, drawing->bytes.count, c);
  run->bytes.end = drawing->bytes.count;
  run->columns += columns_of(c);
  label->column += columns_of(c);
  label->widest = MAX(label->widest, label->column);
}

static void put_text(Label *label, Run *run, const char *text, uint32_t limit) {
  uint32_t end = label->column + limit;
  for (int32_t i = 0; text[i];) {
    UChar32 c = next_drawable(text, &i);
    bool fits = label->column + columns_of(c) + (text[i] != 0) <= end;
    put(label, run, fits ? c : ELLIPSIS);
    if (!fits) break;
  }
}

void label_add_clipped(Label *label, Ink ink, const char *text, uint32_t limit) {
  if (*text) put_text(label, run_in(label, ink), text, limit);
}

void label_add(Label *label, Ink ink, const char *text) {
  label_add_clipped(label, ink, text, LONGEST_RUN);
}

void label_add_number(Label *label, Ink ink, const char *prefix, uint32_t number) {
  char digits[sizeof "4294967295"] = "", *first = digits + sizeof digits - 1;
  do *--first = (char)('0' + number % 10);
  while (number /= 10);
  label_add(label, ink, prefix);
  label_add(label, ink, first);
}

void label_add_flush_right(Label *label, Ink ink, const char *text, uint32_t limit) {
  label_pad(label, label->column + 2);
  Run *run = start_run(label, ink);
  run->flush_right = true;
  put_text(label, run, text, limit);
}

// SVG drops plain spaces that open a run or follow another.
void label_pad(Label *label, uint32_t column) {
  if (label->column >= column) return;
  bool opens_line = !label->column;
  Run *run = opens_line ? start_run(label, INK_VALUE) : &VECTOR_LAST(&label->drawing->runs);
  if (!opens_line) put(label, run, ' ');
  while (label->column < column) put(label, run, NO_BREAK_SPACE);
}

int32_t label_width(const Label *label) {
  return (int32_t)ceil(label->widest * COLUMN_WIDTH) + 2 * TEXT_MARGIN;
}
