// What the functions that answer a route have to work with.
#pragma once

#include "export/answer.h"
#include "insight/calls.h"

struct Question {
  Subject subject;
  const Trace *trace;
  Query query;
  // From the path, and known to exist.
  const TraceCompilation *compilation;
  const TracePass *pass;
  const TraceSource *source;
  int32_t node;
  const char *format;

  TraceBody *body; // see question_body
  Answer answer;
  Json json;    // writes the answer's body
  Text scratch; // empty between uses
  Text problem;
};

// The first failure becomes the answer, whatever is written before or after it.
void question_fail(Question *question, Status status, const char *format, ...) PRINTF_LIKE(3);

// The body of the question's compilation. If that fails, so has the answer, and this gives NULL.
const TraceBody *question_body(Question *question);

// A parameter that is a whole number. A wrong one fails the answer.
int32_t question_number(Question *question, const char *name, int32_t otherwise);
// The same for the index of one of the compilation's passes.
int32_t question_pass(Question *question, const char *name, int32_t otherwise);

// Whether a compilation passes the filters `function` and `compilation`.
bool question_selects(Question *question, const TraceCompilation *compilation);

typedef struct {
  uint32_t next, start, end;
} Page;

// Opens a list that `offset` and `limit` apply to.
Page page_open(Question *question);
// Counts an item, and returns whether to write it.
static inline bool page_takes(Page *page) {
  return ++page->next > page->start && page->next <= page->end;
}
void page_close(Question *question, const Page *page);

// The members source, file, offset, line and column.
void write_place(Json *json, TraceLocation location);
// The members function, caller and inlinedAt.
void write_path(Json *json, const Trace *trace, const TraceCompilation *compilation,
                int32_t inlining);
// A site's members, without the braces.
void write_site(Json *json, Site site, Text *scratch);

// The member `edges`.
void write_graph_edges(Json *json, const TraceGraph *graph);

// program_answers.c
void answer_trace(Question *question);
void answer_sources(Question *question);
void answer_source(Question *question);
void answer_functions(Question *question);
void answer_help(Question *question);
void answer_search(Question *question);
void answer_compilations(Question *question);
void answer_compilation(Question *question);
// site_answers.c
void answer_calls(Question *question);
void answer_calls_csv(Question *question);
void answer_inlining(Question *question);
void answer_deopts(Question *question);
void answer_polymorphism(Question *question);
void answer_allocations(Question *question);
// pass_answers.c
void answer_bytecode(Question *question);
void answer_pass(Question *question);
void answer_pass_file(Question *question);
void answer_steps(Question *question);
void answer_pass_diff(Question *question);
void answer_history(Question *question);
// Each in a file of its own.
void answer_turbolizer(Question *question);
void answer_html(Question *question);
