// Saving a generator's registers and restoring them, as plain loads and stores.
#include "builder/state.h"

#include "ir/access.h"
#include "language/generator.h"

#define INT32_TYPE                                                                                 \
  { INT32_MIN, INT32_MAX, TYPE_INTEGER }

static const FieldAccess context =
    ENGINE_FIELD(Generator, context, FIELD_TAGGED, .type = INTERNAL_TYPE);
static const FieldAccess registers =
    ENGINE_FIELD(Generator, registers, FIELD_TAGGED, .type = INTERNAL_TYPE);
static const FieldAccess sent = ENGINE_FIELD(
    Generator, sent, FIELD_TAGGED, .type = {-TYPE_MAX_INTEGER, TYPE_MAX_INTEGER, TYPE_VALUE});
static const FieldAccess resume_point =
    ENGINE_FIELD(Generator, resume_point, FIELD_TAGGED, .no_barrier = true, .type = INT32_TYPE);
static const FieldAccess resume_mode =
    ENGINE_FIELD(Generator, resume_mode, FIELD_TAGGED, .type = INT32_TYPE);

static Node *load(Builder *builder, const FieldAccess *field) {
  return BUILD_WITH(builder, OP_LoadField, POINTER_PARAM(field), register_operand(builder, 0));
}

static void store(Builder *builder, const FieldAccess *field, Node *value) {
  BUILD_WITH(builder, OP_StoreField, POINTER_PARAM(field), register_operand(builder, 0), value);
}

Node *build_generator_field(Builder *builder) {
  return load(builder,
              operand(builder, 1) == GENERATOR_RESUME_POINT ? &resume_point : &resume_mode);
}

// The ResumeGenerator that comes next tells which registers are worth saving.
void build_suspend(Builder *builder) {
  Graph *graph = builder->graph;
  Instruction resume = bytecode_decode(builder->function, builder->instruction.next);
  CHECK(resume.bytecode == BC_ResumeGenerator);
  BitSet needed = liveness_out(builder->liveness, resume.offset);
  Node *storage = load(builder, &registers);
  for (Register r = 0; r < operand(builder, 2); r++) {
    if (liveness_has(builder->liveness, needed, r))
      BUILD_WITH(builder, OP_StoreElement, INTEGER_PARAM(WITH_BARRIER), storage,
                 graph_number(graph, r), *register_slot(builder, r));
  }
  store(builder, &context, current_context(builder));
  store(builder, &resume_point, graph_number(graph, operand(builder, 3)));
  build_return(builder, accumulator(builder));
}

Node *build_resume(Builder *builder) {
  Graph *graph = builder->graph;
  BitSet needed = liveness_out(builder->liveness, builder->instruction.offset);
  Node *storage = load(builder, &registers), *value = load(builder, &sent);
  *register_slot(builder, REGISTER_CONTEXT) = load(builder, &context);
  store(builder, &resume_point, graph_number(graph, -1));
  for (Register r = 0; r < operand(builder, 2); r++) {
    if (r != operand(builder, 0) && liveness_has(builder->liveness, needed, r))
      *register_slot(builder, r) = BUILD(builder, OP_LoadElement, storage, graph_number(graph, r));
  }
  return value;
}
