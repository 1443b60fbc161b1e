// Runs a pattern over a trace.
#include "insight/search.h"

#include "base/map.h"
#include "trace/location.h"
#include "trace/quota.h"
#include "trace/replay.h"
#include "trace/utf8.h"

// The C library needs exponential time for back-references and exponential memory for counted
// repeats. It lacks \d, which every JavaScript programmer will try.
static bool translate(const char *pattern, Text *out) {
  for (const char *c = pattern; *c; c++) {
    if (c[0] == '{' && (c[1] == ',' || (c[1] >= '0' && c[1] <= '9'))) return false;
    if (c[0] == '\\' && c[1] >= '1' && c[1] <= '9') return false;
    if (c[0] == '\\' && c[1] == 'd')
      text_add(out, "[0-9]"), c++;
    else if (c[0] == '\\' && c[1])
      text_append(out, c++, 2);
    else
      text_add_char(out, *c);
  }
  return true;
}

static bool is_costly(const char *pattern) {
  enum { MOST_REPEATS = 10 }; // each + doubles what it applies to
  int repeats = 0;
  for (const char *c = pattern; *c; c++) repeats += *c == '+';
  return repeats > MOST_REPEATS || strlen(pattern) > QUOTA_PATTERN_BYTES;
}

bool search_begin(Search *search, const Trace *trace, const char *pattern, Text *error) {
  *search = (Search){.trace = trace, .hits.arena = &search->arena};
  Text translated = {0};
  if (is_costly(pattern)) {
    text_add(error, "the pattern is too long, or has too many repeats");
  } else if (!translate(pattern, &translated)) {
    text_add(error, "a pattern may have no back-reference and no counted repeat");
  } else {
    int status =
        regcomp(&search->pattern, text_string(&translated), REG_EXTENDED | REG_ICASE | REG_NEWLINE);
    char message[128];
    if (status) regerror(status, &search->pattern, message, sizeof message);
    if (status) text_printf(error, "the pattern is wrong: %s", message);
  }
  text_free(&translated);
  return !error->length;
}

void search_end(Search *search) {
  regfree(&search->pattern);
  arena_free(&search->arena);
}

static bool is_full(const Search *search) { return search->hits.count >= QUOTA_SEARCH_RESULTS; }

static bool matches(const Search *search, const char *text) {
  return text && !is_full(search) && regexec(&search->pattern, text, 0, NULL, 0) == 0;
}

void search_functions(Search *search) {
  TRACE_EACH (function, search->trace->functions) {
    if (matches(search, function->name))
      VECTOR_PUSH(&search->hits,
                  ((SearchHit){"function", function->name, NO_ID, NO_ID, NO_ID,
                               trace_locate(search->trace, function->id, function->start)}));
  }
}

// The innermost function whose text holds the offset.
static int32_t function_at(const Trace *trace, int32_t source, int32_t offset) {
  const TraceFunction *best = NULL;
  TRACE_EACH (function, trace->functions) {
    if (function->source == source && function->start <= offset && offset < function->end &&
        (!best || function->start >= best->start))
      best = function;
  }
  return best ? best->id : NO_ID;
}

static void add_source_hit(Search *search, const TraceSource *source, int32_t offset) {
  TraceLocation location = {
      function_at(search->trace, source->id, offset), NO_ID, offset, NULL, NO_ID, NO_ID};
  source_locate(source, &location);
  Text line = {0};
  source_add_line(&line, source, offset);
  VECTOR_PUSH(&search->hits,
              ((SearchHit){"source", arena_strdup(&search->arena, text_string(&line)), NO_ID, NO_ID,
                           NO_ID, location}));
  text_free(&line);
}

// A failing match may take time quadratic in the length of a line, so minified lines go in pieces.
static void search_line(Search *search, const TraceSource *source, const TraceLine *line,
                        size_t length) {
  enum { PIECE = 1024, OVERLAP = 128 };
  const char *text = source->text + line->byte;
  for (size_t start = 0; start < length && !is_full(search); start += PIECE) {
    regmatch_t match = {0, (regoff_t)MIN(length - start, PIECE + OVERLAP)};
    int flags = REG_STARTEND | (start ? REG_NOTBOL : 0) |
                (length - start > PIECE + OVERLAP ? REG_NOTEOL : 0);
    if (regexec(&search->pattern, text + start, 1, &match, flags) == 0 && match.rm_so < PIECE)
      add_source_hit(search, source,
                     line->offset + utf8_count_units(text, text + start + match.rm_so));
  }
}

void search_sources(Search *search) {
  TRACE_EACH (source, search->trace->sources) {
    TRACE_EACH (line, source->lines) {
      const char *text = source->text + line->byte;
      size_t length = line[1].byte - line->byte;
      while (length && (text[length - 1] == '\n' || text[length - 1] == '\r')) length--;
      search_line(search, source, line, length);
    }
  }
}

static void search_graph(Search *search, const TraceCompilation *compilation,
                         const TraceGraph *graph, Map *seen) {
  Text label = {0};
  for (const TraceNode *node = graph->nodes; node < graph->nodes + graph->node_limit; node++) {
    if (!node->opcode || !node->live) continue;
    uintptr_t identity[] = {(uintptr_t)node->id, (uintptr_t)node->opcode,
                            (uintptr_t)node->parameters};
    if (map_insert(seen, hash_bytes(identity, sizeof identity))->number++) continue;
    text_clear(&label);
    text_printf(&label, "#%d ", node->id);
    size_t start = label.length;
    trace_node_label(&label, node);
    if (matches(search, label.chars + start) || matches(search, label.chars))
      VECTOR_PUSH(&search->hits,
                  ((SearchHit){"node", arena_strdup(&search->arena, label.chars + start),
                               compilation->id, graph->pass, node->id,
                               trace_locate_position(search->trace, compilation, node->position)}));
  }
  text_free(&label);
}

void search_nodes(Search *search, const TraceCompilation *compilation, const TraceBody *body,
                  int32_t pass) {
  if (!body->passes.count) return;
  Map seen = {.arena = &search->arena};
  TraceGraph *graph = trace_replay(body, MAX(pass, 0), TRACE_ALL_STEPS);
  search_graph(search, compilation, graph, &seen);
  for (int32_t next = 1; pass == NO_ID && (uint32_t)next < body->passes.count; next++) {
    if (!body->passes.items[next].steps.count) continue;
    trace_graph_advance(graph, next, TRACE_ALL_STEPS);
    search_graph(search, compilation, graph, &seen);
  }
  trace_graph_free(graph);
}
