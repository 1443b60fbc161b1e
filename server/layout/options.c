// Parses drawing options.
#include "layout/options.h"

enum { DEFAULT_DEPTH = 2, MOST_DIGITS = 9 };

// The place of a word in a list such as "blocks|nodes" or "a,b,c", or -1.
static int find_word(const char *words, const char *word, size_t length) {
  for (int index = 0;; index++) {
    size_t size = strcspn(words, "|,");
    if (size == length && memcmp(words, word, length) == 0) return index;
    if (!words[size]) return -1;
    words += size + 1;
  }
}

static bool read_number(const char *text, size_t length, int32_t *number) {
  if (!length || length > MOST_DIGITS || strspn(text, "0123456789") != length) return false;
  *number = (int32_t)strtol(text, NULL, 10);
  return true;
}

static bool read_ids(const char *text, IdList *ids) {
  for (size_t length; *text; text += length + (text[length] == ',')) {
    length = strcspn(text, ",");
    int32_t id;
    if (!read_number(text, length, &id)) return false;
    VECTOR_PUSH(ids, id);
  }
  return true;
}

static bool read_flags(const char *text, const char *words, bool *flags) {
  for (size_t length; *text; text += length + (text[length] == ',')) {
    length = strcspn(text, ",");
    int index = find_word(words, text, length);
    if (index < 0) return false;
    flags[index] = true;
  }
  return true;
}

// `form` is the option's value in options.def; its words are in the order of their enum.
static bool read_option(DrawOptions *options, const char *name, const char *form,
                        const char *text) {
  if (strcmp(name, "show") == 0) return read_flags(text, form, options->show);
  if (strcmp(name, "focus") == 0) return read_ids(text, &options->focus);
  if (strcmp(name, "depth") == 0) return read_number(text, strlen(text), &options->depth);
  if (strcmp(name, "collapse") == 0) {
    options->collapse_all = strcmp(text, "all") == 0;
    return options->collapse_all || read_ids(text, &options->collapse);
  }
  int choice = find_word(form, text, strlen(text));
  if (strcmp(name, "view") == 0) options->view = (View)choice;
  if (strcmp(name, "theme") == 0) options->theme = (Theme)choice;
  return choice >= 0;
}

bool draw_options_read(DrawOptions *options, OptionSource *source, void *context, Arena *arena,
                       Text *error) {
  static const struct {
    const char *name, *form;
  } known[] = {
#define DRAWING_OPTION(name, value, help) {name, value},
#include "layout/options.def"
#undef DRAWING_OPTION
  };
  *options = (DrawOptions){.focus.arena = arena, .collapse.arena = arena, .depth = DEFAULT_DEPTH};
  for (size_t i = 0; source && i < COUNT_OF(known); i++) {
    const char *text = source(context, known[i].name);
    if (!text || read_option(options, known[i].name, known[i].form, text)) continue;
    text_printf(error, "The option \"%s\" takes %s.", known[i].name, known[i].form);
    return false;
  }
  return true;
}
