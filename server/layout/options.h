// What to draw, and how.
#pragma once

#include "base/text.h"
#include "base/vector.h"

typedef enum { VIEW_BLOCKS, VIEW_NODES } View;
typedef enum { THEME_LIGHT, THEME_DARK } Theme;
typedef enum { SHOW_FRAME_STATES, SHOW_CONSTANTS, SHOW_DEAD, SHOW_TYPES, SHOW_COUNT } Extra;

typedef VECTOR(int32_t) IdList;

typedef struct {
  View view;
  Theme theme;
  bool show[SHOW_COUNT];
  IdList focus;
  int32_t depth;
  IdList collapse;
  bool collapse_all;
} DrawOptions;

// Gives an option's text, or NULL when it is not set.
typedef const char *OptionSource(void *context, const char *name);

// Reads the options of options.def. For a wrong value, appends a sentence to `error`.
MUST_USE bool draw_options_read(DrawOptions *options, OptionSource *source, void *context,
                                Arena *arena, Text *error);
