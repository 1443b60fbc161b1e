#include "builtins/array/visitors.h"

#include "builtins/array/elements.h"

ALWAYS_INLINE int64_t index_at(const ArrayVisit *visit, int variant, int64_t step) {
  return variant & VISIT_FROM_END ? (int64_t)as_number(visit->length) - 1 - step : step;
}

// The hole for an element to skip. A typed array that has shrunk gives undefined instead.
ALWAYS_INLINE Value element_to_visit(Object *object, int variant, int64_t index) {
  VisitKind kind = variant & VISIT_KIND_MASK;
  bool skips_holes = !(variant & ON_TYPED_ARRAY) && kind != VISIT_FIND && kind != VISIT_FIND_INDEX;
  return skips_holes ? element_find(object, index) : element_get(object, index);
}

ALWAYS_INLINE Value ask(const ArrayVisit *visit, int variant, Value element, Value index) {
  if ((variant & VISIT_KIND_MASK) != VISIT_REDUCE)
    return call(visit->callback, visit->this_argument, ARGUMENTS(element, index, visit->object));
  if (is_hole(visit->result)) return element;
  return call(visit->callback, VALUE_UNDEFINED,
              ARGUMENTS(visit->result, element, index, visit->object));
}

static Value keep(ArrayVisit *visit, Value element) {
  int64_t kept = (int64_t)as_number(visit->kept);
  visit->kept = value_from_int64(kept + 1);
  return element_define(as_object(visit->result), kept, element);
}

// Returns the method's result if this answer ends the loop, else the hole.
ALWAYS_INLINE Value take_answer(ArrayVisit *visit, int variant, int64_t index, Value element,
                                Value answer) {
  switch ((VisitKind)(variant & VISIT_KIND_MASK)) {
  case VISIT_FOR_EACH: break;
  case VISIT_MAP:
    TRY(variant & ON_TYPED_ARRAY ? typed_array_set(as_pointer(visit->result), index, answer)
                                 : element_define(as_object(visit->result), index, answer));
    break;
  case VISIT_FILTER:
    if (to_boolean(answer)) TRY(keep(visit, element));
    break;
  case VISIT_SOME: return to_boolean(answer) ? VALUE_TRUE : VALUE_HOLE;
  case VISIT_EVERY: return to_boolean(answer) ? VALUE_HOLE : VALUE_FALSE;
  case VISIT_FIND: return to_boolean(answer) ? element : VALUE_HOLE;
  case VISIT_FIND_INDEX: return to_boolean(answer) ? value_from_int64(index) : VALUE_HOLE;
  case VISIT_REDUCE: visit->result = answer; break;
  }
  return VALUE_HOLE;
}

static Value typed_array_of_kept(const ArrayVisit *visit) {
  Array *kept = as_array(visit->result);
  Value result = TRY(typed_array_species_create(as_pointer(visit->object), kept->length));
  return typed_array_fill_from(as_pointer(result), 0, &kept->object, kept->length);
}

static Value result_at_end(const ArrayVisit *visit, int variant) {
  switch ((VisitKind)(variant & VISIT_KIND_MASK)) {
  case VISIT_FOR_EACH:
  case VISIT_FIND: return VALUE_UNDEFINED;
  case VISIT_MAP: return visit->result;
  case VISIT_FILTER: return variant & ON_TYPED_ARRAY ? typed_array_of_kept(visit) : visit->result;
  case VISIT_SOME: return VALUE_FALSE;
  case VISIT_EVERY: return VALUE_TRUE;
  case VISIT_FIND_INDEX: return value_from_int32(-1);
  case VISIT_REDUCE:
    return is_hole(visit->result) ? throw_type_error("Reduce of empty array with no initial value")
                                  : visit->result;
  }
  UNREACHABLE();
}

Value array_visit_run(ArrayVisit *visit) {
  int variant = as_int32(visit->variant);
  int64_t length = (int64_t)as_number(visit->length);
  for (int64_t step = (int64_t)as_number(visit->step); step < length; step++) {
    int64_t index = index_at(visit, variant, step);
    Value element = TRY(element_to_visit(as_object(visit->object), variant, index));
    if (UNLIKELY(is_hole(element))) {
      if (!(variant & VISIT_FROM_END))
        step += absent_after(as_object(visit->object), index, length);
      continue;
    }
    Value answer = TRY(ask(visit, variant, element, value_from_int64(index)));
    Value result = take_answer(visit, variant, index, element, answer);
    if (!is_hole(result)) return result;
  }
  return result_at_end(visit, variant);
}

Value array_visit_resume(ArrayVisit *visit, Value answer) {
  int variant = as_int32(visit->variant);
  int64_t step = (int64_t)as_number(visit->step);
  Value result =
      take_answer(visit, variant, index_at(visit, variant, step), visit->element, answer);
  visit->step = value_from_int64(step + 1);
  return is_hole(result) ? array_visit_run(visit) : result;
}

static Value starting_result(int variant, Sequence sequence) {
  VisitKind kind = variant & VISIT_KIND_MASK;
  if (kind != VISIT_MAP && kind != VISIT_FILTER) return VALUE_HOLE;
  if (!(variant & ON_TYPED_ARRAY))
    return array_species_create(sequence.object, kind == VISIT_MAP ? sequence.length : 0);
  if (kind == VISIT_FILTER) return value_of(array_new(0));
  return typed_array_species_create((TypedArray *)sequence.object, sequence.length);
}

BUILTIN(visit) {
  Sequence sequence = THIS_SEQUENCE();
  ArrayVisit state = {.variant = value_from_int32(VARIANT),
                      .object = value_of(sequence.object),
                      .callback = TRY(require_callable(ARG(0))),
                      .this_argument = ARG(1),
                      .step = value_from_int32(0),
                      .length = value_from_int64(sequence.length),
                      .kept = value_from_int32(0)};
  bool has_total = (VARIANT & VISIT_KIND_MASK) == VISIT_REDUCE && argc > 1;
  state.result = has_total ? argv[1] : TRY(starting_result(VARIANT, sequence));
  return array_visit_run(&state);
}

#define VISITOR(name, variant) METHOD_VARIANT(name, visit, 1, variant)
#define VISITORS(on)                                                                               \
  VISITOR("forEach", on | VISIT_FOR_EACH), VISITOR("map", on | VISIT_MAP),                         \
      VISITOR("filter", on | VISIT_FILTER), VISITOR("some", on | VISIT_SOME),                      \
      VISITOR("every", on | VISIT_EVERY), VISITOR("find", on | VISIT_FIND),                        \
      VISITOR("findIndex", on | VISIT_FIND_INDEX),                                                 \
      VISITOR("findLast", on | VISIT_FIND | VISIT_FROM_END),                                       \
      VISITOR("findLastIndex", on | VISIT_FIND_INDEX | VISIT_FROM_END),                            \
      VISITOR("reduce", on | VISIT_REDUCE),                                                        \
      VISITOR("reduceRight", on | VISIT_REDUCE | VISIT_FROM_END)

const Member array_visitors[] = {VISITORS(0), {0}};
const Member typed_array_visitors[] = {VISITORS(ON_TYPED_ARRAY), {0}};
