// What the commands that answer a question share: asking, choosing a compilation and a pass, and
// reading the JSON answer in order to print it for people.
#pragma once

#include "cli/input.h"
#include "cli/terminal.h"
#include "export/answer.h"

#define JSON_OPTION                                                                                \
  { "json", NULL, "Print JSON, as the HTTP API gives it" }
#define FUNCTION_OPTION                                                                            \
  { "function", "NAME", "Only the compilations of this function" }
#define COMPILATION_OPTION                                                                         \
  { "compilation", "ID", "Only this compilation" }
#define LIMIT_OPTION                                                                               \
  { "limit", "N", "At most this many" }

// The command's options serve as the query.
Query arguments_query(Arguments *arguments);
Subject input_subject(Input input);

// Exits if there is no answer.
Text ask(Arguments *arguments, Input input, const char *path_format, ...) PRINTF_LIKE(3);

// Prints JSON as it is under --json, and otherwise through `print`. Frees it.
void print_answer(const Arguments *arguments, Text json, void (*print)(const cJSON *answer));

// A whole command: opens the input, asks for a list and prints it. `nothing` is said if it is
// empty.
int report_list(Arguments *arguments, const char *path, void (*print)(const cJSON *list),
                const char *nothing);

// Exits if --function or --compilation names nothing in the trace.
void check_filters(Arguments *arguments, const Trace *trace);
// Whether those options allow a compilation, and it has passes.
bool is_chosen(Arguments *arguments, const Trace *trace, const TraceCompilation *compilation);
// The last that is. Exits if there is none.
const TraceCompilation *choose_compilation(Arguments *arguments, const Trace *trace);
// By index, name, or a part of a name. Exits with the list of passes if there is none.
const TracePass *choose_pass(const TraceCompilation *compilation, const char *wanted);

// Members of an answer. A null or absent one gives "", NAN or false.
const cJSON *member(const cJSON *object, const char *name);
const char *member_string(const cJSON *object, const char *name);
double member_number(const cJSON *object, const char *name);
bool member_is_true(const cJSON *object, const char *name);

// These give text that lives in the arena.
const char *format_number(Arena *arena, double number);      // "" for NAN
const char *format_place(Arena *arena, const cJSON *object); // "app.js:3:14"
const char *format_list(Arena *arena, const cJSON *list, const char *separator);
const char *format_callee(Arena *arena, const cJSON *site); // "new Point"
