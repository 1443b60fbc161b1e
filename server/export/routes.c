// The questions that can be asked of a trace, and how a path leads to one.
#include "export/question.h"
#include "insight/functions.h"

#define PAGED " offset limit"
#define COMPILATION "/compilations/{compilation}"
#define PASS COMPILATION "/passes/{pass}"

const TraceRoute trace_routes[] = {
    {"", "The trace, how it was made and what it holds", "", "Trace", answer_trace},
    {"/sources", "The scripts", PAGED, "[Source]", answer_sources},
    {"/sources/{source}", "A script with its text", "", "SourceText", answer_source},
    {"/functions", "The functions that ran, with their tiers", "function" PAGED, "[Function]",
     answer_functions},
    {"/calls", "Call sites, hottest first", "function compilation reason inlined" PAGED, "[Call]",
     answer_calls},
    {"/calls.csv", "Call sites for a spreadsheet", "function compilation reason inlined" PAGED,
     "text/csv", answer_calls_csv},
    {"/deopts", "Deoptimizations, in order", "function compilation" PAGED, "[Deopt]",
     answer_deopts},
    {"/polymorphism", "Sites that met several shapes or targets", "function" PAGED,
     "[Polymorphism]", answer_polymorphism},
    {"/allocations", "Allocations that were removed or kept", "function compilation" PAGED,
     "[Allocation]", answer_allocations},
    {"/help", "A sentence for each pass, rule and operator", "", "Help", answer_help},
    {"/search", "Functions, source lines and nodes that match", "q compilation pass" PAGED, "[Hit]",
     answer_search},
    {"/export.html", "The viewer and these compilations in one page", "function compilation",
     "text/html", answer_html},
    {"/compilations", "The compilations", "function" PAGED, "[Compilation]", answer_compilations},
    {COMPILATION, "A compilation, with what each pass did", "", "CompilationDetail",
     answer_compilation},
    {COMPILATION "/inlining", "The inlining tree, refused calls included", "", "InliningTree",
     answer_inlining},
    {COMPILATION "/bytecode", "The bytecode of each function in it", "", "[Bytecode]",
     answer_bytecode},
    {COMPILATION "/turbolizer.json", "The compilation as a file for Turbolizer", "", "object",
     answer_turbolizer},
    {COMPILATION "/nodes/{node}/history", "What happened to a node", "pass", "[NodeEvent]",
     answer_history},
    {PASS, "The graph or listing after a pass", "step", "Pass", answer_pass},
    {PASS ".{format}", "A pass as svg, png, pdf, dot or csv", "step drawing", "*/*",
     answer_pass_file},
    {PASS "/steps", "The rewrites of a pass", PAGED, "[Step]", answer_steps},
    {PASS "/diff", "What differs between two moments", "step from fromStep", "GraphDiff",
     answer_pass_diff},
    {0}};

void answer_fail(Answer *answer, Status status, const char *format, ...) {
  Text sentence = {0};
  va_list values;
  va_start(values, format);
  text_vprintf(&sentence, format, values);
  va_end(values);
  text_free(&answer->body);
  *answer = (Answer){status, "text/plain", sentence, NO_ID};
}

static const char *get_pair(void *context, const char *name) {
  for (const char *const *pair = context; *pair; pair += 2)
    if (strcmp(*pair, name) == 0) return pair[1];
  return NULL;
}

Query query_of_pairs(const char *const *pairs) { return (Query){get_pair, (void *)pairs}; }

// ---- Paths ----

typedef struct {
  int32_t compilation, pass, node, source;
  const char *format;
} PathValues;

// Returns NO_ID unless there are one to nine digits.
static int32_t take_number(const char **text) {
  size_t digits = strspn(*text, "0123456789");
  int32_t number = digits >= 1 && digits <= 9 ? (int32_t)strtol(*text, NULL, 10) : NO_ID;
  *text += digits;
  return number;
}

static bool path_matches(const char *pattern, const char *path, PathValues *values) {
  *values = (PathValues){NO_ID, NO_ID, NO_ID, NO_ID, NULL};
  while (*pattern) {
    if (*pattern != '{') {
      if (*pattern++ != *path++) return false;
      continue;
    }
    if (pattern[1] == 'f') return values->format = path, !strchr(path, '/');
    int32_t *value = pattern[1] == 'c'   ? &values->compilation
                     : pattern[1] == 'p' ? &values->pass
                     : pattern[1] == 'n' ? &values->node
                                         : &values->source;
    if ((*value = take_number(&path)) == NO_ID) return false;
    pattern = strchr(pattern, '}') + 1;
  }
  return !*path;
}

static const TracePass *find_pass(Question *question, int32_t index) {
  const TraceCompilation *compilation = question->compilation;
  if ((uint32_t)index < compilation->passes.count) return &compilation->passes.items[index];
  question_fail(question, STATUS_NOT_FOUND, "compilation %d has no pass %d: it has %u",
                compilation->id, index, compilation->passes.count);
  return NULL;
}

static bool resolve(Question *question, PathValues values) {
  question->node = values.node;
  question->format = values.format;
  if (values.source != NO_ID && !(question->source = trace_source(question->trace, values.source)))
    question_fail(question, STATUS_NOT_FOUND, "the trace has no source %d", values.source);
  else if (values.compilation != NO_ID &&
           !(question->compilation = trace_compilation(question->trace, values.compilation)))
    question_fail(question, STATUS_NOT_FOUND, "the trace has no compilation %d",
                  values.compilation);
  else if (values.pass != NO_ID)
    question->pass = find_pass(question, values.pass);
  return !question->problem.length;
}

Answer answer_question(Subject subject, const char *path, Query query) {
  Question question = {
      .subject = subject, .trace = subject.trace, .query = query, .answer = answer_new()};
  question.json.out = &question.answer.body;
  const TraceRoute *route = trace_routes;
  PathValues values;
  while (route->path && !path_matches(route->path, path, &values)) route++;
  if (!route->path)
    question_fail(&question, STATUS_NOT_FOUND, "a trace has nothing at %s", path);
  else if (resolve(&question, values))
    route->answer(&question);
  if (question.problem.length)
    answer_fail(&question.answer, question.answer.status, "%s", question.problem.chars);
  trace_body_free(question.body);
  text_free(&question.scratch);
  text_free(&question.problem);
  return question.answer;
}

// ---- For those that answer ----

void question_fail(Question *question, Status status, const char *format, ...) {
  if (question->problem.length) return;
  va_list values;
  va_start(values, format);
  text_vprintf(&question->problem, format, values);
  va_end(values);
  question->answer.status = status;
}

const TraceBody *question_body(Question *question) {
  char *error = NULL;
  if (!question->body)
    question->body = trace_body_load(question->trace, question->compilation, &error);
  if (error) question_fail(question, STATUS_UNPROCESSABLE, "%s", error);
  free(error);
  return question->body;
}

bool query_number(Query query, const char *name, int32_t *number) {
  const char *text = query_get(query, name);
  if (!text) return true;
  int32_t given = take_number(&text);
  if (given == NO_ID || *text) return false;
  *number = given;
  return true;
}

int32_t question_number(Question *question, const char *name, int32_t otherwise) {
  if (!query_number(question->query, name, &otherwise))
    question_fail(question, STATUS_BAD_REQUEST, "%s must be a whole number, and is \"%s\"", name,
                  query_get(question->query, name));
  return otherwise;
}

int32_t question_pass(Question *question, const char *name, int32_t otherwise) {
  int32_t index = question_number(question, name, NO_ID);
  return index != NO_ID && find_pass(question, index) ? index : otherwise;
}

bool question_selects(Question *question, const TraceCompilation *compilation) {
  const char *function = query_get(question->query, "function");
  int32_t id = question_number(question, "compilation", NO_ID);
  if (!compilation) return !function && id == NO_ID;
  return (id == NO_ID || id == compilation->id) &&
         (!function || function_is_named(question->trace, compilation->function, function));
}

Page page_open(Question *question) {
  uint32_t start = (uint32_t)question_number(question, "offset", 0);
  json_open(&question->json, NULL, '[');
  return (Page){0, start, start + (uint32_t)question_number(question, "limit", INT32_MAX)};
}

void page_close(Question *question, const Page *page) {
  json_close(&question->json, ']');
  question->answer.total = page->next;
}

void write_place(Json *json, TraceLocation location) {
  json_int(json, "source", location.source);
  json_string(json, "file", location.file);
  json_int(json, "offset", location.offset);
  json_int(json, "line", location.line);
  json_int(json, "column", location.column);
}
