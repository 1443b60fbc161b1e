// Runs the cases of a .graphs file and prints the file afresh. A case is
//
//   == What it shows: Pass Pass ...
//   the graph before
//   --
//   the graph after
#include "ir/graph_text.h"
#include "ir/verifier.h"
#include "passes/passes.h"
#include "runtime/realm.h"

#include <stdio.h>

static _Noreturn void fail(const char *title, const char *problem) {
  fprintf(stderr, "%s: %s\n", title, problem);
  exit(1);
}

static void run_pass(Graph *graph, const char *title, const char *name) {
  const GraphPass *pass = optimization_passes;
  while (pass->name && strcmp(pass->name, name) != 0) pass++;
  if (!pass->name) fail(title, "names an unknown pass");
  pass->run(graph);
  Text problem = {0};
  if (!graph_verify(graph, &problem)) fail(title, text_string(&problem));
}

static void run_case(Arena *arena, const char *text) {
  const char *before = strchr(text, '\n'), *after = strstr(text, "\n--\n");
  if (!after) fail(text, "has no line of two dashes");
  char *title = arena_strndup(arena, text, before - text);
  Text out = {0};
  Graph *graph = graph_parse(arena, arena_strndup(arena, before, after - before), &out);
  if (!graph || !graph_verify(graph, &out)) fail(title, text_string(&out));
  graph_trim(graph);
  char *names = arena_strdup(arena, strrchr(title, ':') + 1);
  for (char *name; (name = strtok_r(names, " ", &names));) run_pass(graph, title, name);
  graph_print(&out, graph, true);
  printf("%.*s\n--\n%s", (int)(after - text), text, text_string(&out));
  text_free(&out);
}

int main(int argc, char **argv) {
  Text file = {0};
  if (argc != 2 || !text_read_file(&file, argv[1])) fail("usage", "run_passes FILE.graphs");
  heap_init(1 << 26, __builtin_frame_address(0), false);
  realm_init();
  Arena arena = {0};
  for (const char *next = text_string(&file); next;) {
    run_case(&arena, next);
    next = strstr(next, "\n== ");
    if (next) putchar(*next++);
  }
  arena_free(&arena);
  text_free(&file);
  return 0;
}
