// Gives each deoptimization in V8's log its compilation and its place in the source.
#include "import/isolate.h"

#include "trace/catalog.h"

// The number is exact, but only files have one. Maglev's compilations use up numbers too.
static const Summary *compilation_of(const LoggedDeopt *deopt, const Summaries *summaries) {
  VECTOR_EACH (summary, summaries) {
    const Summary *file = *summary;
    if (file->path && !file->builtin && file->number == deopt->number) return file;
  }
  return deopt->compilation == NO_ID ? NULL : summaries->items[deopt->compilation];
}

static int32_t quoted_number(Span comments, const char *label, int base) {
  char digits[16] = {0};
  Span number = span_before(span_after(comments, label), "'");
  if (!number.length || number.length >= sizeof digits) return NO_ID;
  return (int32_t)strtoul(memcpy(digits, number.start, number.length), NULL, base);
}

// Comments in the disassembly give each exit's offset, inlining and reason, then its index.
static void place_by_exit(TraceDeopt *row, const LoggedDeopt *deopt, const Summary *summary) {
  enum { COMMENTS_LENGTH = 480 };
  Text json = {0}, label = {0};
  text_printf(&label, "deopt index %d\\n", deopt->exit);
  Span before = text_read_file(&json, summary->path)
                    ? span_before((Span){json.chars, json.length}, label.chars)
                    : (Span){0};
  if (before.length < json.length && before.length > COMMENTS_LENGTH) {
    Span comments = {before.start + before.length - COMMENTS_LENGTH, COMMENTS_LENGTH}, later;
    while ((later = span_after(comments, "deopt index")).start) comments = later;
    if (span_equal(span_before(span_after(comments, "deopt reason '"), "'"), deopt->reason))
      row->position =
          (RecordedPosition){quoted_number(comments, "inlining id '", 16) % (1 << 30) + 1,
                             quoted_number(comments, "script offset '", 16)};
  }
  text_free(&json);
  text_free(&label);
}

static bool contains(const Scripts *scripts, int32_t id, const TraceDeopt *row) {
  const TraceFunction *function = &scripts->functions.items[id];
  return function->source == row->source && function->start <= row->position.offset &&
         row->position.offset <= function->end;
}

static void place_by_line(TraceDeopt *row, const LoggedDeopt *deopt, const Summary *summary,
                          Scripts *scripts) {
  row->source = scripts_locate(scripts, span_copy(deopt->script, &scripts->arena), deopt->line,
                               deopt->column, &row->position.offset);
  if (row->source == NO_ID) return;
  if (contains(scripts, summary->functions.items[0].id, row)) row->position.inlining = 0;
  VECTOR_EACH (inlining, &summary->inlinings) {
    if (contains(scripts, summary->functions.items[inlining->function].id, row))
      row->position.inlining = inlining->id;
  }
}

void isolate_add_deopts(Scripts *scripts, const Summaries *summaries, const V8Log *log) {
  VECTOR_EACH (deopt, &log->deopts) {
    const Summary *summary = compilation_of(deopt, summaries);
    TraceDeopt row = {.id = (int32_t)catalog_count(scripts->trace, TABLE_DEOPTS),
                      .compilation = summary ? summary->compilation.id : NO_ID,
                      .kind = deopt->kind,
                      .reason = span_copy(deopt->reason, &scripts->arena),
                      .node = NO_ID,
                      .position = {NO_ID, NO_ID},
                      .source = NO_ID,
                      .bytecode_offset = deopt->bytecode_offset,
                      .time = deopt->time};
    if (summary && summary->lists_inlinings && deopt->exit != NO_ID)
      place_by_exit(&row, deopt, summary);
    if (summary && row.position.offset == NO_ID && deopt->line != NO_ID)
      place_by_line(&row, deopt, summary, scripts);
    catalog_add(scripts->trace, TABLE_DEOPTS, &row);
  }
}
