// Asking and choosing, for the commands.
#include "cli/report.h"

#include "insight/functions.h"
#include "insight/wording.h"
#include "trace/files.h"

#include <math.h>

static const char *get_option(void *arguments, const char *name) {
  return arguments_get(arguments, name);
}

Query arguments_query(Arguments *arguments) { return (Query){get_option, arguments}; }

Subject input_subject(Input input) {
  const char *name = path_base_name(input.name);
  return (Subject){input.trace, "1", *name ? name : input.name, false};
}

Text ask(Arguments *arguments, Input input, const char *path_format, ...) {
  Text path = {0};
  va_list values;
  va_start(values, path_format);
  text_vprintf(&path, path_format, values);
  va_end(values);
  Answer answer =
      answer_question(input_subject(input), text_string(&path), arguments_query(arguments));
  if (answer_failed(&answer)) fatal("%s", answer.body.chars);
  text_free(&path);
  return answer.body;
}

void print_answer(const Arguments *arguments, Text json, void (*print)(const cJSON *answer)) {
  if (arguments_get(arguments, "json")) {
    puts(json.chars);
  } else {
    cJSON *answer = json_parse_text(&json);
    print(answer);
    cJSON_Delete(answer);
  }
  text_free(&json);
}

int report_list(Arguments *arguments, const char *path, void (*print)(const cJSON *list),
                const char *nothing) {
  Input input = input_open_operands(arguments);
  check_filters(arguments, input.trace);
  Text list = ask(arguments, input, "%s", path);
  const char *mode = trace_fact(input.trace, "trace", "mode");
  bool for_people = !arguments_get(arguments, "json");
  const char *hidden = trace_fact(input.trace, "trace", "hidden");
  if (for_people && strcmp(list.chars, "[]") == 0) {
    if (input.trace->compilations.count)
      notice("%s", nothing);
    else if (hidden)
      notice("all %s files are of V8's own code, asm.js or WebAssembly: --builtins shows them.",
             hidden);
    else
      notice("nothing ran often enough to be optimized.");
    text_free(&list);
  } else {
    if (for_people && mode && strcmp(mode, "synchronous") == 0)
      notice("V8 was compiling synchronously, which can change what it inlines. `turboscope node "
             "--no-graphs` leaves it undisturbed.");
    print_answer(arguments, list, print);
  }
  trace_close(input.trace);
  return input.status;
}

// ---- Choosing ----

static _Noreturn void no_such_function(const Trace *trace, const char *name) {
  Option *names = xcalloc(trace->functions.count + 1UL, sizeof *names);
  uint32_t count = 0;
  TRACE_EACH (function, trace->functions) {
    if (strlen(function->name) < 100) names[count++].name = function->name;
  }
  Text hint = {0};
  option_add_suggestion(&hint, name, names, "");
  fatal("no function named %s ran%s", name, text_string(&hint));
}

static int32_t wanted_compilation(Arguments *arguments) {
  int32_t id = NO_ID;
  if (!query_number(arguments_query(arguments), "compilation", &id))
    usage_error(arguments, "--compilation takes a number");
  return id;
}

void check_filters(Arguments *arguments, const Trace *trace) {
  int32_t id = wanted_compilation(arguments);
  if (id != NO_ID && !trace_compilation(trace, id)) fatal("the trace has no compilation %d", id);
  const char *name = arguments_get(arguments, "function");
  TRACE_EACH (function, trace->functions) {
    if (name && function_is_named(trace, function->id, name)) return;
  }
  if (name) no_such_function(trace, name);
}

static _Noreturn void never_compiled(const Trace *trace, const char *name) {
  TRACE_EACH (compilation, trace->compilations) {
    TRACE_EACH (inlining, compilation->inlinings) {
      if (name && function_is_named(trace, inlining->function, name))
        fatal("%s has no graphs of its own. It was inlined into %s.", name,
              trace_function_name(trace, compilation->function));
    }
  }
  fatal(name ? "%s was never optimized, so it has no graphs" : "%sthe trace has no graphs",
        name ? name : "");
}

bool is_chosen(Arguments *arguments, const Trace *trace, const TraceCompilation *compilation) {
  const char *name = arguments_get(arguments, "function");
  int32_t id = wanted_compilation(arguments);
  return compilation->passes.count && (id == NO_ID || id == compilation->id) &&
         (!name || function_is_named(trace, compilation->function, name));
}

const TraceCompilation *choose_compilation(Arguments *arguments, const Trace *trace) {
  check_filters(arguments, trace);
  const TraceCompilation *chosen = NULL;
  TRACE_EACH (compilation, trace->compilations) {
    if (is_chosen(arguments, trace, compilation)) chosen = compilation;
  }
  if (!chosen) never_compiled(trace, arguments_get(arguments, "function"));
  return chosen;
}

const TracePass *choose_pass(const TraceCompilation *compilation, const char *wanted) {
  char *end = NULL;
  unsigned long index = strtoul(wanted, &end, 10);
  if (end != wanted && !*end && index < compilation->passes.count)
    return &compilation->passes.items[index];
  const TracePass *partial = NULL;
  Text names = {0};
  TRACE_EACH (pass, compilation->passes) {
    if (strcasecmp(pass->name, wanted) == 0) return text_free(&names), pass;
    if (!partial && *end && strcasestr(pass->name, wanted)) partial = pass;
    text_printf(&names, "\n%4d %s", pass->index, pass->name);
  }
  if (!partial)
    fatal("compilation %d has no pass %s. It has:%s", compilation->id, wanted, text_string(&names));
  text_free(&names);
  return partial;
}

// ---- Reading answers ----

const cJSON *member(const cJSON *object, const char *name) {
  return cJSON_GetObjectItemCaseSensitive(object, name);
}

const char *member_string(const cJSON *object, const char *name) {
  const char *string = cJSON_GetStringValue(member(object, name));
  return string ? string : "";
}

double member_number(const cJSON *object, const char *name) {
  return cJSON_GetNumberValue(member(object, name));
}

bool member_is_true(const cJSON *object, const char *name) {
  return cJSON_IsTrue(member(object, name));
}

static const char *keep(Arena *arena, Text *text) {
  const char *copy = arena_strdup(arena, text_string(text));
  text_free(text);
  return copy;
}

const char *format_number(Arena *arena, double number) {
  Text text = {0};
  if (!isnan(number)) words_add_number(&text, number);
  return keep(arena, &text);
}

const char *format_place(Arena *arena, const cJSON *object) {
  const char *file = path_base_name(member_string(object, "file"));
  if (isnan(member_number(object, "line"))) return file;
  return arena_printf(arena, "%s:%.0f:%.0f", file, member_number(object, "line"),
                      member_number(object, "column"));
}

const char *format_list(Arena *arena, const cJSON *list, const char *separator) {
  Text text = {0};
  const cJSON *item;
  cJSON_ArrayForEach (item, list) {
    text_add(&text, cJSON_IsString(item) ? item->valuestring
                                         : format_number(arena, cJSON_GetNumberValue(item)));
    if (item->next) text_add(&text, separator);
  }
  return keep(arena, &text);
}

const char *format_callee(Arena *arena, const cJSON *site) {
  const char *targets = format_list(arena, member(site, "targets"), " | "),
             *written = member_string(site, "written");
  bool construct = strcmp(member_string(site, "kind"), "construct") == 0;
  if (!*targets)
    targets = *written && strcmp(written, "new") != 0 ? arena_printf(arena, "%s?", written) : "?";
  return construct ? arena_printf(arena, "new %s", targets) : targets;
}
