// See suite.h.
#include "conformance/suite.h"

#include <ftw.h>
#include <stdio.h>

bool strings_have(const Strings *strings, const char *wanted) {
  VECTOR_EACH (string, strings)
    if (strcmp(*string, wanted) == 0) return true;
  return false;
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings) {
  if (strings->count) qsort(strings->items, strings->count, sizeof(char *), compare_strings);
}

bool strings_read(Strings *strings, const char *path, const char *end) {
  Text text = {0};
  if (!text_read_file(&text, path)) return perror(path), false;
  for (char *rest = text_take(&text), *line; (line = strsep(&rest, "\n"));) {
    if (end && strncmp(line, end, strlen(end)) == 0) break;
    line[strcspn(line, " \r#")] = 0;
    if (*line) VECTOR_PUSH(strings, line);
  }
  return true;
}

// ---- Finding tests

static Suite *walked; // nftw passes no data

static int note_file(const char *path, UNUSED const struct stat *status, int kind,
                     UNUSED struct FTW *place) {
  const char *extension = strrchr(path, '.');
  if (kind == FTW_F && extension && strcmp(extension, ".js") == 0 && !strstr(path, "_FIXTURE"))
    VECTOR_PUSH(&walked->paths, xstrdup(path + strlen(walked->root) + strlen("/test/")));
  return 0;
}

bool suite_open(Suite *suite, const char *root, const Strings *filters) {
  Arena arena = {0};
  *(walked = suite) = (Suite){.root = root};
  bool found = strings_read(&suite->proposals, arena_printf(&arena, "%s/features.txt", root),
                            "## Standard language features");
  for (uint32_t i = 0; found && i < filters->count; i++) {
    const char *path = arena_printf(&arena, "%s/test/%s", root, filters->items[i]);
    found = nftw(path, note_file, 16, 0) == 0;
    if (!found) perror(path);
  }
  strings_sort(&suite->paths);
  arena_free(&arena);
  return found;
}

// ---- Front matter: the little of YAML that the tests use

// Reads `key: [a, b]`, or `key:` with a line `  - a` for each item.
static Strings read_list(Arena *arena, const char *matter, const char *key) {
  Strings items = {.arena = arena};
  const char *at = strstr(matter, arena_printf(arena, "\n%s:", key));
  if (!at) return items;
  at += strlen(key) + 2;
  const char *end = at;
  while ((end += strcspn(end, "\n"))[0] && end[1] == ' ') end++;
  for (char *rest = arena_strndup(arena, at, end - at), *item; (item = strsep(&rest, "[], \r\n"));)
    if (*item && strcmp(item, "-") != 0) VECTOR_PUSH(&items, item);
  return items;
}

static const char *front_matter(Arena *arena, const Text *source) {
  const char *start = memmem(source->chars, source->length, "/*---", 5);
  const char *end = start ? strstr(start, "---*/") : NULL;
  char *matter = end ? arena_strndup(arena, start, end - start) : arena_strdup(arena, "");
  for (char *at = matter; (at = strchr(at, '\r'));) *at = '\n';
  return matter;
}

bool test_read(Test *test, const Suite *suite, const char *path) {
  *test = (Test){0};
  test->file = arena_printf(&test->arena, "%s/test/%s", suite->root, path);
  if (!text_read_file(&test->source, test->file)) return perror(test->file), false;
  const char *matter = front_matter(&test->arena, &test->source);
  test->includes = read_list(&test->arena, matter, "includes");
  test->flags = read_list(&test->arena, matter, "flags");
  test->features = read_list(&test->arena, matter, "features");
  Strings negative = read_list(&test->arena, matter, "negative");
  for (uint32_t i = 0; i + 1 < negative.count; i++)
    if (strcmp(negative.items[i], "type:") == 0) test->expected_error = negative.items[i + 1];
  return true;
}

bool test_is_in_scope(const Test *test, const Suite *suite) {
  VECTOR_EACH (feature, &test->features)
    if (strings_have(&suite->proposals, *feature)) return false;
  return !strings_have(&test->features, "Temporal") &&
         !strings_have(&test->features, "tail-call-optimization") &&
         !strstr(text_string(&test->source), "$262.agent");
}

void test_free(Test *test) {
  text_free(&test->source);
  arena_free(&test->arena);
}
