// From a graph to a drawing: blocks, scene, view, and a legend above it all.
#include "layout/layout.h"

#include "layout/views.h"

enum { LEGEND_ROW = 20, LEGEND_HEIGHT = 2 * LEGEND_ROW + 24, LONGEST_NAME = 60 };

static void add_legend_box(Drawing *drawing, Point *at, const Label *label, Ink fill) {
  Rect rect = {at->x, at->y, label_width(label), LEGEND_ROW};
  VECTOR_PUSH(&drawing->boxes,
              (Box){BOX_LEGEND, (int32_t)drawing->boxes.count, rect, fill, .runs = label->runs});
  at->x += rect.width;
}

static void add_legend_text(Drawing *drawing, Point *at, const char *text, Ink ink, Ink fill) {
  Label label = label_begin(drawing);
  label_add(&label, ink, text);
  add_legend_box(drawing, at, &label, fill);
}

static void add_title(const Writer *writer, Point at) {
  const Scene *scene = writer->scene;
  const TraceCompilation *compilation = scene->compilation;
  Label label = label_begin(writer->drawing);
  label_add_clipped(&label, INK_TEXT, trace_function_name(scene->trace, compilation->function),
                    LONGEST_NAME);
  label_space(&label);
  label_add_clipped(&label, INK_FAINT, compilation->passes.items[scene->flow->graph->pass].name,
                    LONGEST_NAME);
  add_legend_box(writer->drawing, &at, &label, INK_NONE);
}

static void add_keys(Writer *writer, Point at) {
  Drawing *drawing = writer->drawing;
  add_legend_text(drawing, &at, "× calls per invocation", INK_FAINT, INK_NONE);
  add_legend_text(drawing, &at, "0", INK_ON_HEAT, INK_HEAT_0);
  add_legend_text(drawing, &at, ">0", INK_ON_HEAT, INK_HEAT_1);
  for (size_t i = 1; i < COUNT_OF(HEAT_STEPS); i++) {
    text_clear(&writer->scratch);
    text_printf(&writer->scratch, "≥%g", HEAT_STEPS[i]);
    add_legend_text(drawing, &at, writer->scratch.chars, INK_ON_HEAT, heat_ink(HEAT_STEPS[i]));
  }
  if (writer->scene->options->view != VIEW_NODES) return;
  add_legend_text(drawing, &at, "━━ control", INK_CONTROL, INK_NONE);
  add_legend_text(drawing, &at, "╍╍ effect", INK_EFFECT, INK_NONE);
  add_legend_text(drawing, &at, "── value", INK_VALUE, INK_NONE);
}

static Rect bounds_of(const Drawing *drawing) {
  Rect bounds = {0};
  VECTOR_EACH (box, &drawing->boxes) bounds = rect_union(bounds, box->rect);
  VECTOR_EACH (point, &drawing->points)
    bounds = rect_union(bounds, (Rect){point->x, point->y, 0, 0});
  return bounds;
}

Drawing *layout_graph(const Trace *trace, const TraceCompilation *compilation,
                      const TraceGraph *graph, const DrawOptions *options, Arena *arena) {
  Drawing *drawing = ARENA_NEW(arena, Drawing);
  drawing->boxes.arena = drawing->wires.arena = drawing->runs.arena = arena;
  drawing->points.arena = drawing->bytes.arena = arena;
  const Flow *flow = flow_build(graph, options->show[SHOW_DEAD], arena);
  Writer writer = {scene_build(trace, compilation, flow, options), .drawing = drawing};
  (options->view == VIEW_NODES ? draw_nodes_view : draw_blocks_view)(&writer);
  add_title(&writer, (Point){0, -LEGEND_HEIGHT});
  add_keys(&writer, (Point){0, LEGEND_ROW - LEGEND_HEIGHT});
  text_free(&writer.scratch);
  drawing->bounds = bounds_of(drawing);
  return drawing;
}
