// Lists of facts, and which places may be the same memory.
#include "passes/memory/facts.h"

#include "passes/matchers.h"

enum { MOST_FACTS = 96 };

static Place field_place(Node *cell, const FieldAccess *field) {
  return (Place){FACT_FIELD, field->offset, cell, {.family = field->family}};
}

Place place_of(const Node *node) {
  Node *cell = node_origin(node_input(node, 0));
  switch (node->opcode) {
  case OP_LoadField:
  case OP_StoreField: return field_place(cell, node_field(node));
  case OP_MaybeGrowElements: return field_place(cell, &field_elements);
  case OP_LoadElement:
  case OP_StoreElement:
    return (Place){FACT_ELEMENT, 0, cell, {.index = node_origin(node_input(node, 1))}};
  case OP_LoadTypedElement:
  case OP_StoreTypedElement:
    return (Place){
        FACT_TYPED_ELEMENT, node->param.integer, cell, {.index = node_origin(node_input(node, 2))}};
  default: return (Place){FACT_SHAPES, 0, cell, {0}};
  }
}

bool node_writes_one_place(const Node *node) {
  switch (node->opcode) {
  case OP_StoreField:
  case OP_StoreShape:
  case OP_StoreElement:
  case OP_StoreTypedElement:
  case OP_MaybeGrowElements: return true;
  default: return false;
  }
}

static bool same_place(Place a, Place b) {
  return a.cell == b.cell && a.kind == b.kind && a.detail == b.detail && a.family == b.family;
}

static bool indices_differ(const Node *a, const Node *b) {
  return a->opcode == OP_NumberConstant && b->opcode == OP_NumberConstant &&
         a->param.number != b->param.number;
}

// Typed arrays can share their buffer, so even two different ones may overlap.
bool places_may_overlap(Place a, Place b) {
  if (a.kind != b.kind) return false;
  if (a.kind == FACT_TYPED_ELEMENT) return a.cell != b.cell || !indices_differ(a.index, b.index);
  if (a.kind == FACT_FIELD && (a.detail != b.detail || (a.family != b.family && a.cell != b.cell)))
    return false;
  if (a.kind == FACT_ELEMENT && indices_differ(a.index, b.index)) return false;
  return !origins_differ(a.cell, b.cell);
}

bool shape_set_within(const ShapeSet *inner, const ShapeSet *outer) {
  for (uint32_t i = 0; i < inner->count; i++)
    if (!shape_set_has(outer, inner->shapes[i])) return false;
  return true;
}

bool shape_sets_overlap(const ShapeSet *a, const ShapeSet *b) {
  for (uint32_t i = 0; i < a->count; i++)
    if (shape_set_has(b, a->shapes[i])) return true;
  return false;
}

const Fact *facts_find(const Fact *facts, Place place) {
  while (facts && !same_place(facts->place, place)) facts = facts->next;
  return facts;
}

static const Fact *prepend(Arena *arena, const Fact *facts, Fact fact) {
  fact.next = facts;
  fact.length = facts ? facts->length + 1 : 1;
  return arena_copy(arena, &fact, sizeof fact);
}

// The `count` facts of `kept`, in order, followed by `tail`.
static const Fact *rebuild(Arena *arena, const Fact *const *kept, uint32_t count,
                           const Fact *tail) {
  while (count) tail = prepend(arena, tail, *kept[--count]);
  return tail;
}

const Fact *facts_add(Arena *arena, const Fact *facts, Place place, Node *value,
                      const ShapeSet *shapes) {
  if (facts && facts->length == MOST_FACTS) {
    const Fact *kept[MOST_FACTS * 2 / 3];
    for (uint32_t i = 0; i < COUNT_OF(kept); i++, facts = facts->next) kept[i] = facts;
    facts = rebuild(arena, kept, COUNT_OF(kept), NULL);
  }
  return prepend(arena, facts, (Fact){.place = place, .value = value, .shapes = shapes});
}

const Fact *facts_forget(Arena *arena, const Fact *facts, Place place) {
  const Fact *kept[MOST_FACTS], *tail = facts;
  uint32_t count = 0, before_tail = 0;
  for (const Fact *fact = facts; fact; fact = fact->next) {
    if (fact->place.kind == FACT_ALLOCATED && fact->place.cell == place.cell) break;
    if (places_may_overlap(fact->place, place)) {
      tail = fact->next;
      before_tail = count;
    } else {
      kept[count++] = fact;
    }
  }
  return rebuild(arena, kept, before_tail, tail);
}

static bool is_of_stable_shapes(const Fact *fact) {
  for (uint32_t i = 0; fact->shapes && i < fact->shapes->count; i++)
    if (!shape_is_stable(fact->shapes->shapes[i])) return false;
  return fact->shapes;
}

const Fact *facts_after_call(Arena *arena, const Fact *facts) {
  const Fact *kept[MOST_FACTS], *tail = facts;
  uint32_t count = 0, before_tail = 0;
  for (const Fact *fact = facts; fact; fact = fact->next) {
    if (fact->needs_stability || is_of_stable_shapes(fact)) kept[count++] = fact;
    if (fact->needs_stability) continue;
    tail = fact->next;
    before_tail = count;
  }
  while (before_tail) {
    Fact survivor = *kept[--before_tail];
    survivor.needs_stability = true;
    tail = prepend(arena, tail, survivor);
  }
  return tail;
}

static const Fact *common_tail(const Fact *a, const Fact *b) {
  while (a && b && a != b) {
    uint32_t a_length = a->length, b_length = b->length;
    if (a_length >= b_length) a = a->next;
    if (b_length >= a_length) b = b->next;
  }
  return a == b ? a : NULL;
}

// Weakens `fact` to what `other` says too. Returns false if nothing is left.
static bool weaken(Fact *fact, const Fact *other) {
  if (!fact->shapes) return fact->value == other->value;
  if (fact->value != other->value) fact->value = NULL;
  fact->needs_stability |= other->needs_stability;
  if (shape_set_within(fact->shapes, other->shapes)) fact->shapes = other->shapes;
  return shape_set_within(other->shapes, fact->shapes) &&
         (!fact->needs_stability || is_of_stable_shapes(fact));
}

const Fact *facts_intersect(Arena *arena, const Fact *a, const Fact *b) {
  const Fact *tail = common_tail(a, b);
  Fact kept[MOST_FACTS];
  uint32_t count = 0;
  for (; a != tail; a = a->next) {
    const Fact *other = facts_find(b, a->place);
    kept[count] = *a;
    if (other && weaken(&kept[count], other)) count++;
  }
  while (count) tail = prepend(arena, tail, kept[--count]);
  return tail;
}
