// Writes the encoding of body_format.h.
#include "trace/body_writer.h"

#include "trace/body_format.h"

StringNumber body_string_of_length(BodyWriter *writer, const char *string, size_t length) {
  MapValue *known = string_map_find(&writer->string_numbers, string, length);
  if (known) return (StringNumber)known->number;
  const char *copy = arena_strndup(&writer->arena, string, length);
  bytes_put(&writer->strings, length + 1);
  text_append(&writer->strings, copy, length + 1);
  StringNumber number = writer->string_numbers.count + 1;
  string_map_insert(&writer->string_numbers, copy, length)->number = number;
  return number;
}

void body_end_step(BodyWriter *writer, StringNumber rule, int32_t node) {
  if (!writer->edits.length) return;
  bytes_put(&writer->entries, ENTRY_STEP);
  bytes_put(&writer->entries, rule);
  bytes_put_signed(&writer->entries, node);
  bytes_put(&writer->entries, writer->edits.length);
  text_append(&writer->entries, writer->edits.chars, writer->edits.length);
  text_clear(&writer->edits);
  writer->last_node = 0; // so that each step can be read by itself
}

void body_begin_pass(BodyWriter *writer, PassKind kind, bool renumbered) {
  bytes_put(&writer->entries, ENTRY_PASS);
  bytes_put(&writer->entries, kind);
  bytes_put(&writer->entries, renumbered);
}

void body_add_listing(BodyWriter *writer, Listing listing, const void *record) {
  bytes_put(&writer->entries, listing);
  record_encode(&trace_listings[listing], record, &writer->entries);
}

void body_add_machine_code(BodyWriter *writer, const RecordedMachineCode *code) {
  bytes_put(&writer->entries, ENTRY_MACHINE_CODE);
  bytes_put_signed(&writer->entries, code->block);
  bytes_put_signed(&writer->entries, code->node);
  bytes_put_string(&writer->entries, code->comment);
  bytes_put(&writer->entries, code->size);
  text_append(&writer->entries, code->bytes, code->size);
}

void body_add_text(BodyWriter *writer, const char *text) {
  bytes_put(&writer->entries, ENTRY_TEXT);
  bytes_put_string(&writer->entries, text);
}

static Text *begin_edit(BodyWriter *writer, EditKind kind, int32_t node) {
  bytes_put(&writer->edits, kind);
  bytes_put_signed(&writer->edits, (int64_t)node - writer->last_node);
  writer->last_node = node;
  return &writer->edits;
}

static void put_relative(Text *edits, int32_t node, int32_t other) {
  bytes_put_signed(edits, (int64_t)other - node);
}

static void put_operator(Text *edits, BodyOperator op) {
  bytes_put(edits, op.opcode);
  bytes_put(edits, op.parameters);
  bytes_put(edits, op.control);
}

static void put_inputs(Text *edits, int32_t node, const RecordedInputs *inputs) {
  uint32_t total = 0;
  for (EdgeKind kind = 0; kind < EDGE_KIND_COUNT; kind++) {
    bytes_put(edits, inputs->counts[kind]);
    total += inputs->counts[kind];
  }
  for (uint32_t i = 0; i < total; i++) put_relative(edits, node, inputs->nodes[i]);
}

void body_node_add(BodyWriter *writer, int32_t node, BodyOperator op,
                   const RecordedInputs *inputs) {
  writer->node_limit = MAX(writer->node_limit, (uint32_t)node + 1);
  put_operator(begin_edit(writer, EDIT_ADD, node), op);
  put_inputs(&writer->edits, node, inputs);
}

void body_node_remove(BodyWriter *writer, int32_t node) { begin_edit(writer, EDIT_REMOVE, node); }

void body_node_operator(BodyWriter *writer, int32_t node, BodyOperator op) {
  put_operator(begin_edit(writer, EDIT_OPERATOR, node), op);
}

void body_node_inputs(BodyWriter *writer, int32_t node, const RecordedInputs *inputs) {
  put_inputs(begin_edit(writer, EDIT_INPUTS, node), node, inputs);
}

void body_node_input(BodyWriter *writer, int32_t node, uint32_t index, int32_t input) {
  bytes_put(begin_edit(writer, EDIT_INPUT, node), index);
  put_relative(&writer->edits, node, input);
}

void body_node_type(BodyWriter *writer, int32_t node, StringNumber type) {
  bytes_put(begin_edit(writer, EDIT_TYPE, node), type);
}

void body_node_details(BodyWriter *writer, int32_t node, StringNumber details) {
  bytes_put(begin_edit(writer, EDIT_DETAILS, node), details);
}

void body_node_position(BodyWriter *writer, int32_t node, RecordedPosition position,
                        int32_t bytecode_offset) {
  Text *edits = begin_edit(writer, EDIT_POSITION, node);
  bytes_put_signed(edits, position.inlining);
  bytes_put_signed(edits, position.offset);
  bytes_put_signed(edits, bytecode_offset);
}

void body_node_frequency(BodyWriter *writer, int32_t node, double frequency, int32_t site) {
  bytes_put_double(begin_edit(writer, EDIT_FREQUENCY, node), frequency);
  bytes_put_signed(&writer->edits, site);
}

void body_node_origin(BodyWriter *writer, int32_t node, int32_t origin, StringNumber rule) {
  put_relative(begin_edit(writer, EDIT_ORIGIN, node), node, origin);
  bytes_put(&writer->edits, rule);
}

void body_node_replaced(BodyWriter *writer, int32_t node, int32_t replacement) {
  put_relative(begin_edit(writer, EDIT_REPLACED, node), node, replacement);
}

void body_finish(BodyWriter *writer, Text *out) {
  bytes_put(out, writer->node_limit);
  bytes_put(out, writer->string_numbers.count);
  text_append(out, writer->strings.chars, writer->strings.length);
  text_append(out, writer->entries.chars, writer->entries.length);
  text_free(&writer->strings);
  text_free(&writer->entries);
  text_free(&writer->edits);
  map_free(&writer->string_numbers);
  arena_free(&writer->arena);
  *writer = (BodyWriter){0};
}
