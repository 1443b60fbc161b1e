// Array, object, regular expression and template literals.
//
// An array or an object starts as a copy of a *boilerplate*. That holds the constant values, and
// undefined in place of the others, which plain stores then fill in. What follows a spread, a
// computed key or an accessor is defined one by one.
#include "bytegen/generate.h"

#include "regexp/regexp.h"

// ---- Boilerplates

bool is_constant_literal(const Node *node) {
  if (node->kind == NODE_ARRAY || node->kind == NODE_OBJECT) return !node->slots[OWN_SLOT];
  return node->kind == NODE_ELISION || literal_truth(node) != TRUTH_UNKNOWN;
}

static bool ends_boilerplate(const Node *item) {
  if (item->kind != NODE_PROPERTY) return item->kind == NODE_SPREAD;
  return item->flags & NODE_IS_COMPUTED || item->op == PROPERTY_GETTER ||
         item->op == PROPERTY_SETTER;
}

uint32_t boilerplate_length(const Node *literal) {
  uint32_t length = 0;
  while (length < literal->list.count && !ends_boilerplate(literal->list.items[length])) length++;
  return length;
}

static Constant describe_value(Bytegen *gen, const Node *node);

static Constant describe_array(Bytegen *gen, const Node *array) {
  uint32_t count = boilerplate_length(array);
  Constant *items = ARENA_ARRAY(gen->output, Constant, count);
  for (uint32_t i = 0; i < count; i++) items[i] = describe_value(gen, array->list.items[i]);
  return (Constant){CONSTANT_ARRAY, .list = {items, count}};
}

static Constant describe_object(Bytegen *gen, const Node *object) {
  NodeList covered = {object->list.items, boilerplate_length(object)};
  Constant *items = ARENA_ARRAY(gen->output, Constant, 2 * covered.count);
  uint32_t count = 0;
  NODE_EACH(property, covered) {
    if (property->op == PROPERTY_PROTOTYPE) continue;
    items[count++] = describe_value(gen, property->property.key);
    items[count++] = describe_value(gen, property->property.value);
  }
  return (Constant){CONSTANT_OBJECT, .list = {items, count}};
}

static Constant describe_value(Bytegen *gen, const Node *node) {
  if (!is_constant_literal(node)) return (Constant){.kind = CONSTANT_UNDEFINED};
  switch (node->kind) {
  case NODE_NUMBER: return number_description(node->number);
  case NODE_STRING: return (Constant){CONSTANT_STRING, .chars = node->string->chars};
  case NODE_TRUE: return (Constant){.kind = CONSTANT_TRUE};
  case NODE_FALSE: return (Constant){.kind = CONSTANT_FALSE};
  case NODE_NULL: return (Constant){.kind = CONSTANT_NULL};
  case NODE_ARRAY: return describe_array(gen, node);
  case NODE_OBJECT: return describe_object(gen, node);
  default: return (Constant){.kind = CONSTANT_HOLE};
  }
}

static bool is_object_literal(const Node *node) {
  return node->kind == NODE_ARRAY || node->kind == NODE_OBJECT || node->kind == NODE_REGEXP;
}

// ---- Arrays

static void append_elements(Bytegen *gen, NodeList elements) {
  if (!elements.count) return;
  Register array = save_accumulator(gen);
  NODE_EACH(element, elements) {
    bool is_spread = element->kind == NODE_SPREAD;
    generate_value(gen, is_spread ? element->operand : element);
    if (is_spread)
      CALL_RUNTIME(gen, AppendSpread, FROM_REGISTER(array), FROM_ACCUMULATOR,
                   FROM_CONSTANT(text_constant(gen, element->operand)));
    else
      CALL_RUNTIME(gen, AppendElement, FROM_REGISTER(array), FROM_ACCUMULATOR);
  }
  EMIT(gen, Ldar, array);
  release_registers(gen, array);
}

void generate_array_of(Bytegen *gen, NodeList elements) {
  if (elements.count && elements.items[0]->kind == NODE_SPREAD) {
    Node *iterable = elements.items[0]->operand;
    generate_value(gen, iterable);
    CALL_RUNTIME(gen, IterableToArray, FROM_ACCUMULATOR,
                 FROM_CONSTANT(text_constant(gen, iterable)));
    elements = (NodeList){elements.items + 1, elements.count - 1};
  } else {
    EMIT(gen, CreateArrayLiteral, unique_constant(gen, CONSTANT_ARRAY),
         gen->builder.literal_count++, ARRAY_LITERAL_SHALLOW);
  }
  append_elements(gen, elements);
}

static void fill_elements(Bytegen *gen, const Node *node, uint32_t count) {
  Register index = NO_REGISTER, array = NO_REGISTER;
  for (uint32_t i = 0; i < count; i++) {
    if (is_constant_literal(node->list.items[i])) continue;
    if (array == NO_REGISTER) {
      index = new_register(gen);
      array = save_accumulator(gen);
    }
    load_integer(gen, (int32_t)i);
    EMIT(gen, Star, index);
    generate_value(gen, node->list.items[i]);
    EMIT_BYTECODE(gen, gen->is_strict ? BC_StaKeyedPropertyStrict : BC_StaKeyedPropertySloppy,
                  array, index, node->slots[OWN_SLOT]);
  }
  if (array != NO_REGISTER) EMIT(gen, Ldar, array);
}

void generate_array(Bytegen *gen, Node *node) {
  uint32_t covered = boilerplate_length(node);
  if (!covered && node->list.count) {
    generate_array_of(gen, node->list);
    return;
  }
  ArrayLiteralFlags hints = ARRAY_LITERAL_SHALLOW;
  NODE_EACH(element, node->list)
  if (is_object_literal(element)) hints = 0;
  EMIT(gen, CreateArrayLiteral, add_constant(gen, describe_array(gen, node)),
       node->slots[LITERAL_SITE], hints);
  fill_elements(gen, node, covered);
  append_elements(gen, (NodeList){node->list.items + covered, node->list.count - covered});
}

// ---- Objects

// V8 clones quickly a small literal whose values can be no numbers and no literals.
static uint32_t object_hints(NodeList covered) {
  enum { MOST_CLONED_PROPERTIES = 6, PROPERTIES_OF_EMPTY = 4, ALWAYS_DENSE_INDEX = 32 };
  uint64_t properties = 0, elements = 0, highest_index = 0;
  bool is_shallow = true;
  NODE_EACH(property, covered) {
    if (property->op == PROPERTY_PROTOTYPE) continue;
    const Node *value = property->property.value;
    uint32_t index = name_array_index(property->property.key->string);
    properties++;
    if (index != NAME_NOT_AN_INDEX) elements++, highest_index = MAX(highest_index, index);
    is_shallow &= !elements && value->kind != NODE_NUMBER && literal_truth(value) != TRUTH_UNKNOWN;
  }
  bool is_dense = highest_index <= ALWAYS_DENSE_INDEX || 2 * elements >= highest_index;
  uint32_t hints =
      (is_dense ? OBJECT_LITERAL_DENSE : 0) | (is_shallow ? OBJECT_LITERAL_SHALLOW : 0);
  if (!is_shallow || properties > MOST_CLONED_PROPERTIES) return hints;
  return hints | (properties ? properties : PROPERTIES_OF_EMPTY) << 3;
}

void generate_empty_object(Bytegen *gen, Register destination) {
  EMIT(gen, CreateObjectLiteral, unique_constant(gen, CONSTANT_OBJECT),
       gen->builder.literal_count++, object_hints((NodeList){0}), destination);
}

static void fill_property(Bytegen *gen, const Node *property, Register object) {
  uint32_t slot = property->slots[OWN_SLOT];
  if (!slot) { // the boilerplate has its value, or a later namesake replaces it
    if (property->op == PROPERTY_VALUE && !is_constant_literal(property->property.value))
      generate_effect(gen, property->property.value);
    return;
  }
  Register key = key_is_name(property->property.key) ? NO_REGISTER : generate_key(gen, property);
  generate_property_value(gen, property, key, object);
  emit_member_store(gen, object, property->property.key, key, slot);
}

static void generate_property(Bytegen *gen, const Node *property, Register object,
                              bool is_covered) {
  if (property->kind == NODE_SPREAD) {
    generate_value(gen, property->operand);
    CALL_RUNTIME(gen, CopyDataProperties, FROM_REGISTER(object), FROM_ACCUMULATOR);
  } else if (property->op == PROPERTY_PROTOTYPE) {
    generate_value(gen, property->property.value);
    CALL_RUNTIME(gen, SetLiteralPrototype, FROM_REGISTER(object), FROM_ACCUMULATOR);
  } else if (is_covered) {
    fill_property(gen, property, object);
  } else if (property->op == PROPERTY_VALUE) {
    define_value(gen, property, object);
  } else {
    define_method(gen, property, object, MEMBER_IS_ENUMERABLE);
  }
}

void generate_object(Bytegen *gen, Node *node) {
  NodeList covered = {node->list.items, boilerplate_length(node)};
  Constant boilerplate = describe_object(gen, node);
  Register object = new_register(gen);
  EMIT(gen, CreateObjectLiteral,
       boilerplate.list.count ? add_constant(gen, boilerplate)
                              : unique_constant(gen, CONSTANT_OBJECT),
       node->slots[LITERAL_SITE], object_hints(covered), object);
  for (uint32_t i = 0; i < node->list.count; i++) {
    generate_property(gen, node->list.items[i], object, i < covered.count);
    release_registers(gen, object + 1);
  }
  EMIT(gen, Ldar, object);
}

// ---- Others

void generate_regexp(Bytegen *gen, Node *node) {
  RegExpFlags flags;
  CHECK(regexp_parse_flags(node->regexp.flags->chars, &flags));
  EMIT(gen, CreateRegExpLiteral, name_constant(gen, node->regexp.pattern),
       node->slots[LITERAL_SITE], flags);
}

// The pieces go into consecutive temporaries; empty strings are left out.
void generate_template(Bytegen *gen, Node *node) {
  NodeList substitutions = node->template_.substitutions;
  Register first = register_mark(gen);
  for (uint32_t i = 0; i <= substitutions.count; i++) {
    const Name *string = node->template_.strings[i].cooked;
    if (string->chars.length || !substitutions.count) {
      EMIT(gen, LdaConstant, name_constant(gen, string));
      save_accumulator(gen);
    }
    if (i == substitutions.count) break;
    generate_value(gen, substitutions.items[i]);
    EMIT(gen, ToString, new_slot(gen, SLOT_BINARY_OPERATION));
    save_accumulator(gen);
  }
  uint32_t count = register_mark(gen) - first;
  if (count > 2) {
    EMIT(gen, CallRuntime, RUNTIME_Concatenate, first, count);
  } else if (count == 2) {
    release_registers(gen, first + 1);
    EMIT(gen, Add, first, new_slot(gen, SLOT_BINARY_OPERATION));
  }
}
