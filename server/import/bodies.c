// Writes one file's phases as a body.
#include "import/bodies.h"

#include "import/graph_edits.h"
#include "import/listings.h"

typedef struct {
  const char *path;
  size_t size;
  int32_t *functions; // the id of each source in the file
  uint32_t function_count;
} V8Body;

typedef struct {
  BodySource source;
  Arena arena;
  VECTOR(V8Body) bodies;
} V8Bodies;

typedef struct {
  BodyWriter writer;
  const TurboFile *file;
  const TraceCompilation *compilation;
  Snapshot graphs[2], *graph; // the latest is in one, and the next is read into the other
  InstructionTables tables;
} Converter;

static void write_graph(Converter *converter, const TurboPhase *phase) {
  Snapshot *next = &converter->graphs[converter->graph == converter->graphs];
  if (!snapshot_read(next, converter->file, phase)) {
    body_begin_pass(&converter->writer, PASS_GRAPH, false);
    body_add_text(&converter->writer,
                  "This phase is damaged in V8's file. The graph is that of the phase before.");
    return;
  }
  graph_edits_write(&converter->writer, converter->graph, next, converter->compilation);
  snapshot_free(converter->graph);
  converter->graph = next;
}

static void write_phase(Converter *converter, const TurboPhase *phase) {
  BodyWriter *writer = &converter->writer;
  if (phase->type == PHASE_INSTRUCTION_TABLE) instruction_tables_read(&converter->tables, phase);
  if (!phase_is_pass(phase)) return;
  if (phase_pass_kind(phase) == PASS_GRAPH) return write_graph(converter, phase);
  body_begin_pass(writer, phase_pass_kind(phase), false);
  switch (phase->type) {
  case PHASE_SCHEDULE: listing_write_schedule(writer, phase); break;
  case PHASE_SEQUENCE: listing_write_sequence(writer, phase, &converter->tables); break;
  case PHASE_DISASSEMBLY: listing_write_code(writer, phase, &converter->tables); break;
  default: listing_write_text(writer, phase);
  }
}

static void convert(const V8Body *body, Span json, const TraceCompilation *compilation, Text *out) {
  TurboFile file;
  turbo_file_outline(&file, json);
  Converter converter = {.file = &file, .compilation = compilation, .graph = converter.graphs};
  for (uint32_t i = 0; i < file.sources.count && i < body->function_count; i++) {
    bool repeated = false; // a function that is inlined into itself
    for (uint32_t j = 0; j < i; j++) repeated |= body->functions[j] == body->functions[i];
    if (!repeated)
      listing_write_bytecode(&converter.writer, &file.sources.items[i], body->functions[i]);
  }
  VECTOR_EACH (phase, &file.phases) write_phase(&converter, phase);
  body_finish(&converter.writer, out);
  snapshot_free(converter.graph);
  map_free(&converter.tables.node_of_instruction);
  map_free(&converter.tables.instruction_at_offset);
  turbo_file_free(&file);
}

static bool read_body(BodySource *source, const Trace *trace, int32_t compilation, Text *bytes,
                      Text *error) {
  const V8Body *body = &((V8Bodies *)source)->bodies.items[compilation];
  if (!body->path) return true;
  Text json = {0};
  bool unchanged = text_read_file(&json, body->path) && json.length == body->size;
  if (unchanged)
    convert(body, (Span){json.chars, json.length}, trace_compilation(trace, compilation), bytes);
  else
    text_printf(error, "%s has changed or gone since the trace was opened", body->path);
  text_free(&json);
  return unchanged;
}

static void close_bodies(BodySource *source) {
  arena_free(&((V8Bodies *)source)->arena);
  free(source);
}

BodySource *v8_bodies_new(void) {
  V8Bodies *bodies = xcalloc(1, sizeof *bodies);
  bodies->source = (BodySource){read_body, close_bodies};
  bodies->bodies.arena = &bodies->arena;
  return &bodies->source;
}

void v8_bodies_add(BodySource *source, const Summary *summary) {
  V8Bodies *bodies = (V8Bodies *)source;
  uint32_t count = summary->functions.count;
  V8Body body = {summary->passes.count ? arena_strdup(&bodies->arena, summary->path) : NULL,
                 summary->size, ARENA_ARRAY(&bodies->arena, int32_t, count), count};
  for (uint32_t i = 0; i < count; i++) body.functions[i] = summary->functions.items[i].id;
  VECTOR_PUSH(&bodies->bodies, body);
}
