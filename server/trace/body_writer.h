// Encodes a compilation's body. The recorder and the importer both write through it.
// `BodyWriter writer = {0}` is ready to use.
#pragma once

#include "base/map.h"
#include "trace/tables.h"

typedef struct {
  Text strings, entries, edits; // `edits` are those of the open step
  Arena arena;
  StringMap string_numbers;
  uint32_t node_limit;
  int32_t last_node;
} BodyWriter;

// The number by which edits name a string; 0 for NULL.
typedef uint32_t StringNumber;
StringNumber body_string_of_length(BodyWriter *writer, const char *string, size_t length);

static inline StringNumber body_string(BodyWriter *writer, const char *string) {
  return string ? body_string_of_length(writer, string, strlen(string)) : 0;
}

typedef struct {
  StringNumber opcode, parameters;
  bool control;
} BodyOperator;

void body_begin_pass(BodyWriter *writer, PassKind kind, bool renumbered);
// Without edits since the last step it does nothing.
void body_end_step(BodyWriter *writer, StringNumber rule, int32_t node);
void body_add_listing(BodyWriter *writer, Listing listing, const void *record);
void body_add_machine_code(BodyWriter *writer, const RecordedMachineCode *code);
void body_add_text(BodyWriter *writer, const char *text);

void body_node_add(BodyWriter *writer, int32_t node, BodyOperator op, const RecordedInputs *inputs);
void body_node_remove(BodyWriter *writer, int32_t node);
void body_node_operator(BodyWriter *writer, int32_t node, BodyOperator op);
void body_node_inputs(BodyWriter *writer, int32_t node, const RecordedInputs *inputs);
void body_node_input(BodyWriter *writer, int32_t node, uint32_t index, int32_t input);
void body_node_type(BodyWriter *writer, int32_t node, StringNumber type);
void body_node_details(BodyWriter *writer, int32_t node, StringNumber details);
void body_node_position(BodyWriter *writer, int32_t node, RecordedPosition position,
                        int32_t bytecode_offset);
void body_node_frequency(BodyWriter *writer, int32_t node, double frequency, int32_t site);
void body_node_origin(BodyWriter *writer, int32_t node, int32_t origin, StringNumber rule);
void body_node_replaced(BodyWriter *writer, int32_t node, int32_t replacement);

// Appends the body to `out`, frees the writer's memory and leaves it ready for another body.
void body_finish(BodyWriter *writer, Text *out);
