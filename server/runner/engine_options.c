// Parses the engine's options.
#include "runner/engine_options.h"

#include <errno.h>
#include <math.h>

const Option engine_option_list[] = {
#define FLAG(field, name, initial, help) {name, NULL, help},
#define INTEGER(field, name, initial, help) {name, "N", help " (" #initial ")"},
#define NUMBER(field, name, initial, help) {name, "X", help " (" #initial ")"},
#define TEXT(field, name, initial, help) {name, "WORD", help},
#define NAMES(field, name, initial, help) {name, "NAME", help},
#include "turboscope/options.def"
#undef FLAG
#undef INTEGER
#undef NUMBER
#undef TEXT
#undef NAMES
    {0}};

// Each of these returns NULL, or what the option needs instead.

static const char *set_flag(bool *field, const char *value) {
  *field = true;
  return value ? "no value" : NULL;
}

static const char *set_integer(int64_t *field, const char *value) {
  char *end = NULL;
  errno = 0;
  *field = value ? strtoll(value, &end, 10) : 0;
  bool valid = end && end != value && !*end && !errno && *field >= 0 && *field <= INT32_MAX;
  return valid ? NULL : "a whole number from 0 to 2147483647";
}

static const char *set_number(double *field, const char *value) {
  char *end = NULL;
  *field = value ? strtod(value, &end) : 0;
  return end && end != value && !*end && isfinite(*field) && *field >= 0 ? NULL
                                                                         : "a number, 0 or more";
}

static const char *set_text(const char **field, const char *value) {
  *field = value;
  return value ? NULL : "a value";
}

static const char *add_name(NameList *list, const char *value, Arena *arena) {
  const char **names = ARENA_ARRAY(arena, const char *, list->count + 1);
  if (list->count) memcpy(names, list->names, list->count * sizeof *names);
  list->names = names;
  return set_text(&names[list->count++], value);
}

static const char UNKNOWN[] = "";

static const char *set_option(EngineOptions *options, const char *wanted, const char *value,
                              Arena *arena) {
#define IF_NAMED(name, action)                                                                     \
  if (strcmp(wanted, name) == 0) return action;
#define FLAG(field, name, initial, help) IF_NAMED(name, set_flag(&options->field, value))
#define INTEGER(field, name, initial, help) IF_NAMED(name, set_integer(&options->field, value))
#define NUMBER(field, name, initial, help) IF_NAMED(name, set_number(&options->field, value))
#define TEXT(field, name, initial, help) IF_NAMED(name, set_text(&options->field, value))
#define NAMES(field, name, initial, help) IF_NAMED(name, add_name(&options->field, value, arena))
#include "turboscope/options.def"
  return UNKNOWN;
}

bool engine_option_apply(EngineOptions *options, const char *word, Arena *arena, Text *error) {
  size_t dashes = strspn(word, "-"), length = strcspn(word, "=");
  const char *name = arena_strndup(arena, word + dashes, length - dashes);
  const char *value = word[length] ? word + length + 1 : NULL;
  const char *needed =
      dashes == 2 && !strchr(word, '\n') ? set_option(options, name, value, arena) : UNKNOWN;
  if (needed == UNKNOWN) {
    text_printf(error, "the engine has no option %s", word);
    option_add_suggestion(error, name, engine_option_list, "--");
  } else if (needed) {
    text_printf(error, "--%s takes %s", name, needed);
  }
  return !needed;
}

// Levenshtein's, with one row.
static size_t edit_distance(const char *a, const char *b) {
  size_t length = strlen(b), row[length + 1];
  for (size_t j = 0; j <= length; j++) row[j] = j;
  for (size_t i = 1; a[i - 1]; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t best = MIN(MIN(row[j], row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row[length];
}

void option_add_suggestion(Text *out, const char *name, const Option *options, const char *prefix) {
  const Option *best = NULL;
  size_t best_distance = 3 + strlen(name) / 8;
  for (const Option *option = options; option->name; option++) {
    bool abbreviates = strlen(name) >= 3 && strncmp(option->name, name, strlen(name)) == 0;
    size_t distance = abbreviates ? 1 : edit_distance(name, option->name);
    if (distance < best_distance) best = option, best_distance = distance;
  }
  if (best) text_printf(out, "; did you mean %s%s?", prefix, best->name);
}
