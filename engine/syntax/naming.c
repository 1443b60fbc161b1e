// Names for anonymous functions: the `name` that the language gives them, and failing that one
// inferred for traces from the property they are stored in.
#include "syntax/grammar.h"

enum { LONGEST_INFERRED_PATH = 8 };

typedef VECTOR(uint16_t) Spelling;

static FunctionNode *anonymous_function(const Node *value) {
  if (value->kind == NODE_FUNCTION && !value->function->is_named_expression) return value->function;
  if (value->kind == NODE_CLASS && !value->class_->variable) return value->class_->constructor;
  return NULL;
}

void name_value(Node *value, Name *name) {
  FunctionNode *function = anonymous_function(value);
  if (function) function->name = name;
}

static void spell(Spelling *spelling, Chars chars) {
  for (uint32_t i = 0; i < chars.length; i++) VECTOR_PUSH(spelling, chars_at(chars, i));
}

static Name *intern_spelling(Parser *p, Spelling *spelling) {
  Name *name = name_intern(&p->program->names, (Chars){spelling->items, spelling->count, true});
  VECTOR_FREE(spelling);
  return name;
}

static void spell_step(Spelling *spelling, const Name *name) {
  if (spelling->count) spell(spelling, chars_of_ascii("."));
  spell(spelling, name->chars);
}

static bool looks_like_constructor(const Name *name) {
  return name->chars.length && (uint32_t)(chars_at(name->chars, 0) - 'A') < 26;
}

// `Foo.prototype.bar` is spelled Foo.bar, and so is `this.bar` in the function Foo.
static void spell_path(Parser *p, Spelling *spelling, const Node *node, int steps_left) {
  if (node->kind == NODE_IDENTIFIER) spell_step(spelling, node->reference.name);
  if (node->kind == NODE_THIS && looks_like_constructor(p->in.function->name))
    spell_step(spelling, p->in.function->name);
  if (node->kind != NODE_MEMBER) return;
  if (steps_left) spell_path(p, spelling, node->member.object, steps_left - 1);
  const Node *key = node->member.key;
  if (key->kind == NODE_PRIVATE_NAME)
    spell_step(spelling, key->reference.name);
  else if (key->kind != NODE_STRING)
    spell_step(spelling, intern_ascii(p, "<computed>"));
  else if (!name_is(key->string, "prototype"))
    spell_step(spelling, key->string);
}

void name_value_after_target(Parser *p, Node *value, const Node *target) {
  FunctionNode *function = anonymous_function(value);
  if (!function) return;
  if (node_is_bare(target, NODE_IDENTIFIER)) {
    function->name = target->reference.name;
  } else if (target->kind == NODE_MEMBER && !function->inferred_name) {
    Spelling spelling = {0};
    spell_path(p, &spelling, target, LONGEST_INFERRED_PATH);
    function->inferred_name = intern_spelling(p, &spelling);
  }
}

void name_value_after_key(Parser *p, Node *property) {
  FunctionNode *function = anonymous_function(property->property.value);
  if (!function) return;
  if (property->flags & NODE_IS_COMPUTED) {
    property->flags |= NODE_NAMES_VALUE;
    return;
  }
  const Node *key = property->property.key;
  function->name = key->kind == NODE_PRIVATE_NAME ? key->reference.name : key->string;
  if (property->op != PROPERTY_GETTER && property->op != PROPERTY_SETTER) return;
  Spelling spelling = {0};
  spell(&spelling, chars_of_ascii(property->op == PROPERTY_GETTER ? "get " : "set "));
  spell(&spelling, function->name->chars);
  function->name = intern_spelling(p, &spelling);
}
