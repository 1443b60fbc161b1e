// Boxes become nodes of a fixed size and place, and wires become edges with given splines.
#include "render/cgraph.h"

#include "turboscope/trace.h"

#include <math.h>
#include <stdio.h>

// Graphviz sets lines one font size apart, so a small empty one goes between them.
#define LEADING "<font point-size=\"3\"><br/></font>"
enum { INCH = 72, CORNER_RADIUS = 6, ARROW_LENGTH = 6 };

static const char *const COLOURS[][2] = {
    {"transparent", "transparent"},
#define INK(name, light, dark) {light, dark},
#include "layout/inks.def"
#undef INK
};

static const struct {
  const char *prefix, *class;
  bool rounded;
} BOX_KINDS[BOX_KIND_COUNT] = {
    [BOX_LOOP] = {"L", "loop", true}, [BOX_BLOCK] = {"B", "block", true},
    [BOX_CAPTION] = {"C", "caption"}, [BOX_ROW] = {"n", "row"},
    [BOX_NODE] = {"n", "box", true},  [BOX_LEGEND] = {"K", "legend"},
};

// The attributes that differ from one node or edge to the next.
typedef struct {
  Agsym_t *pos, *class, *style, *color, *penwidth, *width, *height, *fillcolor, *label;
} Symbols;

typedef struct {
  const Drawing *drawing;
  Theme theme;
  Agraph_t *graph;
  Symbols node, edge;
  Agnode_t **nodes; // by box
  Text text;
} Builder;

static char *colour(const Builder *builder, Ink ink) {
  return (char *)COLOURS[ink][builder->theme];
}

// Sets an attribute to the builder's text, and clears that.
static void set_from_text(Builder *builder, void *object, Agsym_t *symbol) {
  agxset(object, symbol, builder->text.chars);
  text_clear(&builder->text);
}

// A drawing has tens of thousands of numbers, and printf would take a tenth of its time.
static void add_digits(Text *text, uint64_t number, int at_least) {
  char digits[24], *end = digits + sizeof digits, *first = end;
  for (; number || end - first < at_least; number /= 10) *--first = (char)('0' + number % 10);
  text_append(text, first, end - first);
}

static void add_half_of(Text *text, int32_t doubled) {
  if (doubled < 0) text_add_char(text, '-');
  add_digits(text, abs(doubled) / 2, 1);
  if (doubled % 2) text_add(text, ".5");
}

// Graphviz's y grows upwards. Points are twice their size here, so that a centre is whole.
static void add_doubled_point(Builder *builder, Point point) {
  add_half_of(&builder->text, point.x);
  text_add_char(&builder->text, ',');
  add_half_of(&builder->text, -point.y);
}

// ---- Labels ----

// Graphviz reads backslash escapes such as \N even in an HTML label.
static void add_escaped(Text *text, const char *start, const char *end) {
  for (const char *c = start; c < end; c++) {
    if (*c == '&' || *c == '<' || *c == '>' || *c == '"' || *c == '[' || *c == ']')
      text_printf(text, "&#%d;", *c);
    else if (*c == '\\')
      text_add(text, "\\\\");
    else
      text_add_char(text, *c);
  }
}

// Graphviz centres a label, so each line is padded to the width of its box.
static void add_line(Builder *builder, const Run *first, const Run *end, int32_t spare) {
  Text *text = &builder->text;
  const char *bytes = builder->drawing->bytes.items;
  for (const Run *run = first; run < end; run++) spare -= run->columns;
  for (const Run *run = first; run < end; run++) {
    text_add(text, "<font color=\"");
    text_add(text, colour(builder, run->ink));
    text_add(text, "\">");
    add_escaped(text, bytes + run->bytes.start, bytes + run->bytes.end);
    if (run + 1 == end || run[1].flush_right)
      for (; spare > 0; spare--) text_add(text, NO_BREAK_SPACE);
    text_add(text, "</font>");
  }
  text_add(text, "<br align=\"left\"/>");
}

static void set_label(Builder *builder, Agnode_t *node, const Box *box) {
  const Run *line = builder->drawing->runs.items + box->runs.start;
  const Run *end = builder->drawing->runs.items + box->runs.end;
  if (line == end) return;
  int32_t columns = (int32_t)lround((box->rect.width - 2 * TEXT_MARGIN) / COLUMN_WIDTH);
  for (const Run *run = line + 1; run <= end; run++) {
    if (run < end && !run->starts_line) continue;
    add_line(builder, line, run, columns);
    if (run < end) text_add(&builder->text, LEADING);
    line = run;
  }
  char *html = agstrdup_html(builder->graph, builder->text.chars);
  agxset(node, builder->node.label, html);
  agstrfree(builder->graph, html);
  text_clear(&builder->text);
}

// ---- Nodes ----

static void set_length(Builder *builder, Agnode_t *node, Agsym_t *symbol, int32_t points) {
  int64_t scaled = (int64_t)points * 100000 / INCH;
  add_digits(&builder->text, scaled / 100000, 1);
  text_add_char(&builder->text, '.');
  add_digits(&builder->text, scaled % 100000, 5);
  set_from_text(builder, node, symbol);
}

static void set_look(Builder *builder, Agnode_t *node, const Box *box) {
  const Symbols *symbols = &builder->node;
  Text *text = &builder->text;
  text_add(text, BOX_KINDS[box->kind].class);
  if (box->inlining) text_printf(text, " in%d", box->inlining);
  if (box->collapsed) text_add(text, " collapsed");
  set_from_text(builder, node, symbols->class);
  text_add(text, "filled");
  if (BOX_KINDS[box->kind].rounded) text_add(text, box->dashed ? ",rounded,dashed" : ",rounded");
  set_from_text(builder, node, symbols->style);
  if (box->fill) agxset(node, symbols->fillcolor, colour(builder, box->fill));
  if (box->border) agxset(node, symbols->color, colour(builder, box->border));
}

static Agnode_t *add_node(Builder *builder, const Box *box) {
  char name[sizeof "n-2147483648"];
  snprintf(name, sizeof name, "%s%d", BOX_KINDS[box->kind].prefix, box->id);
  Agnode_t *node = agnode(builder->graph, name, true);
  Rect rect = box->rect;
  add_doubled_point(builder, (Point){2 * rect.x + rect.width, 2 * rect.y + rect.height});
  set_from_text(builder, node, builder->node.pos);
  set_length(builder, node, builder->node.width, rect.width);
  set_length(builder, node, builder->node.height, rect.height);
  set_look(builder, node, box);
  set_label(builder, node, box);
  return node;
}

// ---- Edges ----

static void add_point(Builder *builder, Point point, int times) {
  Text *text = &builder->text;
  size_t start = text->length;
  add_doubled_point(builder, (Point){2 * point.x, 2 * point.y});
  text_add_char(text, ' ');
  size_t length = text->length - start;
  text_reserve(text, length * times);
  while (--times) text_append(text, text->chars + start, length);
}

static int32_t sign(int32_t number) { return (number > 0) - (number < 0); }
static int32_t distance(Point a, Point b) { return abs(a.x - b.x) + abs(a.y - b.y); }

static Point towards(Point from, Point to, int32_t length) {
  return (Point){from.x + sign(to.x - from.x) * length, from.y + sign(to.y - from.y) * length};
}

// Cubic curves: straight ones that repeat their ends, and one around each corner.
static void add_spline(Builder *builder, const Point *first, const Point *last) {
  text_add(&builder->text, "e,");
  add_point(builder, *last, 1);
  add_point(builder, *first, 2);
  for (const Point *corner = first + 1; corner < last; corner++) {
    int32_t radius = MIN(distance(corner[-1], *corner), distance(*corner, corner[1])) / 2;
    radius = MIN(radius, CORNER_RADIUS);
    add_point(builder, towards(*corner, corner[-1], radius), 2);
    add_point(builder, towards(*corner, corner[-1], radius / 2), 1);
    add_point(builder, towards(*corner, corner[1], radius / 2), 1);
    add_point(builder, towards(*corner, corner[1], radius), 2);
  }
  add_point(builder, towards(*last, last[-1], ARROW_LENGTH), 2);
  builder->text.chars[--builder->text.length] = 0;
}

// The kinds differ in line as well as in colour.
static void add_edge(Builder *builder, const Wire *wire) {
  const Symbols *symbols = &builder->edge;
  const Point *points = builder->drawing->points.items;
  Agedge_t *edge =
      agedge(builder->graph, builder->nodes[wire->from], builder->nodes[wire->to], NULL, true);
  add_spline(builder, points + wire->points.start, points + wire->points.end - 1);
  set_from_text(builder, edge, symbols->pos);
  agxset(edge, symbols->class, (char *)trace_edge_name(wire->kind));
  agxset(edge, symbols->color, colour(builder, edge_ink(wire->kind)));
  if (wire->kind == EDGE_VALUE) return;
  if (wire->kind == EDGE_CONTROL)
    agxset(edge, symbols->penwidth, wire->strong ? "2.4" : "1.3");
  else
    agxset(edge, symbols->style, wire->kind == EDGE_EFFECT ? "dashed" : "dotted");
}

// ---- The graph ----

static Symbols declare_symbols(Agraph_t *graph, int kind) {
  Symbols symbols = {agattr(graph, kind, "pos", ""), agattr(graph, kind, "class", ""),
                     agattr(graph, kind, "style", ""), agattr(graph, kind, "color", "transparent"),
                     .penwidth = agattr(graph, kind, "penwidth", "1")};
  if (kind == AGEDGE) return symbols;
  symbols.width = agattr(graph, kind, "width", "");
  symbols.height = agattr(graph, kind, "height", "");
  symbols.fillcolor = agattr(graph, kind, "fillcolor", "transparent");
  // An empty default is not written to DOT, whose readers would then show the node's name.
  symbols.label = agattr(graph, kind, "label", NO_BREAK_SPACE);
  return symbols;
}

static void set_defaults(Builder *builder) {
  static const struct {
    int kind;
    char *name, *value;
  } defaults[] = {
      {AGRAPH, "layout", "nop2"},
      {AGRAPH, "notranslate", "true"},
      {AGRAPH, "pad", "0.25"},
      {AGRAPH, "outputorder", "nodesfirst"},
      {AGNODE, "id", "\\N"},
      {AGNODE, "shape", "box"},
      {AGNODE, "margin", "0"},
      {AGNODE, "fixedsize", "shape"},
      {AGNODE, "fontname", FONT_FAMILY},
      {AGEDGE, "arrowsize", "0.6"},
  };
  Agraph_t *graph = builder->graph;
  for (size_t i = 0; i < COUNT_OF(defaults); i++)
    agattr(graph, defaults[i].kind, defaults[i].name, defaults[i].value);
  agattr(graph, AGRAPH, "bgcolor", colour(builder, INK_CANVAS));
  text_printf(&builder->text, "%g", FONT_SIZE);
  agattr(graph, AGNODE, "fontsize", builder->text.chars);
  text_clear(&builder->text);
}

Agraph_t *cgraph_from_drawing(const Drawing *drawing, Theme theme) {
  Agraph_t *graph = agopen("pass", Agdirected, NULL);
  Builder builder = {drawing,
                     theme,
                     graph,
                     declare_symbols(graph, AGNODE),
                     declare_symbols(graph, AGEDGE),
                     .nodes = xcalloc(drawing->boxes.count, sizeof(Agnode_t *))};
  set_defaults(&builder);
  for (BoxKind kind = 0; kind < BOX_KIND_COUNT; kind++)
    for (uint32_t i = 0; i < drawing->boxes.count; i++)
      if (drawing->boxes.items[i].kind == kind)
        builder.nodes[i] = add_node(&builder, &drawing->boxes.items[i]);
  VECTOR_EACH (wire, &drawing->wires) add_edge(&builder, wire);
  free(builder.nodes);
  text_free(&builder.text);
  return graph;
}
