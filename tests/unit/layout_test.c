// Layouts of small graphs built by hand, and properties of those of seeded random ones.
#include "layout/abbreviate.h"
#include "layout/flow.h"
#include "layout/layout.h"
#include "render/graphviz.h"
#include "unit/unit.h"

#include <math.h>

enum { MOST_NODES = 4000, NONE = NO_ID };

static Arena arena;
static TraceGraph graph;
static TraceFunction functions[] = {{.id = 0, .name = "outer"}, {.id = 1, .name = "inner"}};
static TraceTarget target = {.name = "inner"};
static TraceCall call = {.frequency = 6, .verdict = VERDICT_OVER_BUDGET, .targets = {&target, 1}};
static TraceInlining inlining = {.id = 1, .function = 1, .site = 0};
static TracePass pass = {.name = "typer"};
static const Trace trace = {.functions = {functions, 2}};
static const TraceCompilation compilation = {
    .passes = {&pass, 1}, .calls = {&call, 1}, .inlinings = {&inlining, 1}};

// ---- Building graphs ----

static int32_t control, effect, body;
static uint64_t seed;

static uint32_t random_below(uint32_t limit) {
  seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
  return (seed >> 33) % limit;
}

// Each pair is two inputs of one kind, or NONE.
static int32_t add(const char *opcode, int32_t value, int32_t value2, int32_t effect1,
                   int32_t effect2, int32_t control1, int32_t control2) {
  TraceNode *node = &graph.nodes[graph.node_limit];
  *node = (TraceNode){.id = (int32_t)graph.node_limit++,
                      .opcode = opcode,
                      .live = true,
                      .inputs = ARENA_ARRAY(&arena, int32_t, 6),
                      .frequency = NAN,
                      .site = NO_ID,
                      .position = {body, 0}};
  int32_t inputs[] = {value, value2, effect1, effect2, control1, control2};
  for (int i = 0; i < 6; i++) {
    if (inputs[i] == NONE) continue;
    node->inputs[node->input_count++] = inputs[i];
    node->input_counts[i < 2 ? EDGE_VALUE : i < 4 ? EDGE_EFFECT : EDGE_CONTROL]++;
  }
  return node->id;
}

static int32_t pure(const char *opcode, int32_t a, int32_t b) {
  return add(opcode, a, b, NONE, NONE, NONE, NONE);
}

static int32_t effectful(const char *opcode, int32_t value) {
  return effect = add(opcode, value, NONE, effect, NONE, control, NONE);
}

static int32_t flow(const char *opcode, int32_t value, int32_t from, int32_t from2) {
  control = add(opcode, value, NONE, NONE, NONE, from, from2);
  graph.nodes[control].control = true;
  return control;
}

// Returns a parameter.
static int32_t begin(void) {
  arena_free(&arena);
  graph = (TraceGraph){.nodes = ARENA_ARRAY(&arena, TraceNode, MOST_NODES)};
  body = 0;
  effect = flow("Start", NONE, NONE, NONE);
  return pure("Parameter", control, NONE);
}

static void finish(int32_t value) { flow("End", NONE, flow("Return", value, control, NONE), NONE); }

static int32_t random_code(int32_t value, int depth);

static int32_t random_diamond(int32_t value, int depth) {
  int32_t branch = flow("Branch", value, control, NONE), before = effect;
  flow("IfTrue", NONE, branch, NONE);
  int32_t left = random_code(value, depth), left_control = control, left_effect = effect;
  effect = before;
  flow("IfFalse", NONE, branch, NONE);
  int32_t right = random_code(value, depth), merge = flow("Merge", NONE, left_control, control);
  effect = add("EffectPhi", NONE, NONE, left_effect, effect, merge, NONE);
  return add("Phi", left, right, NONE, NONE, merge, NONE);
}

static int32_t random_loop(int32_t value, int depth) {
  int32_t loop = flow("Loop", NONE, control, control);
  int32_t effect_phi = effect = add("EffectPhi", NONE, NONE, effect, effect, loop, NONE);
  int32_t phi = add("Phi", value, value, NONE, NONE, loop, NONE);
  int32_t branch = flow("Branch", phi, loop, NONE);
  flow("IfFalse", NONE, branch, NONE);
  graph.nodes[phi].inputs[1] = random_code(phi, depth);
  graph.nodes[loop].inputs[1] = control;
  graph.nodes[effect_phi].inputs[1] = effect;
  effect = effect_phi;
  flow("IfTrue", NONE, branch, NONE);
  return phi;
}

static int32_t random_code(int32_t value, int depth) {
  for (uint32_t count = 1 + random_below(4); count--;) {
    uint32_t choice = random_below(depth ? 6 : 3);
    body = (int32_t)random_below(2);
    if (choice == 0) value = pure("NumberAdd", value, pure("NumberConstant", NONE, NONE));
    if (choice == 1) value = effectful("LoadField", value);
    if (choice == 2) effectful("CheckShapesWithALongName", value);
    if (choice >= 3) value = (choice == 3 ? random_loop : random_diamond)(value, depth - 1);
  }
  return value;
}

// ---- Reading drawings ----

static Drawing *draw(DrawOptions options) {
  return layout_graph(&trace, &compilation, &graph, &options, &arena);
}

static const Box *find_box(const Drawing *drawing, BoxKind kind, int32_t id) {
  VECTOR_EACH (box, &drawing->boxes) {
    if (box->kind == kind && box->id == id) return box;
  }
  return NULL;
}

static const char *text_of(const Drawing *drawing, const Box *box) {
  uint32_t start = drawing->runs.items[box->runs.start].bytes.start;
  uint32_t end = drawing->runs.items[box->runs.end - 1].bytes.end;
  return arena_strndup(&arena, drawing->bytes.items + start, end - start);
}

static bool overlap(Rect a, Rect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static bool encloses(Rect outer, Rect inner) {
  Rect both = rect_union(outer, inner);
  return both.width == outer.width && both.height == outer.height;
}

static void assert_tidy(const Drawing *drawing) {
  VECTOR_EACH (box, &drawing->boxes) {
    if (box->kind != BOX_BLOCK && box->kind != BOX_NODE) continue;
    VECTOR_EACH (other, &drawing->boxes) {
      if (other == box || !overlap(box->rect, other->rect)) continue;
      assert_true(other->kind == BOX_LOOP
                      ? encloses(other->rect, box->rect)
                      : other->kind != box->kind && encloses(box->rect, other->rect));
    }
    VECTOR_EACH (wire, &drawing->wires) {
      for (uint32_t i = wire->points.start; i + 1 < wire->points.end; i++) {
        Point a = drawing->points.items[i], b = drawing->points.items[i + 1];
        assert_true(a.x == b.x || a.y == b.y);
        assert_false(overlap(rect_union((Rect){a.x, a.y}, (Rect){b.x, b.y}), box->rect));
      }
    }
  }
}

static void assert_every_node_drawn(const Drawing *drawing, BoxKind kind) {
  for (uint32_t id = 0; id < graph.node_limit; id++) assert_non_null(find_box(drawing, kind, id));
}

// ---- Tests ----

static void random_graphs_are_tidy(UNUSED void **state) {
  for (int round = 0; round < 60; round++) {
    seed = round;
    finish(random_code(begin(), 3));
    for (View view = VIEW_BLOCKS; view <= VIEW_NODES; view++) {
      Drawing *whole = draw((DrawOptions){view, .show[SHOW_CONSTANTS] = true});
      assert_tidy(whole);
      assert_every_node_drawn(whole, view == VIEW_NODES ? BOX_NODE : BOX_ROW);
      assert_tidy(draw((DrawOptions){view, .collapse_all = true}));
      int32_t focus = (int32_t)random_below(graph.node_limit);
      assert_tidy(draw((DrawOptions){view, .focus = {&focus, 1}, .depth = 3}));
    }
  }
}

static void damaged_graphs_are_drawn(UNUSED void **state) {
  for (int round = 0; round < 300; round++) {
    seed = round;
    finish(random_code(begin(), 2));
    for (int damage = 0; damage < 8; damage++) {
      TraceNode *node = &graph.nodes[random_below(graph.node_limit)];
      if (node->input_count)
        node->inputs[random_below(node->input_count)] =
            (int32_t)random_below(graph.node_limit + 2) - 1;
    }
    for (View view = VIEW_BLOCKS; view <= VIEW_NODES; view++) {
      Drawing *drawing = draw((DrawOptions){view, .show[SHOW_CONSTANTS] = true});
      assert_every_node_drawn(drawing, view == VIEW_NODES ? BOX_NODE : BOX_ROW);
      assert_tidy(drawing);
      assert_tidy(draw((DrawOptions){view, .collapse_all = true}));
    }
  }
}

static void a_value_goes_to_the_block_that_uses_it(UNUSED void **state) {
  int32_t parameter = begin(), sum = pure("NumberAdd", parameter, parameter);
  int32_t branch = flow("Branch", parameter, control, NONE);
  int32_t yes = flow("IfTrue", NONE, branch, NONE), no = flow("IfFalse", NONE, branch, NONE);
  int32_t merge = flow("Merge", NONE, yes, no);
  finish(add("Phi", parameter, sum, NONE, NONE, merge, NONE));
  const Flow *blocks = flow_build(&graph, false, &arena);
  assert_int_equal(blocks->block_of[sum]->id, no);
  assert_int_equal(blocks->block_of[parameter]->id, 0);
}

static void the_hot_path_is_straight_and_an_exit_is_aside(UNUSED void **state) {
  int32_t parameter = begin(), branch = flow("Branch", parameter, control, NONE);
  int32_t cold = flow("IfTrue", NONE, branch, NONE), exit = flow("Deoptimize", NONE, cold, NONE);
  int32_t hot = flow("IfFalse", NONE, branch, NONE);
  flow("End", NONE, flow("Return", parameter, hot, NONE), exit);
  Drawing *drawing = draw((DrawOptions){VIEW_BLOCKS});
  assert_int_equal(find_box(drawing, BOX_BLOCK, hot)->rect.x,
                   find_box(drawing, BOX_BLOCK, 0)->rect.x);
  assert_true(find_box(drawing, BOX_BLOCK, cold)->rect.x >
              find_box(drawing, BOX_BLOCK, hot)->rect.x);
  assert_true(find_box(drawing, BOX_BLOCK, cold)->dashed);
}

static void a_change_at_the_end_moves_nothing_before_it(UNUSED void **state) {
  for (View view = VIEW_BLOCKS; view <= VIEW_NODES; view++) {
    seed = 7;
    int32_t value = random_diamond(random_loop(begin(), 2), 2), known = value - 2;
    finish(value);
    Drawing *before = draw((DrawOptions){view});
    graph.node_limit -= 2;
    control = known;
    finish(random_loop(effectful("LoadField", value), 0));
    Drawing *after = draw((DrawOptions){view});
    VECTOR_EACH (box, &before->boxes) {
      if ((box->kind != BOX_NODE && box->kind != BOX_ROW) || box->id >= known) continue;
      const Box *same = find_box(after, box->kind, box->id);
      assert_true(same->rect.x == box->rect.x && same->rect.y == box->rect.y);
    }
  }
}

static void a_call_shows_callee_frequency_and_verdict(UNUSED void **state) {
  int32_t parameter = begin(), seven = pure("NumberConstant", NONE, NONE);
  int32_t frame_state = pure("FrameState", parameter, NONE);
  int32_t node = add("JSCall", parameter, seven, effect, NONE, control, NONE);
  graph.nodes[seven].parameters = "7";
  graph.nodes[node].site = 0;
  graph.nodes[node].frequency = 6;
  finish(node);
  Drawing *drawing = draw((DrawOptions){VIEW_BLOCKS});
  const Box *row = find_box(drawing, BOX_ROW, node);
  assert_non_null(strstr(text_of(drawing, row), "JSCall inner ×6 over-budget \u00A0(#1 7)"));
  assert_int_equal(row->fill, INK_HEAT_3);
  assert_null(find_box(drawing, BOX_ROW, seven));
  assert_null(find_box(drawing, BOX_ROW, frame_state));
}

static void a_collapsed_body_is_one_node(UNUSED void **state) {
  int32_t parameter = begin();
  body = 1;
  int32_t first = effectful("LoadField", parameter), second = effectful("LoadField", first);
  body = 0;
  finish(second);
  Drawing *drawing = draw((DrawOptions){VIEW_NODES, .collapse_all = true});
  assert_non_null(strstr(text_of(drawing, find_box(drawing, BOX_NODE, first)), "▸ 2 nodes"));
  assert_null(find_box(drawing, BOX_NODE, second));
}

static void parameters_are_abbreviated(UNUSED void **state) {
  static const char *const cases[][2] = {
      {"0x1f6508a58ef9 <String[2]: #at>, sloppy", "\"at\""},
      {"0x0543 <JSFunction run (sfi = 0x54)>", "run"},
      {"None, 0x054346176351 <Map[32](HOLEY_ELEMENTS)>, FeedbackSource(INVALID)", "Map@6351"},
      {"BuildLoadDataField, 24, 0xa3: [String] in OldSpace: #value, Signed32", "value"},
      {"heap object: 0x00a3edec0011 <undefined>", "undefined"},
      {"Code:StackGuard:r1s0i4f1", "StackGuard"},
      {"{x, y}, \"a, None\"", "{x, y}, \"a, None\""},
  };
  Text text = {0};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    abbreviate_parameters(cases[i][0], &text);
    assert_string_equal(text_string(&text), cases[i][1]);
  }
  text_free(&text);
}

static WorkerResult render(Format format) {
  Text job = {0};
  graphviz_pack_job(draw((DrawOptions){VIEW_NODES}), THEME_DARK, format, &job);
  WorkerResult result = worker_run(
      &(WorkerJob){graphviz_job, job.chars, job.length, .limits = {60, 1 << 30, 1 << 26, 1 << 16}});
  text_free(&job);
  assert_int_equal(result.outcome, WORKER_EXITED);
  assert_int_equal(result.status, 0);
  return result;
}

static void markup_stays_text_in_every_format(UNUSED void **state) {
  int32_t node = effectful("Load", begin());
  graph.nodes[node].parameters = "<b>&lt;\\N\"]]>\x01\xff漢";
  finish(node);
  static const char *const expected[FORMAT_COUNT] = {
      [FORMAT_SVG] = ">&lt;b&gt;&amp;lt;\\N\"]]&gt;\uFFFD\uFFFD漢</text>",
      [FORMAT_PNG] = "\x89PNG",
      [FORMAT_PDF] = "%PDF",
      [FORMAT_DOT] = "&#60;b&#62;&#38;lt;"};
  for (Format format = 0; format < FORMAT_COUNT; format++) {
    WorkerResult result = render(format);
    assert_non_null(strstr(result.output.chars, expected[format]));
    worker_result_free(&result);
  }
}

int main(void) {
  worker_start(graphviz_load);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_graphs_are_tidy),
      cmocka_unit_test(damaged_graphs_are_drawn),
      cmocka_unit_test(a_value_goes_to_the_block_that_uses_it),
      cmocka_unit_test(the_hot_path_is_straight_and_an_exit_is_aside),
      cmocka_unit_test(a_change_at_the_end_moves_nothing_before_it),
      cmocka_unit_test(a_call_shows_callee_frequency_and_verdict),
      cmocka_unit_test(a_collapsed_body_is_one_node),
      cmocka_unit_test(parameters_are_abbreviated),
      cmocka_unit_test(markup_stays_text_in_every_format),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(&arena);
  return failures;
}
