// Builds an image of each interpreter frame that the optimized frame stands for, and runs them on
// top of it.
#include "jit/deoptimizer.h"

#include "bytecode/bytecode.h"
#include "ir/speculation.h"
#include "jit/tiering.h"
#include "x64/assembler.h"

static uint64_t read_location(const StoppedFrame *frame, Location location) {
  if (location.kind == LOCATION_REGISTER) return frame->registers[location.index];
  const char *first_slot = (const char *)frame->registers[RBP] + frame->code->machine.first_slot;
  return ((const uint64_t *)first_slot)[-(ptrdiff_t)location.index];
}

static uint64_t read_bits(const StoppedFrame *frame, const SavedValue *saved) {
  if (saved->kind == SAVED_CONSTANT) return saved->bits;
  const ValuePlace *place = &saved->places[saved->place_count - 1];
  while (place->start > frame->point->position) place--;
  return read_location(frame, place->location);
}

static void store_field(StoppedFrame *frame, char *cell, const SavedField *field) {
  char *address = cell + field->offset;
  switch (field->storage) {
  case FIELD_TAGGED: *(Value *)address = stopped_frame_value(frame, field->value); break;
  case FIELD_ADDRESS: *(uint64_t *)address = read_bits(frame, field->value); break;
  case FIELD_SHAPE:
    ((Cell *)cell)->shape_id = shape_id((Shape *)read_bits(frame, field->value));
    break;
  default: {
    uint32_t number = (uint32_t)(int64_t)as_number(stopped_frame_value(frame, field->value));
    memcpy(address, &number, field->storage == FIELD_UINT8 ? 1 : 4);
  }
  }
}

static Value build_object(StoppedFrame *frame, const SavedObject *object) {
  Value id = value_from_int32((int32_t)object->id), *built = value_list_items(&frame->objects);
  for (size_t i = 0; i < frame->objects.count; i += 2)
    if (is_same(built[i], id)) return built[i + 1];
  char *cell = heap_allocate(object->size, object->header);
  // A branch for another, larger shape names fields that this cell lacks, though it cannot run.
  for (uint32_t i = 0; i < object->field_count; i++)
    if (object->fields[i].offset < object->size) store_field(frame, cell, &object->fields[i]);
  Value value =
      object->convert ? object->convert((Value *)cell + 1, object->field_count) : value_of(cell);
  value_list_push(&frame->objects, id);
  value_list_push(&frame->objects, value);
  return value;
}

Value stopped_frame_value(StoppedFrame *frame, const SavedValue *saved) {
  if (saved->kind == SAVED_OBJECT) return build_object(frame, saved->object);
  Param raw = {.bits = read_bits(frame, saved)};
  switch (saved->rep) {
  case REP_BIT: return value_from_bool(raw.bits & 1);
  case REP_WORD32: return value_from_int32((int32_t)raw.bits);
  case REP_WORD64: return value_from_int64(raw.integer);
  case REP_FLOAT64: return value_from_number(raw.number);
  default: return (Value){raw.bits};
  }
}

// How many registers have negative operands.
static uint32_t registers_below(const SavedFrame *saved) {
  return saved->continuation ? 0 : saved->shared->bytecode->parameter_count - REGISTER_THIS;
}

static uint32_t register_total(const SavedFrame *saved) {
  if (saved->continuation) return saved->count;
  return registers_below(saved) + saved->shared->bytecode->register_count;
}

static void build_image(StoppedFrame *frame, const SavedFrame *saved, Value *storage,
                        FrameImage *image) {
  *image = (FrameImage){.continuation = saved->continuation,
                        .registers = storage + registers_below(saved),
                        .accumulator = VALUE_UNDEFINED,
                        .offset = saved->bytecode_offset};
  for (uint32_t i = 0; i < register_total(saved); i++) storage[i] = VALUE_UNDEFINED;
  for (uint32_t i = 0; i < saved->count; i++) {
    int32_t operand = saved->continuation ? (int32_t)i : saved->registers[i];
    Value value = stopped_frame_value(frame, saved->values[i]);
    *(operand == FRAME_STATE_ACCUMULATOR ? &image->accumulator : &image->registers[operand]) =
        value;
  }
  if (!saved->argument_count) return;
  image->argc = (uint32_t)read_bits(frame, saved->argument_count);
  image->argv = (Value *)read_bits(frame, saved->argument_vector);
}

static Value resume_in_interpreter(StoppedFrame *frame, Value result) {
  uint32_t count = 0, total = 1;
  for (const SavedFrame *saved = frame->point->frame; saved; saved = saved->outer) {
    count++;
    total += register_total(saved);
  }
  FrameImage images[count], *image = images + count;
  Value storage[total], *free_storage = storage;
  for (const SavedFrame *saved = frame->point->frame; saved; saved = saved->outer) {
    build_image(frame, saved, free_storage, --image);
    free_storage += register_total(saved);
  }
  return interpreter_resume(images, count, result);
}

// A stress exit keeps the code. Exits grow rarer, since each from a loop leaves a frame behind.
static void rearm_stress(OptimizedCode *code) {
  int64_t interval = code->stress_interval;
  stress_countdown = code->stress_interval = (int32_t)MIN(interval + 1 + interval / 8, INT32_MAX);
}

static void guard_failed(OptimizedCode *code, const DeoptExit *exit) {
  const SavedFrame *saved = exit->point.frame;
  while (saved->continuation) saved = saved->outer;
  speculation_failed(saved->shared, saved->bytecode_offset);
  tiering_discard(code);
}

Value deoptimize(const uint64_t *registers, const uint8_t *return_address) {
  OptimizedCode *code = optimized_code_at(return_address);
  uint32_t offset = (uint32_t)(return_address - code->machine.start);
  DeoptExit *exit = optimized_code_exit(code, offset);
  const CallPoint *call = exit ? NULL : optimized_code_patched_call(code, offset);
  StoppedFrame frame = {code, exit ? &exit->point : &call->point, registers, {0}};
  if (RECORDING && !(exit && exit->was_taken)) report_deoptimization(&frame, exit);
  if (!exit) return resume_in_interpreter(&frame, (Value){read_location(&frame, call->result)});
  exit->was_taken = true;
  if (exit->is_stress)
    rearm_stress(code);
  else if (deopt_reasons[exit->reason].soft)
    tiering_left_for_new_code(code);
  else
    guard_failed(code, exit);
  return resume_in_interpreter(&frame, VALUE_HOLE);
}
