// Destructuring.
#include "bytegen/generate.h"

// ---- Elements: a target is evaluated before its value is fetched

static Reference prepare_element(Bytegen *gen, Node *element) {
  if (element->kind == NODE_SPREAD) return prepare_reference(gen, element->operand);
  return prepare_reference(gen, element->kind == NODE_ASSIGN ? element->assign.target : element);
}

static void store_element(Bytegen *gen, const Node *element, const Reference *reference) {
  uint32_t slot = 0;
  if (element->kind == NODE_ASSIGN) {
    Label has_value = {0};
    JUMP(gen, JumpIfNotUndefined, &has_value);
    generate_value(gen, element->assign.value);
    bind(gen, &has_value);
    slot = element->slots[STORE_SLOT];
  }
  store_reference(gen, reference, slot, NULL);
}

void assign_element(Bytegen *gen, Node *element, Register value) {
  Register mark = register_mark(gen);
  Reference reference = prepare_element(gen, element);
  EMIT(gen, Ldar, value);
  store_element(gen, element, &reference);
  release_registers(gen, mark);
}

// A variable whose assignment can neither throw nor run any code.
static bool is_quiet_target(const Node *element) {
  if (element->kind != NODE_IDENTIFIER) return false;
  const Variable *variable = element->reference.variable;
  return !identifier_is_dynamic(element) && !(element->flags & NODE_NEEDS_HOLE_CHECK) &&
         variable->location != LOCATION_GLOBAL &&
         (element->flags & NODE_INITIALIZES || !variable_is_constant(variable));
}

// ---- Object patterns

static void raise_nullish_error(Bytegen *gen, NodeList items, Register value, const Node *source) {
  const Node *first = items.count ? items.items[0] : NULL;
  Argument text = FROM_CONSTANT(text_constant(gen, source));
  if (first && first->kind == NODE_PROPERTY && !(first->flags & NODE_IS_COMPUTED))
    RAISE_ERROR(gen, ERROR_DESTRUCTURE_PROPERTY,
                FROM_CONSTANT(name_constant(gen, first->property.key->string)), text,
                FROM_REGISTER(value));
  else
    RAISE_ERROR(gen, ERROR_DESTRUCTURE, text, FROM_REGISTER(value));
}

static void require_properties(Bytegen *gen, NodeList items, Register value, const Node *source) {
  Label is_nullish = {0}, has_properties = {0};
  EMIT(gen, Ldar, value);
  JUMP(gen, JumpIfNull, &is_nullish);
  JUMP(gen, JumpIfNotUndefined, &has_properties);
  bind(gen, &is_nullish);
  raise_nullish_error(gen, items, value, source);
  bind(gen, &has_properties);
}

// `used_key`, unless NO_REGISTER, gets the key.
static void take_property(Bytegen *gen, const Node *property, Register object, Register used_key) {
  const Node *key = property->property.key;
  bool is_named = !(property->flags & NODE_IS_COMPUTED) && key_is_name(key);
  Register key_register = NO_REGISTER;
  if (!is_named || used_key != NO_REGISTER) key_register = generate_key(gen, property);
  if (used_key != NO_REGISTER) EMIT(gen, Mov, key_register, used_key);

  Reference reference = prepare_element(gen, property->property.value);
  at_expression(gen, property);
  if (is_named) {
    EMIT(gen, LdaNamedProperty, object, name_constant(gen, key->string), new_slot(gen, SLOT_LOAD));
  } else {
    EMIT(gen, Ldar, key_register);
    EMIT(gen, LdaKeyedProperty, object, new_slot(gen, SLOT_KEYED_LOAD));
  }
  store_element(gen, property->property.value, &reference);
}

// `arguments` is CopyDataProperties' list, with the used keys in place.
static void take_other_properties(Bytegen *gen, Node *rest, Register object,
                                  RegisterList arguments) {
  Reference reference = prepare_element(gen, rest);
  generate_empty_object(gen, arguments.first);
  EMIT(gen, Mov, object, arguments.first + 1);
  EMIT(gen, CallRuntime, RUNTIME_CopyDataProperties, arguments.first, arguments.count);
  EMIT(gen, Ldar, arguments.first);
  store_element(gen, rest, &reference);
}

static void generate_object_pattern(Bytegen *gen, NodeList items, Register object,
                                    const Node *source) {
  require_properties(gen, items, object, source);
  bool has_rest = items.count && items.items[items.count - 1]->kind == NODE_SPREAD;
  RegisterList arguments = new_registers(gen, has_rest ? items.count + 1 : 0);
  Register mark = register_mark(gen);
  for (uint32_t i = 0; i < items.count - has_rest; i++) {
    take_property(gen, items.items[i], object,
                  has_rest ? arguments.first + 2 + (Register)i : NO_REGISTER);
    release_registers(gen, mark);
  }
  if (has_rest) take_other_properties(gen, items.items[items.count - 1], object, arguments);
}

// ---- Array patterns

typedef struct {
  Iteration iteration;
  Register is_done; // also true while stepping: an iterator that throws is not closed
} Unpacking;

// The handler that closes the iterator reads this register.
static void set_done(Bytegen *gen, const Unpacking *unpacking, bool is_done) {
  load_boolean(gen, is_done);
  EMIT(gen, Star, unpacking->is_done);
  builder_flush_registers(&gen->builder);
}

static void begin_step(Bytegen *gen, const Unpacking *unpacking, Label *done) {
  EMIT(gen, Ldar, unpacking->is_done);
  JUMP(gen, JumpIfTrue, done);
  set_done(gen, unpacking, true);
}

static void take_one(Bytegen *gen, const Unpacking *unpacking, bool wants_value) {
  Label done = {0};
  Register value = new_register(gen);
  EMIT(gen, LdaUndefined);
  EMIT(gen, Star, value);
  begin_step(gen, unpacking, &done);
  step_iteration(gen, &unpacking->iteration, &done, wants_value);
  if (wants_value) EMIT(gen, Star, value);
  set_done(gen, unpacking, false);
  bind(gen, &done);
  EMIT(gen, Ldar, value);
}

static void take_all(Bytegen *gen, const Unpacking *unpacking) {
  Label done = {0};
  Loop loop;
  generate_array_of(gen, (NodeList){0});
  Register array = save_accumulator(gen);
  load_integer(gen, 0);
  Register index = save_accumulator(gen);
  begin_step(gen, unpacking, &done);
  begin_loop(gen, &loop);
  step_iteration(gen, &unpacking->iteration, &done, true);
  EMIT(gen, DefineKeyedProperty, array, index, new_slot(gen, SLOT_KEYED_DEFINE));
  increment_register(gen, index);
  end_loop(gen, &loop);
  bind(gen, &done);
  EMIT(gen, Ldar, array);
}

static void take_element(Bytegen *gen, const Unpacking *unpacking, Node *element) {
  if (element->kind == NODE_ELISION) {
    take_one(gen, unpacking, false);
    return;
  }
  Reference reference = prepare_element(gen, element);
  if (element->kind == NODE_SPREAD)
    take_all(gen, unpacking);
  else
    take_one(gen, unpacking, true);
  store_element(gen, element, &reference);
}

static bool may_be_left_early(NodeList elements) {
  NODE_EACH(element, elements)
  if (element->kind != NODE_ELISION &&
      !is_quiet_target(element->kind == NODE_SPREAD ? element->operand : element))
    return true;
  return false;
}

static void generate_array_pattern(Bytegen *gen, NodeList elements, Register iterable,
                                   const Node *source) {
  EMIT(gen, Ldar, iterable);
  Unpacking unpacking = {open_iteration(gen, ITERATE_SYNC, source), NO_REGISTER};
  unpacking.is_done = new_register(gen);
  set_done(gen, &unpacking, false);
  Cleanup *cleanup = may_be_left_early(elements) ? begin_cleanup(gen) : NULL;
  Register mark = register_mark(gen);
  NODE_EACH(element, elements) {
    take_element(gen, &unpacking, element);
    release_registers(gen, mark);
  }
  if (cleanup) enter_cleanup(gen, cleanup);
  Label closed = {0};
  EMIT(gen, Ldar, unpacking.is_done);
  JUMP(gen, JumpIfTrue, &closed);
  close_iteration(gen, &unpacking.iteration, cleanup);
  bind(gen, &closed);
  if (cleanup) leave_cleanup(gen, cleanup);
}

void generate_pattern(Bytegen *gen, Node *pattern, Register value, const Node *source) {
  Register mark = register_mark(gen);
  at_expression(gen, pattern);
  if (pattern->kind == NODE_OBJECT)
    generate_object_pattern(gen, pattern->list, value, source);
  else
    generate_array_pattern(gen, pattern->list, value, source);
  release_registers(gen, mark);
}
