// Runs Graphviz. The `nop2` engine takes the drawing's positions as they are.
#include "render/graphviz.h"

#include "layout/label.h"
#include "render/cgraph.h"

#include <graphviz/gvc.h>
#include <graphviz/gvplugin_textlayout.h>
#include <math.h>

// A larger PNG is scaled down to these.
#define MOST_PIXELS 50e6
#define LONGEST_SIDE 32000.0
#define BEST_PIXELS_PER_POINT 2.0

// ---- The job's input: this, then the drawing's arrays ----

typedef struct {
  Drawing drawing;
  Theme theme;
  Format format;
} JobHead;

#define DRAWING_ARRAYS(X) X(boxes) X(wires) X(runs) X(points) X(bytes)

void graphviz_pack_job(const Drawing *drawing, Theme theme, Format format, Text *job) {
  text_append(job, &(JobHead){*drawing, theme, format}, sizeof(JobHead));
#define PACK(array)                                                                                \
  text_append(job, drawing->array.items, drawing->array.count * sizeof *drawing->array.items);
  DRAWING_ARRAYS(PACK)
#undef PACK
}

static JobHead unpack_job(const char *input) {
  JobHead head = *(const JobHead *)input;
  input += sizeof head;
#define UNPACK(array)                                                                              \
  head.drawing.array.items = (void *)input;                                                        \
  input += head.drawing.array.count * sizeof *head.drawing.array.items;
  DRAWING_ARRAYS(UNPACK)
#undef UNPACK
  return head;
}

// ---- Measuring text ----

// SVG leaves the glyphs to the browser, so Graphviz need only count columns. Asking Pango would
// take most of the time.
static boolean measure_span(textspan_t *span, UNUSED char **font_path) {
  span->size = (pointf){text_columns(span->str) * COLUMN_WIDTH, LINE_HEIGHT};
  span->yoffset_layout = FONT_SIZE;
  span->yoffset_centerline = 0;
  span->layout = NULL;
  span->free_layout = NULL;
  return true;
}

static GVC_t *svg_context;

void graphviz_load(void) {
  enum { BETTER_THAN_PANGO = 100 };
  static gvtextlayout_engine_t engine = {measure_span};
  static gvplugin_installed_t installed[] = {{0, "textlayout", BETTER_THAN_PANGO, &engine, NULL},
                                             {0}};
  static gvplugin_api_t apis[] = {{API_textlayout, installed}, {0}};
  static gvplugin_library_t library = {"columns", apis};
  static const lt_symlist_t builtins[] = {{"gvplugin_columns_LTX_library", &library}, {0}};
  svg_context = gvContextPlugins(builtins, true);

  // The other plugins are loaded on first use.
  Agraph_t *empty = agopen("empty", Agdirected, NULL);
  FILE *nowhere = fopen("/dev/null", "w");
  if (!nowhere) return;
  if (gvLayout(svg_context, empty, "nop2") == 0) gvRender(svg_context, empty, "svg", nowhere);
  fclose(nowhere);
  gvFreeLayout(svg_context, empty);
  agclose(empty);
}

// ---- Rendering ----

static void choose_resolution(Agraph_t *graph, Rect bounds) {
  double scale = fmin(LONGEST_SIDE / MAX(bounds.width, bounds.height),
                      sqrt(MOST_PIXELS / bounds.width / bounds.height));
  char dpi[32];
  snprintf(dpi, sizeof dpi, "%g", POINTS_PER_INCH * fmin(scale, BEST_PIXELS_PER_POINT));
  agattr(graph, AGRAPH, "dpi", dpi);
}

// Graphviz returns success after some errors, so they are counted apart.
static bool render(Agraph_t *graph, const JobHead *head, FILE *file) {
  if (head->format == FORMAT_DOT) return agwrite(graph, file) == 0;
  if (head->format == FORMAT_PNG) choose_resolution(graph, head->drawing.bounds);
  GVC_t *context = head->format == FORMAT_SVG ? svg_context : gvContext();
  const char *device = head->format == FORMAT_SVG   ? "svg"
                       : head->format == FORMAT_PNG ? "png"
                                                    : "pdf";
  return gvLayout(context, graph, "nop2") == 0 && gvRender(context, graph, device, file) == 0 &&
         agerrors() < AGERR;
}

int graphviz_job(const void *input, UNUSED size_t input_size, int output) {
  static char buffer[1 << 16];
  JobHead head = unpack_job(input);
  FILE *file = fdopen(output, "w");
  if (!file) return 1;
  setvbuf(file, buffer, _IOFBF, sizeof buffer);
  bool done = render(cgraph_from_drawing(&head.drawing, head.theme), &head, file);
  return fclose(file) == 0 && done ? 0 : 1;
}
