// Arguments objects and rest parameters. One that is only read is never made, unless the code
// deoptimizes: its users read the caller's arguments instead.
#include "passes/specialization/arguments.h"

#include "ir/js_params.h"
#include "ir/speculation.h"
#include "language/arguments.h"
#include "number/number.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"
#include "passes/specialization/rules.h"
#include "runtime/call.h"

enum { CLOSURE, CONTEXT, FIRST_ACTUAL };
// An index is first guessed to be within the arguments, and then only to be an int32.
enum { TRIES_WITHIN_BOUNDS = 1, TRIES_OF_INDEX = 2 };

static bool is_inlined(const Node *arguments) { return arguments->position.inlining_id; }
static bool is_rest(const Node *arguments) { return arguments->param.integer == ARGUMENTS_REST; }

static const BytecodeFunction *owner_of(const Graph *graph, const Node *arguments) {
  return graph->compilation->inlined.items[arguments->position.inlining_id].shared->bytecode;
}

static uint32_t skipped_count(const Graph *graph, const Node *arguments) {
  return is_rest(arguments) ? owner_of(graph, arguments)->parameter_count : 0;
}

uint32_t first_argument_input(const Graph *graph, const Node *arguments) {
  return MIN(FIRST_ACTUAL + skipped_count(graph, arguments), arguments->value_count);
}

// ---- Which uses only read ----

static bool is_apply(Node *callee) {
  const Function *function = known_function(callee);
  return function && is_builtin(function, "Function.prototype", "apply");
}

// Of Array.prototype and so of Object.prototype; NULL if an index past the end could find
// something.
static Watch *no_inherited_elements(void) {
  const PropertyAccess *access =
      access_lookup(vm.array_shape, VALUE_HOLE, KEY_NONE, ACCESS_MODE_LOAD);
  return access->kind == ACCESS_DENSE_ELEMENT ? access->watch : NULL;
}

static bool is_load_by_index(const Graph *graph, const Node *load) {
  return !(node_property(load)->cache->state & (CACHE_SAW_NAME | CACHE_SAW_ODD_KEY)) &&
         may_speculate_at(graph, load->position, TRIES_OF_INDEX) && no_inherited_elements();
}

// The function being compiled can only pass on its caller's vector as a whole.
static bool is_passed_on(const Graph *graph, const Edge *use) {
  const Node *call = use->user, *arguments = use->input;
  uint32_t index = edge_index(use);
  if (!is_inlined(arguments) && skipped_count(graph, arguments)) return false;
  if (call->opcode == OP_JSCall) return index == 3 && is_apply(node_input(call, 0));
  return index == call->value_count - 1 && (index == 2 || is_inlined(arguments));
}

static bool only_reads(const Graph *graph, const Edge *use) {
  const Node *user = use->user;
  switch (user->opcode) {
  case OP_FrameState: return true;
  case OP_CheckShapes:
    return is_rest(use->input) && shape_set_has(node_shapes(user), vm.array_shape) &&
           !node_has_value_uses(user);
  case OP_JSLoadNamed: return key_equal(node_property(user)->name, KEY("length"));
  case OP_JSLoadProperty: return edge_index(use) == 0 && is_load_by_index(graph, user);
  case OP_JSCall:
  case OP_JSCallWithSpread:
  case OP_JSConstructWithSpread: return is_passed_on(graph, use);
  default: return false;
  }
}

static bool is_only_read(const Graph *graph, const Node *arguments) {
  if (arguments->opcode != OP_JSCreateArguments) return false;
  bool elements_change = !is_rest(arguments) && owner_of(graph, arguments)->assigns_aliases;
  EACH_USE (use, arguments) {
    if (edge_kind(use) != EDGE_VALUE) continue;
    bool ignores_elements =
        use->user->opcode == OP_FrameState || use->user->opcode == OP_JSLoadNamed;
    if (!only_reads(graph, use) || (elements_change && !ignores_elements)) return false;
  }
  return true;
}

bool arguments_are_known(const Graph *graph, Node *arguments) {
  return is_inlined(arguments) && is_only_read(graph, arguments);
}

// During inlining, so that the callee or a branch may become known.
Node *fold_arguments_load(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Node *arguments = node_input(node, 0), *key = node_input(node, 1);
  if (!arguments_are_known(graph, arguments)) return NULL;
  uint32_t first = first_argument_input(graph, arguments), count = arguments->value_count - first;
  Node *value = graph_number(graph, count);
  if (node->opcode == OP_JSLoadProperty) {
    double index = key->opcode == OP_NumberConstant ? key->param.number : -1;
    if (!number_is_int32(index) || index < 0 || index >= count) return NULL;
    value = node_input(arguments, first + (uint32_t)index);
  }
  graph_replace_with_value(graph, node, value, NULL, NULL);
  return reduced(self, RULE_FoldArgument, node);
}

// ---- Making the object ----

static Value create_arguments(Value kind, Function *closure, Context *context, uint32_t argc,
                              const Value *argv) {
  switch (as_int32(kind)) {
  case ARGUMENTS_MAPPED: return arguments_create_mapped(closure, context, argc, argv);
  case ARGUMENTS_UNMAPPED: return arguments_create_unmapped(argc, argv);
  default: return arguments_create_rest(closure->shared->bytecode->parameter_count, argc, argv);
  }
}

// Both take what recipe_for lists.

static Value create_from_vector(Value *list, UNUSED uint32_t count) {
  return create_arguments(list[0], as_function(list[1]), as_pointer(list[2]), as_int32(list[3]),
                          as_pointer(list[4]));
}

static Value create_from_values(Value *list, uint32_t count) {
  return create_arguments(list[0], as_function(list[1]), as_pointer(list[2]), count - 3, list + 3);
}

// The kind, the closure, the context, and then the arguments, or their count and address.
static NodeVector recipe_for(Graph *graph, const Node *arguments) {
  NodeVector recipe = {.arena = graph->arena};
  VECTOR_PUSH(&recipe, graph_number(graph, (double)arguments->param.integer));
  for (uint32_t i = 0; i < arguments->value_count; i++)
    VECTOR_PUSH(&recipe, node_input(arguments, i));
  if (is_inlined(arguments)) return recipe;
  VECTOR_PUSH(&recipe, GRAPH_ADD(graph, OP_ArgumentCount, graph->start));
  VECTOR_PUSH(&recipe, GRAPH_ADD(graph, OP_ArgumentVector, graph->start));
  return recipe;
}

static Node *virtual_arguments(Graph *graph, const Node *arguments, NodeVector recipe) {
  return graph_deferred_value(graph, arguments, "arguments",
                              is_inlined(arguments) ? create_from_values : create_from_vector,
                              recipe.count, recipe.items);
}

// The elements of an inlined function's arguments, or NULL if they are too many to allocate inline.
static Node *emit_elements(Cursor *at, const Node *arguments) {
  uint32_t first = first_argument_input(at->graph, arguments),
           count = arguments->value_count - first;
  if (count > LARGEST_INLINE_CAPACITY) return NULL;
  Node *values[LARGEST_INLINE_CAPACITY];
  for (uint32_t i = 0; i < count; i++) values[i] = node_input(arguments, first + i);
  return emit_value_array(at, count, values);
}

static Node *known_length(Graph *graph, const Node *arguments) {
  return graph_number(graph, arguments->value_count - first_argument_input(graph, arguments));
}

static Node *emit_arguments_object(Cursor *at, const Node *arguments, Node *elements) {
  Graph *graph = at->graph;
  Node *length = known_length(graph, arguments);
  if (is_rest(arguments)) return emit_array(at, elements, length);
  bool is_strict = arguments->param.integer == ARGUMENTS_UNMAPPED;
  // Only `length`, and in a sloppy function `callee`, differ from one object to the next.
  const Object *model = as_object(arguments_create_unmapped(0, NULL));
  Node *callee =
      is_strict ? graph_constant(graph, object_slot(model, 1)) : node_input(arguments, CLOSURE);
  Node *values[] = {length, callee, graph_constant(graph, object_slot(model, 2))};
  return emit_object(at, arguments_shape(is_strict), values, elements);
}

static Node *make_arguments(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Cursor at = cursor_before(graph, node);
  bool has_aliases = !is_rest(node) && owner_of(graph, node)->parameter_slots;
  Node *elements = is_inlined(node) && !has_aliases ? emit_elements(&at, node) : NULL;
  if (elements)
    return reduced(self, RULE_AllocateInline,
                   cursor_replace(&at, node, emit_arguments_object(&at, node, elements)));
  NodeVector recipe = recipe_for(graph, node);
  Node *object =
      emit_leaf(&at, is_inlined(node) ? LIST_HELPER(create_from_values) : HELPER(create_arguments),
                is_rest(node) ? TYPE_ARRAY : TYPE_OTHER_OBJECT, recipe.count, recipe.items);
  return reduced(self, RULE_CallHelper, cursor_replace(&at, node, object));
}

// ---- Doing without it ----

typedef struct {
  Node *length;
  Node *elements;       // in an inlined function
  Node *count, *vector; // else
  uint32_t skipped;
} Actuals;

static Node *emit_actual(Cursor *at, const Actuals *actuals, Node *index) {
  if (actuals->elements)
    return emit_guard(at, EMIT(at, OP_LoadElement, actuals->elements, index), TYPE_VALUE);
  return EMIT(at, OP_LoadArgument, actuals->vector,
              EMIT(at, OP_NumberAdd, index, graph_number(at->graph, actuals->skipped)));
}

static Node *emit_load_by_index(Cursor *at, const Actuals *actuals, const Node *load) {
  Graph *graph = at->graph;
  Node *index = EMIT(at, OP_CheckInt32, node_input(load, 1));
  if (may_speculate(graph, TRIES_WITHIN_BOUNDS) &&
      !(node_property(load)->cache->state & CACHE_SAW_OUT_OF_BOUNDS))
    return emit_actual(at, actuals, EMIT(at, OP_CheckBounds, index, actuals->length));
  compilation_depend_on(graph->compilation, no_inherited_elements());
  index = EMIT(at, OP_CheckBounds, index, graph_number(graph, MAX_ARGUMENTS));
  Cursor outside =
      cursor_branch(at, EMIT(at, OP_NumberLessThan, index, actuals->length), BRANCH_EITHER);
  Node *value = emit_actual(at, actuals, index);
  Join join = {0};
  join_add(&join, at, value);
  join_add(&join, &outside, graph_constant(graph, VALUE_UNDEFINED));
  return join_finish(&join, at);
}

static Node *emit_passing_on(Cursor *at, const Actuals *actuals, const Node *node) {
  uint32_t callee = node->opcode == OP_JSCall; // the receiver of `apply`
  Node *target = node_input(node, callee), *second = node_input(node, callee + 1);
  Node *forwarded = node->opcode == OP_JSConstructWithSpread
                        ? EMIT_WITH(at, OP_JSCallRuntime, HELPER(construct), target, actuals->count,
                                    actuals->vector, second)
                        : EMIT_WITH(at, OP_JSCallRuntime, HELPER(call), target, second,
                                    actuals->count, actuals->vector);
  graph_set_site(at->graph, forwarded, node->site);
  return forwarded;
}

static void rewrite_reader(Graph *graph, const Actuals *actuals, Node *user) {
  graph->position = user->position;
  Cursor at = cursor_before(graph, user);
  switch (user->opcode) {
  case OP_CheckShapes: cursor_replace(&at, user, NULL); break;
  case OP_JSLoadNamed: cursor_replace(&at, user, actuals->length); break;
  case OP_JSLoadProperty: cursor_replace(&at, user, emit_load_by_index(&at, actuals, user)); break;
  default: cursor_replace(&at, user, emit_passing_on(&at, actuals, user));
  }
}

static Actuals emit_actuals(Cursor *at, const Node *arguments, NodeVector recipe) {
  Graph *graph = at->graph;
  if (is_inlined(arguments))
    return (Actuals){known_length(graph, arguments), emit_elements(at, arguments), NULL, NULL, 0};
  Actuals actuals = {.count = recipe.items[3],
                     .vector = recipe.items[4],
                     .skipped = skipped_count(graph, arguments)};
  Node *past = EMIT(at, OP_NumberSubtract, actuals.count, graph_number(graph, actuals.skipped));
  actuals.length =
      actuals.skipped ? EMIT(at, OP_NumberMax, past, graph_number(graph, 0)) : actuals.count;
  return actuals;
}

// Call reduction has expanded the calls that pass on an inlined function's arguments, if it could.
static bool can_do_without(const Graph *graph, const Node *arguments) {
  if (!is_only_read(graph, arguments) || arguments->value_count > LARGEST_INLINE_CAPACITY)
    return false;
  EACH_USE (use, arguments) {
    if (is_inlined(arguments) && use->user->site && edge_kind(use) == EDGE_VALUE) return false;
  }
  return true;
}

Node *lower_arguments(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  if (!can_do_without(graph, node)) return make_arguments(self, node);
  NodeVector recipe = recipe_for(graph, node), readers = {.arena = graph->arena};
  Cursor at = cursor_before(graph, node);
  Actuals actuals = emit_actuals(&at, node, recipe);
  Node *stand_in = virtual_arguments(graph, node, recipe);
  cursor_replace(&at, node, stand_in);
  EACH_USE (use, stand_in) {
    if (use->user->opcode != OP_FrameState) VECTOR_PUSH(&readers, use->user);
  }
  VECTOR_EACH (reader, &readers) rewrite_reader(graph, &actuals, *reader);
  return reduced(self, RULE_ElideArguments, node);
}
