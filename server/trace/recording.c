// Turns the events of recorder.h into rows and bodies.
#include "trace/recording.h"

#include "trace/body_writer.h"
#include "trace/files.h"
#include "trace/utf8.h"

static struct {
  TraceSink *sink;
  double start, pass_start;
  TraceCompilation compilation;
  TracePass pass;
  Text trigger, pass_name;
  BodyWriter body;
  Map static_strings; // by address, their numbers in `body`
  Map explained;      // the addresses of names whose help is stored
  int32_t deopt_count;
} state;

static double elapsed(void) { return clock_milliseconds() - state.start; }

static void add_row(Table table, const void *row) { state.sink->row(state.sink, table, row); }

static void explain(const char *topic, const char *name, const char *help) {
  MapValue *known = map_insert(&state.explained, (uintptr_t)name ^ (uintptr_t)help << 16);
  if (!known->number) sink_fact(state.sink, topic, name, help);
  known->number = true;
}

// Names of operators and rules come by the million, so they are found by address, not by content.
static StringNumber static_string(const char *topic, const char *name, const char *help) {
  if (!name) return 0;
  MapValue *known = map_find(&state.static_strings, (uintptr_t)name);
  if (LIKELY(known)) return (StringNumber)known->number;
  explain(topic, name, help);
  StringNumber number = body_string(&state.body, name);
  map_insert(&state.static_strings, (uintptr_t)name)->number = number;
  return number;
}

// ---- The program ----

static void on_source(const RecordedSource *source) {
  Text text = {0};
  text_append(&text, source->text, source->length);
  utf8_repair(text.chars, text.length);
  add_row(TABLE_SOURCES,
          &(TraceSource){
              .id = source->id, .name = source->name, .text = text.chars, .fragment_start = NO_ID});
  text_free(&text);
  // A program that is stopped before its first compilation can still be edited and run again.
  if (source->id == 0) state.sink->commit(state.sink);
}

static void on_function(const RecordedFunction *f) {
  add_row(TABLE_FUNCTIONS, &(TraceFunction){f->id, f->source, f->name, f->start, f->end,
                                            f->bytecode_size, f->invocations, f->not_optimized});
}

static void on_polymorphism(const RecordedPolymorphism *site) {
  Text shapes = {0};
  for (uint32_t i = 0; i < site->shape_count; i++) {
    if (i) text_add_char(&shapes, '\n');
    for (const char *c = site->shapes[i]; *c; c++) text_add_char(&shapes, *c == '\n' ? ' ' : *c);
  }
  add_row(TABLE_POLYMORPHISMS,
          &(TracePolymorphism){site->function, site->slot, site->offset, site->kind, site->name,
                               site->megamorphic, text_string(&shapes)});
  text_free(&shapes);
}

// ---- Compilations ----

static const char *keep(Text *storage, const char *string) {
  text_clear(storage);
  if (string) text_add(storage, string);
  return string ? text_string(storage) : NULL;
}

static void on_compilation_begin(const RecordedCompilation *begun) {
  state.compilation = (TraceCompilation){.id = begun->id,
                                         .function = begun->function,
                                         .osr_offset = begun->osr_offset,
                                         .trigger = keep(&state.trigger, begun->trigger),
                                         .tier = "optimized",
                                         .start = elapsed()};
  state.pass = (TracePass){.compilation = begun->id};
}

static void on_pass_begin(const char *name, PassKind kind, const char *help) {
  explain("pass", name, help);
  body_begin_pass(&state.body, kind, false);
  state.pass.name = keep(&state.pass_name, name);
  state.pass.kind = kind;
  state.pass_start = elapsed();
}

static void on_pass_end(void) {
  state.pass.milliseconds = elapsed() - state.pass_start;
  body_end_step(&state.body, 0, NO_ID);
  add_row(TABLE_PASSES, &state.pass);
  state.pass.name = NULL;
  state.pass.index++;
}

static void on_compilation_end(int32_t code_size, const char *failure) {
  if (state.pass.name) on_pass_end(); // the pass that gave up
  state.compilation.milliseconds = elapsed() - state.compilation.start;
  state.compilation.code_size = code_size;
  state.compilation.failure = failure;
  add_row(TABLE_COMPILATIONS, &state.compilation);
  Text bytes = {0};
  body_finish(&state.body, &bytes);
  map_free(&state.static_strings);
  state.sink->body(state.sink, state.compilation.id, bytes.chars, bytes.length);
  text_free(&bytes);
  state.sink->commit(state.sink);
}

static void on_inlining(const RecordedInlining *inlining) {
  add_row(TABLE_INLININGS,
          &(TraceInlining){state.compilation.id, inlining->id, inlining->function, inlining->site});
}

static void on_call(const RecordedCall *call) {
  add_row(TABLE_CALLS, &(TraceCall){.compilation = state.compilation.id,
                                    .id = call->id,
                                    .node = call->node,
                                    .position = call->position,
                                    .bytecode_offset = call->bytecode_offset,
                                    .construct = call->construct,
                                    .call_count = call->call_count,
                                    .invocation_count = call->invocation_count,
                                    .frequency = call->frequency,
                                    .verdict = call->verdict,
                                    .detail = call->detail,
                                    .order = call->order,
                                    .size = call->size,
                                    .budget_used = call->budget_used,
                                    .budget = call->budget,
                                    .limit = call->limit});
  for (uint32_t i = 0; i < call->target_count; i++) {
    const RecordedTarget *target = &call->targets[i];
    add_row(TABLE_TARGETS,
            &(TraceTarget){state.compilation.id, call->id, (int32_t)i, target->function,
                           target->name, target->size, target->count});
  }
}

static void on_allocation(const RecordedAllocation *a) {
  add_row(TABLE_ALLOCATIONS, &(TraceAllocation){state.compilation.id, a->node, a->position, a->what,
                                                a->removed, a->reason});
}

// ---- Edits ----

static BodyOperator body_operator(const RecordedOperator *op) {
  bool has_parameters = op->parameters && *op->parameters;
  return (BodyOperator){static_string("operator", op->opcode, op->help),
                        has_parameters ? body_string(&state.body, op->parameters) : 0, op->control};
}

static void on_step(const char *rule, const char *help, int32_t node) {
  if (state.body.edits.length) body_end_step(&state.body, static_string("rule", rule, help), node);
}

static void on_node_add(int32_t node, const RecordedOperator *op, const RecordedInputs *inputs) {
  body_node_add(&state.body, node, body_operator(op), inputs);
}

static void on_node_remove(int32_t node) { body_node_remove(&state.body, node); }

static void on_node_operator(int32_t node, const RecordedOperator *op) {
  body_node_operator(&state.body, node, body_operator(op));
}

static void on_node_inputs(int32_t node, const RecordedInputs *inputs) {
  body_node_inputs(&state.body, node, inputs);
}

static void on_node_input(int32_t node, uint32_t index, int32_t input) {
  body_node_input(&state.body, node, index, input);
}

static void on_node_type(int32_t node, const char *type) {
  body_node_type(&state.body, node, body_string(&state.body, type));
}

static void on_node_position(int32_t node, RecordedPosition position, int32_t bytecode_offset) {
  body_node_position(&state.body, node, position, bytecode_offset);
}

static void on_node_frequency(int32_t node, double frequency, int32_t site) {
  body_node_frequency(&state.body, node, frequency, site);
}

static void on_node_replaced(int32_t node, int32_t replacement) {
  body_node_replaced(&state.body, node, replacement);
}

// ---- Listings ----

static void on_bytecode(const RecordedBytecode *line) {
  body_add_listing(&state.body, LISTING_BYTECODE, line);
}

static void on_block(const RecordedBlock *block) {
  body_add_listing(&state.body, LISTING_BLOCK, block);
}

static void on_instruction(const RecordedInstruction *instruction) {
  body_add_listing(&state.body, LISTING_INSTRUCTION, instruction);
}

static void on_live_range(const RecordedLiveRange *range) {
  body_add_listing(&state.body, LISTING_LIVE_RANGE, range);
}

static void on_machine_code(const RecordedMachineCode *code) {
  body_add_machine_code(&state.body, code);
}

// ---- Optimized code at work ----

static void on_deopt(const RecordedDeopt *deopt) {
  add_row(TABLE_DEOPTS, &(TraceDeopt){.id = state.deopt_count++,
                                      .compilation = deopt->compilation,
                                      .kind = deopt->kind,
                                      .reason = deopt->reason,
                                      .node = deopt->node,
                                      .position = deopt->position,
                                      .source = NO_ID,
                                      .bytecode_offset = deopt->bytecode_offset,
                                      .expected = deopt->expected,
                                      .actual = deopt->actual,
                                      .time = elapsed()});
  state.sink->commit(state.sink);
}

static void on_measurement(const RecordedMeasurement *measurement) {
  add_row(TABLE_MEASUREMENTS, measurement);
}

static const Recorder listener = {
    .source = on_source,
    .function = on_function,
    .polymorphism = on_polymorphism,
    .compilation_begin = on_compilation_begin,
    .compilation_end = on_compilation_end,
    .inlining = on_inlining,
    .bytecode = on_bytecode,
    .call = on_call,
    .allocation = on_allocation,
    .pass_begin = on_pass_begin,
    .pass_end = on_pass_end,
    .step = on_step,
    .node_add = on_node_add,
    .node_remove = on_node_remove,
    .node_operator = on_node_operator,
    .node_inputs = on_node_inputs,
    .node_input = on_node_input,
    .node_type = on_node_type,
    .node_position = on_node_position,
    .node_frequency = on_node_frequency,
    .node_replaced = on_node_replaced,
    .block = on_block,
    .instruction = on_instruction,
    .live_range = on_live_range,
    .machine_code = on_machine_code,
    .deopt = on_deopt,
    .measurement = on_measurement,
};

void recording_start(TraceSink *sink) {
  state.sink = sink;
  state.start = clock_milliseconds();
  state.deopt_count = 0;
  sink_fact(sink, "trace", "producer", "turboscope " TURBOSCOPE_VERSION);
  sink_fact(sink, "trace", "state", "running");
  sink->commit(sink);
  recorder = &listener;
}

void recording_stop(const char *failure) {
  recorder = NULL;
  Text duration = {0};
  text_printf(&duration, "%.3f", elapsed());
  sink_fact(state.sink, "trace", "milliseconds", duration.chars);
  sink_fact(state.sink, "trace", "state", failure ? "failed" : "done");
  sink_fact(state.sink, "trace", "error", failure);
  text_free(&duration);
  text_free(&state.trigger);
  text_free(&state.pass_name);
  map_free(&state.explained);
}
