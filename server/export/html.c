// Gathers the answers for the page that assets/assets.h describes. Drawings take nearly all of the
// time, and each has a process of its own, so several threads ask at once.
#include "export/html.h"

#include "assets/assets.h"
#include "base/map.h"
#include "export/encoding.h"
#include "export/question.h"
#include "trace/parallel.h"

enum { GZIP_LEVEL = 6 };

typedef struct {
  const char *path, *view;
  Text element;
} Part;

typedef struct {
  Subject subject;
  Query query;
  Arena arena;
  VECTOR(Part) parts;
} Assembly;

static void add_part(Assembly *page, const char *view, const char *path) {
  VECTOR_PUSH(&page->parts, ((Part){path, view, {0}}));
}

static void plan_compilation(Assembly *page, const TraceCompilation *compilation) {
  Arena *arena = &page->arena;
  const char *base = arena_printf(arena, "/compilations/%d", compilation->id);
  add_part(page, NULL, base);
  add_part(page, NULL, arena_printf(arena, "%s/inlining", base));
  add_part(page, NULL, arena_printf(arena, "%s/bytecode", base));
  TRACE_EACH (pass, compilation->passes) {
    const char *path = arena_printf(arena, "%s/passes/%d", base, pass->index);
    add_part(page, NULL, path);
    if (pass->kind > PASS_SCHEDULE) continue;
    add_part(page, NULL, arena_printf(arena, "%s/steps", path));
    add_part(page, NULL, arena_printf(arena, "%s/diff", path));
    add_part(page, "blocks", arena_printf(arena, "%s.svg", path));
    add_part(page, "nodes", arena_printf(arena, "%s.svg", path));
  }
}

static void plan_source(Assembly *page, Map *planned, int32_t function_id) {
  const TraceFunction *function = trace_function(page->subject.trace, function_id);
  if (function && function->source != NO_ID &&
      !map_insert(planned, (uint64_t)function->source)->number++)
    add_part(page, NULL, arena_printf(&page->arena, "/sources/%d", function->source));
}

// Only the sources of the chosen compilations go in, as the page is made to be passed on.
static uint32_t plan(Assembly *page, Question *chooser) {
  static const char *const lists[] = {
      "",      "/sources",     "/functions", "/calls", "/deopts", "/polymorphism", "/allocations",
      "/help", "/compilations"};
  for (size_t i = 0; i < COUNT_OF(lists); i++) add_part(page, NULL, lists[i]);
  Map sources = {.arena = &page->arena};
  uint32_t count = 0;
  TRACE_EACH (compilation, page->subject.trace->compilations) {
    if (!question_selects(chooser, compilation)) continue;
    plan_compilation(page, compilation);
    plan_source(page, &sources, compilation->function);
    TRACE_EACH (inlining, compilation->inlinings) plan_source(page, &sources, inlining->function);
    count++;
  }
  return count;
}

static void add_element(Text *out, const char *path, const Text *body) {
  Text packed = {0};
  text_add_gzip(&packed, body->chars, body->length, GZIP_LEVEL);
  text_add(out, "<script type=\"application/gzip\" data-answer=\"");
  text_add_html(out, path);
  text_add(out, "\">");
  text_add_base64(out, packed.chars, packed.length);
  text_add(out, "</script>\n");
  text_free(&packed);
}

// An answer that fails is left out, and the viewer says so if it is asked for.
static void answer_part(void *context, uint32_t index, Text *path) {
  Assembly *page = context;
  Part *part = &page->parts.items[index];
  Query view = query_of_pairs((const char *[]){"view", part->view, NULL});
  Answer answer = answer_question(page->subject, part->path, part->view ? view : page->query);
  text_clear(path);
  text_printf(path, "/traces/%s%s", page->subject.id, part->path);
  if (part->view) text_printf(path, "?view=%s", part->view);
  if (!answer_failed(&answer)) add_element(&part->element, path->chars, &answer.body);
  text_free(&answer.body);
}

static void add_list_of_traces(Text *out, Subject subject) {
  Text list = {0};
  Json json = {&list, false};
  json_open(&json, NULL, '[');
  json_open(&json, NULL, '{');
  subject_write_brief(&json, subject);
  json_close(&json, '}');
  json_close(&json, ']');
  add_element(out, "/traces", &list);
  text_free(&list);
}

// The bundler has escaped whatever in the script or the style would end its element.
static void write_page(Text *out, Assembly *page) {
  text_add(
      out,
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
      "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:\">\n<title>");
  text_add_html(out, page->subject.name);
  text_printf(out, " - Turboscope</title>\n<style>%s</style>\n<body>\n",
              asset_find("/viewer.css")->start);
  add_list_of_traces(out, page->subject);
  VECTOR_EACH (part, &page->parts) {
    text_append(out, part->element.chars, part->element.length);
    text_free(&part->element);
  }
  text_printf(out, "<script>%s</script>\n</body>\n</html>\n", asset_find("/viewer.js")->start);
}

Answer html_page(Subject subject, Query query, uint32_t most, Progress *progress) {
  Answer answer = answer_new();
  subject.running = false;
  // Read here once: a query may be safe for only the thread that owns it.
  const char *filters[] = {"function", query_get(query, "function"), "compilation",
                           query_get(query, "compilation"), NULL};
  Assembly page = {subject, query_of_pairs(filters), .parts.arena = &page.arena};
  Question chooser = {.trace = subject.trace, .query = page.query};
  uint32_t count = plan(&page, &chooser);
  if (chooser.problem.length) {
    answer_fail(&answer, STATUS_BAD_REQUEST, "%s", chooser.problem.chars);
  } else if (count > most) {
    answer_fail(&answer, STATUS_TOO_LARGE,
                "a page can hold %u compilations, not %u: choose a function", most, count);
  } else {
    run_in_parallel(answer_part, &page, page.parts.count, progress);
    answer.media_type = "text/html; charset=utf-8";
    write_page(&answer.body, &page);
  }
  text_free(&chooser.problem);
  arena_free(&page.arena);
  return answer;
}

void answer_html(Question *question) {
  question->answer = html_page(question->subject, question->query, QUOTA_PAGE_COMPILATIONS, NULL);
}
