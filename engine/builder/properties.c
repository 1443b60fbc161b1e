// Access to properties and globals, and for-in. Specialization reads their feedback later.
#include "builder/state.h"

#include "ir/access.h"
#include "ir/js_params.h"
#include "runtime/for_in.h"

static AccessMode access_mode(Bytecode bytecode) {
  switch (bytecode) {
  case BC_StaGlobalSloppy:
  case BC_StaNamedPropertySloppy:
  case BC_StaKeyedPropertySloppy: return ACCESS_MODE_STORE_SLOPPY;
  case BC_StaGlobalStrict:
  case BC_StaNamedPropertyStrict:
  case BC_StaKeyedPropertyStrict: return ACCESS_MODE_STORE_STRICT;
  case BC_DefineNamedProperty:
  case BC_DefineKeyedProperty: return ACCESS_MODE_DEFINE;
  default: return ACCESS_MODE_LOAD;
  }
}

// From the instruction's name and slot, whichever operands they are.
static PropertyParam *describe_access(Builder *builder) {
  const BytecodeInfo *info = &bytecode_infos[builder->instruction.bytecode];
  PropertyParam *access = ARENA_NEW(builder->graph->arena, PropertyParam);
  access->vector = builder->shared->feedback;
  access->mode = access_mode(builder->instruction.bytecode);
  for (uint32_t i = 0; i < info->operand_count; i++) {
    if (info->operands[i] == OPERAND_CONSTANT)
      access->name = key_unpack(constant_operand(builder, i));
    if (info->operands[i] == OPERAND_SLOT) access->cache = slot_operand(builder, i);
  }
  return access;
}

Node *build_property_access(Builder *builder) {
  const PropertyParam *access = describe_access(builder);
  Param param = POINTER_PARAM(access);
  Node *object = register_operand(builder, 0), *value = accumulator(builder);
  if (builder->instruction.bytecode == BC_LdaSuperProperty)
    return BUILD_WITH(builder, OP_JSLoadSuper, param, value, object);
  if (skip_unless_run(builder, access->cache->state)) return NULL;
  if (builder->instruction.bytecode == BC_TestIn) // whose register holds the key
    return BUILD_WITH(builder, OP_JSHasProperty, param, value, object);
  if (access->mode == ACCESS_MODE_LOAD)
    return access->name.bits ? BUILD_WITH(builder, OP_JSLoadNamed, param, object)
                             : BUILD_WITH(builder, OP_JSLoadProperty, param, object, value);
  if (access->name.bits) return BUILD_WITH(builder, OP_JSStoreNamed, param, object, value);
  return BUILD_WITH(builder, OP_JSStoreProperty, param, object, register_operand(builder, 1),
                    value);
}

// A global needs no feedback: its name leads to its binding.
Node *build_global_access(Builder *builder) {
  PropertyParam *access = describe_access(builder);
  if (access->mode != ACCESS_MODE_LOAD)
    return BUILD_WITH(builder, OP_JSStoreGlobal, POINTER_PARAM(access), accumulator(builder));
  access->name = key_from_chars(bytecode_find_slot(builder->function, operand(builder, 0))->name);
  access->inside_typeof = builder->instruction.bytecode == BC_LdaGlobalInsideTypeof;
  compilation_retain(builder->compilation, as_cell(key_pack(access->name)));
  return build_node(builder, OP_JSLoadGlobal, POINTER_PARAM(access), 0, NULL);
}

// ---- for-in ----

static Value for_in_keys(Value object) {
  Value state[3];
  TRY(for_in_prepare(as_object(object), state));
  return state[1];
}

static Value for_in_shape(Value object, Value keys) {
  Shape *shape = shape_of(as_object(object));
  return shape->enum_keys == as_pointer(keys) ? value_of(shape) : VALUE_UNDEFINED;
}

static Value for_in_key(Value object, Value shape, Value key) {
  if (shape_of(as_object(object)) == as_pointer(shape)) return key;
  return for_in_filter(as_object(object), key);
}

void build_for_in_prepare(Builder *builder) {
  Node *object = register_operand(builder, 0);
  Node *keys = BUILD_WITH(builder, OP_JSCallRuntime, HELPER(for_in_keys), object);
  Node **state = register_slot(builder, operand(builder, 1));
  state[0] = BUILD_WITH(builder, OP_CallLeaf, HELPER(for_in_shape), object, keys);
  state[1] = keys;
  state[2] = BUILD_WITH(builder, OP_LoadField, POINTER_PARAM(&field_capacity), keys);
}

Node *build_for_in_next(Builder *builder) {
  Node **state = register_slot(builder, operand(builder, 2));
  Node *index = BUILD(builder, OP_CheckInt32, register_operand(builder, 1));
  Node *key = BUILD(builder, OP_LoadElement, state[1], index);
  const uint64_t *feedback = slot_operand(builder, 3);
  if (*feedback == FOR_IN_SAME_SHAPE) {
    BUILD_WITH(builder, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongShape),
               BUILD(builder, OP_HasShape, register_operand(builder, 0), state[0]));
    key = BUILD(builder, OP_JSForInKey, key, register_operand(builder, 0), state[0]);
    graph_set_type(builder->graph, key, type_of_kinds(TYPE_STRING));
    return key;
  }
  return BUILD_WITH(builder, OP_JSCallRuntime, HELPER(for_in_key), register_operand(builder, 0),
                    state[0], key);
}
