#include "object/feedback.h"

#include "turboscope/recorder.h"

// While recording, every function that has run is kept, for the report at the program's end.
static ValueList recorded_functions;

FeedbackVector *feedback_new(SharedFunction *shared, uint32_t word_count) {
  FeedbackVector *vector = heap_allocate(sizeof *vector + word_count * sizeof(uint64_t),
                                         (Cell){.kind = CELL_RECORD, .traced = TRACE_ALL});
  vector->words[FEEDBACK_METADATA] = (uintptr_t)shared;
  if (RECORDING) {
    if (!recorded_functions.storage) heap_add_roots(&recorded_functions, sizeof recorded_functions);
    value_list_push(&recorded_functions, value_of(shared));
  }
  return vector;
}

const ValueList *feedback_recorded_functions(void) { return &recorded_functions; }

uint8_t feedback_classify(Value value) {
  if (is_number(value)) return is_int32(value) ? SEEN_INT32 : SEEN_DOUBLE;
  if (!is_cell(value)) return is_boolean(value) ? SEEN_BOOLEAN : SEEN_NULLISH;
  switch (as_cell(value)->kind) {
  case CELL_STRING: return SEEN_STRING;
  case CELL_SYMBOL: return SEEN_SYMBOL;
  case CELL_BIGINT: return SEEN_BIGINT;
  default: return SEEN_OBJECT;
  }
}

CallTargets call_slot_targets(const CallSlot *slot) {
  if (!slot->target) return (CallTargets){0};
  if (slot->target->kind == CELL_CALL_TARGETS) return *(CallTargets *)slot->target;
  return (CallTargets){.targets = {{(Function *)slot->target, slot->count, false}}, .count = 1};
}

static CallTargets *generalize(FeedbackVector *vector, CallSlot *slot) {
  // Its pairs of integers have a flag in their upper half, so they are safe to trace.
  Cell header = {.kind = CELL_CALL_TARGETS, .traced = TRACE_ALL};
  CallTargets *list = heap_allocate(sizeof *list, header);
  CallTargets seen = call_slot_targets(slot);
  list->targets[0] = seen.targets[0];
  list->count = seen.count;
  slot->target = &list->cell;
  heap_write_barrier(vector);
  return list;
}

void call_slot_record_slowly(FeedbackVector *vector, CallSlot *slot, Value callee) {
  if (!slot->target && is_function(callee)) {
    slot->target = as_cell(callee);
    heap_write_barrier(vector);
    return;
  }
  bool is_general = slot->target && slot->target->kind == CELL_CALL_TARGETS;
  CallTargets *list = is_general ? (CallTargets *)slot->target : generalize(vector, slot);
  if (!is_function(callee)) {
    list->megamorphic = true;
    return;
  }
  Function *function = as_function(callee);
  for (CallTarget *target = list->targets; target < list->targets + list->count; target++) {
    if (target->function->shared != function->shared) continue;
    target->many_closures |= target->function != function;
    target->count++;
    return;
  }
  if (list->count == MAX_POLYMORPHISM) {
    list->megamorphic = true;
    return;
  }
  list->targets[list->count++] = (CallTarget){function, 1, false};
  heap_write_barrier(list);
}
