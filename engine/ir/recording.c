// Puts nodes in the recorder's terms.
#include "ir/recording.h"

// Reused from one event to the next, since the recorder keeps nothing that it is given.
static Text text;
static VECTOR(int32_t) input_ids;

static bool is_control(const Node *node) {
  return node->opcode == OP_End || (node_has(node, CONTROL_OUT) && !node_has(node, MAY_THROW));
}

static RecordedOperator describe_operator(const Node *node) {
  const Operator *op = &operators[node->opcode];
  text_clear(&text);
  param_print(&text, node->opcode, node->param);
  if (node->rep != op->rep && node_is_phi(node)) text_add(&text, representation_name(node->rep));
  return (RecordedOperator){op->name, text.length ? text.chars : NULL, op->description,
                            is_control(node)};
}

static RecordedInputs describe_inputs(const Node *node) {
  input_ids.count = 0;
  EACH_INPUT (edge, node) VECTOR_PUSH(&input_ids, (int32_t)edge->input->id);
  RecordedInputs inputs = {.nodes = input_ids.items};
  inputs.counts[EDGE_VALUE] = node->value_count;
  inputs.counts[EDGE_FRAME_STATE] = node->first_effect - node->value_count;
  inputs.counts[EDGE_EFFECT] = node_effect_count(node);
  inputs.counts[EDGE_CONTROL] = node_control_count(node);
  return inputs;
}

void record_added(const Node *node) {
  RecordedOperator op = describe_operator(node);
  RecordedInputs inputs = describe_inputs(node);
  recorder->node_add(node->id, &op, &inputs);
  record_position(node);
}

void record_operator(const Node *node) {
  RecordedOperator op = describe_operator(node);
  recorder->node_operator(node->id, &op);
}

void record_inputs(const Node *node) {
  RecordedInputs inputs = describe_inputs(node);
  recorder->node_inputs(node->id, &inputs);
}

void record_type(const Node *node) {
  text_clear(&text);
  type_print(&text, node->type);
  recorder->node_type(node->id, text_string(&text));
}

void record_position(const Node *node) {
  SourcePosition at = node->position;
  if (at.offset < 0) return;
  recorder->node_position(node->id, (RecordedPosition){at.inlining_id, at.offset},
                          at.bytecode_offset);
}
