// Safe text, colours, progress and tables.
#include "cli/terminal.h"

#include "trace/files.h"

#include <locale.h>
#include <unistd.h>
#include <wchar.h>

static bool has_colours(FILE *stream) {
  static int known[2]; // 0 until asked; then 1 for no and 2 for yes
  int *answer = &known[stream == stderr];
  if (!*answer) {
    const char *refused = getenv("NO_COLOR"), *kind = getenv("TERM");
    *answer = 1 + (isatty(fileno(stream)) && !(refused && *refused) &&
                   !(kind && strcmp(kind, "dumb") == 0));
  }
  return *answer == 2;
}

// C0 and C1 controls, and the marks that turn the direction of text.
static size_t control_length(const uint8_t *c) {
  if (*c < ' ' || *c == 0x7F) return 1;
  if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) return 2;
  bool turns = c[0] == 0xE2 && ((c[1] == 0x80 && c[2] >= 0xAA && c[2] <= 0xAE) ||
                                (c[1] == 0x81 && c[2] >= 0xA6 && c[2] <= 0xA9));
  return turns ? 3 : 0;
}

void terminal_print(FILE *stream, Style style, const char *text, bool allow_lines) {
  static const char *const codes[] = {[BOLD] = "1", [DIM] = "2", [GOOD] = "32", [BAD] = "31"};
  bool styled = style != PLAIN && has_colours(stream);
  Text safe = {0};
  if (styled) text_printf(&safe, "\033[%sm", codes[style]);
  while (*text) {
    size_t control = allow_lines && *text == '\n' ? 0 : control_length((const uint8_t *)text);
    control ? text_add(&safe, *text == '\t' ? " " : "\uFFFD") : text_add_char(&safe, *text);
    text += MAX(control, 1);
  }
  if (styled) text_add(&safe, "\033[m");
  fputs(text_string(&safe), stream);
  text_free(&safe);
}

// ---- Progress ----

static struct {
  const char *job;
  double next_time;
  bool shown;
} progress;

void terminal_progress_of(const char *job) {
  if (progress.shown && isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
  progress = (__typeof__(progress)){
      job, clock_milliseconds() + (isatty(STDERR_FILENO) ? 300 : 3000), false};
}

// A log gets a line now and then instead.
void terminal_progress(uint32_t done, uint32_t total) {
  double now = clock_milliseconds();
  if (!progress.job || now < progress.next_time) return;
  bool terminal = isatty(STDERR_FILENO);
  fprintf(stderr, terminal ? "\rturboscope: %s: %u of %u" : "turboscope: %s: %u of %u\n",
          progress.job, done, total);
  progress.next_time = now + (terminal ? 100 : 5000);
  progress.shown = true;
}

// ---- Grids ----

enum { WIDEST_COLUMN = 60 }; // a longer cell pushes its own row, and not the others

void grid_add(Grid *grid, Style style, const char *format, ...) {
  Text text = {0};
  va_list values;
  va_start(values, format);
  text_vprintf(&text, format, values);
  va_end(values);
  VECTOR_PUSH(&grid->cells, ((Cell){arena_strdup(&grid->arena, text_string(&text)), style}));
  text_free(&text);
  if (grid->cells.count % (grid->columns + 1) == grid->columns)
    VECTOR_PUSH(&grid->cells, (Cell){0});
}

void grid_add_note(Grid *grid, const char *note) {
  VECTOR_LAST(&grid->cells).text = arena_strdup(&grid->arena, note);
}

void grid_begin(Grid *grid, const char *titles) {
  *grid = (Grid){.columns = 1};
  for (const char *c = titles; *c; c++) grid->columns += *c == '|';
  for (uint32_t column = 0; column < grid->columns; column++) {
    if (*titles == '>') grid->right_aligned |= 1U << column, titles++;
    size_t length = strcspn(titles, "|");
    grid_add(grid, BOLD, "%.*s", (int)length, titles);
    titles += length + 1;
  }
}

static int width_of(const char *text) {
  int width = 0;
  mbstate_t state = {0};
  for (wchar_t c = 0; *text; width += c < 0x80 || wcwidth(c) < 0 ? 1 : wcwidth(c)) {
    size_t length = (uint8_t)*text < 0x80 ? (c = 0, 1) : mbrtowc(&c, text, 4, &state);
    if (length > 4) length = 1, c = 0, state = (mbstate_t){0};
    text += length;
  }
  return width;
}

static void print_row(const Grid *grid, const Cell *row, const int *widths) {
  int owed = 0; // spaces, held back so that no line ends in them
  for (uint32_t column = 0; column < grid->columns; column++) {
    if (!widths[column]) continue;
    int padding = MAX(widths[column] - width_of(row[column].text), 0);
    bool right = grid->right_aligned >> column & 1;
    owed += right ? padding : 0;
    if (*row[column].text) {
      printf("%*s", owed, "");
      terminal_print(stdout, row[column].style, row[column].text, false);
      owed = 0;
    }
    owed += (right ? 0 : padding) + 2;
  }
  putchar('\n');
  if (!row[grid->columns].text) return;
  printf("%*s", widths[0] + 2, "");
  terminal_print(stdout, DIM, row[grid->columns].text, false);
  putchar('\n');
}

void grid_print(Grid *grid) {
  setlocale(LC_CTYPE, "C.UTF-8"); // for the widths of characters
  uint32_t stride = grid->columns + 1;
  int *widths = ARENA_ARRAY(&grid->arena, int, stride);
  for (uint32_t i = grid->cells.count; i-- > 0;) {
    uint32_t column = i % stride;
    bool counts = column < grid->columns && (i >= stride || widths[column]);
    int width = counts ? width_of(grid->cells.items[i].text) : 0;
    widths[column] = MAX(widths[column], MIN(width, WIDEST_COLUMN));
  }
  for (uint32_t i = 0; grid->cells.count > stride && i < grid->cells.count; i += stride)
    print_row(grid, &grid->cells.items[i], widths);
  VECTOR_FREE(&grid->cells);
  arena_free(&grid->arena);
}
