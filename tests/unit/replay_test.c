// Replay equals the live graph after every pass, through a real trace file.
#include "unit/unit.h"

#include "ir/compilation.h"
#include "ir/graph.h"
#include "trace/files.h"
#include "trace/recording.h"
#include "turboscope/engine.h"

#include <math.h>
#include <stdio.h>

static Graph *live;
static const Recorder *real;
static VECTOR(char *) descriptions; // of the live graph, after each pass of each compilation

Graph *__real_graph_new(Arena *arena);
Graph *__wrap_graph_new(Arena *arena) { return live = __real_graph_new(arena); }

static void describe_live_node(Text *out, const Node *node) {
  text_printf(out, "%u %s[", node->id, operators[node->opcode].name);
  if (!node_is_phi(node)) param_print(out, node->opcode, node->param);
  text_add(out, "] <");
  type_print(out, node->type);
  text_printf(out, "> %g", node->site ? node->site->frequency : NAN);
  EACH_INPUT (edge, node) text_printf(out, " %u:%d", edge->input->id, edge_kind(edge));
  text_add_char(out, '\n');
}

// It walks the graph by itself, since the engine's own walks leave marks.
static void note_live_graph(void) {
  real->pass_end();
  bool *reached = xcalloc(live->nodes.count, sizeof *reached);
  NodeVector pending = {0};
  VECTOR_PUSH(&pending, live->end);
  while (pending.count) {
    Node *node = VECTOR_POP(&pending);
    if (reached[node->id]) continue;
    reached[node->id] = true;
    EACH_INPUT (edge, node) VECTOR_PUSH(&pending, edge->input);
  }
  Text text = {0};
  for (uint32_t id = 0; id < live->nodes.count; id++)
    if (reached[id]) describe_live_node(&text, live->nodes.items[id]);
  VECTOR_PUSH(&descriptions, text_take(&text));
  VECTOR_FREE(&pending);
  free(reached);
}

// A phi's parameters are its representation, which is no part of its operator in the engine.
static char *describe_replayed(const TraceGraph *graph) {
  Text text = {0}, any = {0};
  type_print(&any, type_any());
  for (const TraceNode *node = graph->nodes; node < graph->nodes + graph->node_limit; node++) {
    if (!node->opcode || !node->live) continue;
    bool shown = node->parameters && !has_suffix(node->opcode, "Phi");
    text_printf(&text, "%d %s[%s] <%s> %g", node->id, node->opcode, shown ? node->parameters : "",
                node->type ? node->type : any.chars, node->frequency);
    for (uint32_t i = 0; i < node->input_count; i++)
      text_printf(&text, " %d:%d", node->inputs[i], trace_input_kind(node, i));
    text_add_char(&text, '\n');
  }
  text_free(&any);
  return text_take(&text);
}

static void record(const char *path) {
  static const char program[] =
      "for (const name of ['demo', 'budget', 'estimate', 'shapes', 'polymorphism', 'escape'])\n"
      "  require(`./samples/${name}.js`);\n"
      "function* count(n) { for (let i = 0; i < n; i++) try { yield i; } finally { n--; } }\n"
      "for (let i = 0; i < 3000; i++) [...count(9)].map((x) => x * 1.5).filter(Boolean);\n";
  Text error = {0};
  TraceSink *sink = sink_to_file(path, PACK_FAST, &error);
  recording_start(sink);
  Recorder watching = *(real = recorder);
  watching.pass_end = note_live_graph;
  recorder = &watching;
  EngineOptions options = engine_default_options();
  EngineSource source = {"replayed.cjs", program, strlen(program)};
  assert_int_equal(engine_run(&options, &(EngineProgram){&source, 1}), 0);
  recording_stop(NULL);
  assert_true(sink->close(sink, &error));
}

static void assert_same_lines(const char *replayed, const char *wanted, const char *pass) {
  for (size_t length; *replayed || *wanted; replayed += length, wanted += length) {
    length = strcspn(wanted, "\n") + 1;
    if (strncmp(replayed, wanted, length) != 0)
      fail_msg("after %s: replay has %.*s, and the graph %.*s", pass, (int)strcspn(replayed, "\n"),
               replayed, (int)length, wanted);
  }
}

static void replay_equals_the_live_graph(UNUSED void **state) {
  Text path = {0};
  char *folder = folder_make_scratch(&path), *error = NULL;
  text_printf(&path, "%s/trace.tscope", folder);
  record(path.chars);
  Trace *trace = trace_open(path.chars, &error);
  folder_remove(folder);
  assert_true(trace->compilations.count >= 20);
  uint32_t compared = 0;
  TRACE_EACH (compilation, trace->compilations) {
    TraceBody *body = trace_body_load(trace, compilation, &error);
    TraceGraph *graph = trace_replay(body, 0, 0);
    TRACE_EACH (pass, compilation->passes) {
      trace_graph_advance(graph, pass->index, TRACE_ALL_STEPS);
      char *replayed = describe_replayed(graph);
      assert_same_lines(replayed, descriptions.items[compared++], pass->name);
      free(replayed);
    }
    trace_graph_free(graph);
    trace_body_free(body);
  }
  assert_int_equal(compared, descriptions.count);
  trace_close(trace);
  text_free(&path);
  free(folder);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(replay_equals_the_live_graph)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
