// Takes the sentences from help.def and from the engine.
#include "import/help.h"

#include "base/map.h"
#include "trace/catalog.h"
#include "turboscope/operators.h"

typedef struct {
  const char *name, *sentence;
} Help;

#define PASS(words, sentence) {words, sentence},
#define OPERATOR(name, sentence)
static const Help pass_help[] = {
#include "import/help.def"
};
#undef PASS
#undef OPERATOR

#define PASS(words, sentence)
#define OPERATOR(name, sentence) {#name, sentence},
static const Help operator_help[] = {
#include "import/help.def"
};

static bool contains_any(const char *name, const char *words) {
  for (size_t length; *words; words += length + (words[length] == '|')) {
    length = strcspn(words, "|");
    for (const char *rest = name; *rest; rest++)
      if (strncasecmp(rest, words, length) == 0) return true;
  }
  return false;
}

static const char *sentence_for_pass(const char *name) {
  for (size_t i = 0; i < COUNT_OF(pass_help); i++)
    if (contains_any(name, pass_help[i].name)) return pass_help[i].sentence;
  return NULL;
}

static void add_shared_operator(void *trace, const char *name, const char *sentence) {
  for (size_t i = 0; i < COUNT_OF(operator_help); i++)
    if (strcmp(operator_help[i].name, name) == 0) return;
  catalog_add_fact(trace, "operator", name, sentence);
}

void help_add_to_catalog(Trace *trace) {
  StringMap explained = {0};
  for (uint32_t i = 0; i < catalog_count(trace, TABLE_PASSES); i++) {
    const char *name = ((const TracePass *)catalog_row(trace, TABLE_PASSES, i))->name;
    if (!string_map_insert(&explained, name, strlen(name))->number++)
      catalog_add_fact(trace, "pass", name, sentence_for_pass(name));
  }
  map_free(&explained);
  for (size_t i = 0; i < COUNT_OF(operator_help); i++)
    catalog_add_fact(trace, "operator", operator_help[i].name, operator_help[i].sentence);
  engine_each_operator(add_shared_operator, trace);
}
