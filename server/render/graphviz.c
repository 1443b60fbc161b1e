// Runs Graphviz. The `nop2` engine takes the drawing's positions as they are.
#include "render/graphviz.h"

#include "render/cgraph.h"
#include "render/svg_plugin.h"

#include <math.h>

// Of a PNG.
#define MOST_PIXELS 50e6
#define LONGEST_SIDE 32000.0
#define SMALL_AREA 1e6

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

// ---- Rendering ----

static GVC_t *svg_context;

// Graphviz loads a layout engine on its first use.
void graphviz_load(void) {
  svg_context = svg_plugin_context();
  Agraph_t *empty = agopen("empty", Agdirected, NULL);
  if (gvLayout(svg_context, empty, "nop2") == 0) gvFreeLayout(svg_context, empty);
  agclose(empty);
}

// A small PNG is made twice as sharp, and one past the limits is scaled down.
static void choose_resolution(Agraph_t *graph, Rect bounds) {
  double width = bounds.width + 2 * PAGE_MARGIN, height = bounds.height + 2 * PAGE_MARGIN;
  double largest = fmin(LONGEST_SIDE / fmax(width, height), sqrt(MOST_PIXELS / width / height));
  char dpi[32];
  snprintf(dpi, sizeof dpi, "%g",
           POINTS_PER_INCH * fmin(largest, width * height <= SMALL_AREA ? 2 : 1));
  agattr(graph, AGRAPH, "dpi", dpi);
}

// Graphviz returns success after some errors, so they are counted apart.
static bool render(Agraph_t *graph, const JobHead *head, FILE *file) {
  if (head->format == FORMAT_DOT) return agwrite(graph, file) == 0;
  if (head->format == FORMAT_PNG) choose_resolution(graph, head->drawing.bounds);
  GVC_t *context = head->format == FORMAT_SVG ? svg_context : gvContext();
  const char *device = head->format == FORMAT_SVG   ? SVG_DEVICE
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
