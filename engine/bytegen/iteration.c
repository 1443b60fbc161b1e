// The iteration protocol, for for-of, array patterns and yield*.
//
// Opening tests once whether the iterable is a plain array. Each step then has two ways: by index,
// and through `next`. The optimizer drops the way that never ran.
#include "bytegen/generate.h"

void increment_register(Bytegen *gen, Register counter) {
  load_integer(gen, 1);
  EMIT(gen, Add, counter, new_slot(gen, SLOT_BINARY_OPERATION));
  EMIT(gen, Star, counter);
}

// Replaces the iterable in `object` by its iterator.
static void get_iterator(Bytegen *gen, Register object, const Node *source) {
  Label not_iterable = {0}, iterable = {0};
  EMIT(gen, Ldar, object);
  jump_if_nullish(gen, &not_iterable);
  EMIT(gen, LdaNamedProperty, object, unique_constant(gen, CONSTANT_ITERATOR_SYMBOL),
       new_slot(gen, SLOT_LOAD));
  Register method = save_accumulator(gen);
  EMIT(gen, TestTypeOf, TYPE_TEST_FUNCTION);
  JUMP(gen, JumpIfTrue, &iterable);
  bind(gen, &not_iterable);
  if (source)
    RAISE_ERROR(gen, ERROR_NOT_ITERABLE, FROM_CONSTANT(text_constant(gen, source)));
  else
    RAISE_ERROR(gen, ERROR_VALUE_NOT_ITERABLE, FROM_REGISTER(object));
  bind(gen, &iterable);
  CALL_FUNCTION(gen, method, FROM_REGISTER(object));
  release_registers(gen, method);
  EMIT(gen, Star, object);
  require_object(gen, object, ERROR_ITERATOR_NOT_OBJECT);
}

static void open_array(Bytegen *gen, Iteration *iteration, Label *opened) {
  EMIT(gen, LdaUndefined);
  EMIT(gen, Star, iteration->next);
  load_integer(gen, 0);
  iteration->index = save_accumulator(gen);
  EMIT(gen, Ldar, iteration->object);
  EMIT(gen, TestIterableArray, new_slot(gen, SLOT_ITERABLE));
  iteration->is_array = save_accumulator(gen);
  JUMP(gen, JumpIfTrue, opened);
}

Iteration open_iteration(Bytegen *gen, IterationKind kind, const Node *source) {
  Iteration iteration = {save_accumulator(gen), 0, NO_REGISTER, NO_REGISTER, kind == ITERATE_ASYNC};
  iteration.next = new_register(gen);
  Label opened = {0};
  if (kind == ITERATE_SYNC) open_array(gen, &iteration, &opened);
  if (kind == ITERATE_ASYNC) {
    CALL_RUNTIME(gen, GetAsyncIterator, FROM_ACCUMULATOR,
                 FROM_CONSTANT(text_constant(gen, source)));
    EMIT(gen, Star, iteration.object);
  } else {
    get_iterator(gen, iteration.object, source);
  }
  load_word(gen, iteration.object, "next");
  EMIT(gen, Star, iteration.next);
  bind(gen, &opened);
  return iteration;
}

// ---- Steps

static void accept_result(Bytegen *gen, const Iteration *iteration, Register result) {
  if (iteration->is_async) generate_await(gen);
  EMIT(gen, Star, result);
  require_object(gen, result, ERROR_RESULT_NOT_OBJECT);
}

void check_iterator_result(Bytegen *gen, const Iteration *iteration, Register result, Label *done) {
  accept_result(gen, iteration, result);
  load_word(gen, result, "done");
  JUMP(gen, JumpIfToBooleanTrue, done);
}

static void step_by_protocol(Bytegen *gen, const Iteration *iteration, Label *done,
                             bool wants_value) {
  Register result = new_register(gen);
  CALL_FUNCTION(gen, iteration->next, FROM_REGISTER(iteration->object));
  check_iterator_result(gen, iteration, result, done);
  if (wants_value) load_word(gen, result, "value");
  release_registers(gen, result);
}

static void step_by_index(Bytegen *gen, const Iteration *iteration, Label *done) {
  load_word(gen, iteration->object, "length");
  EMIT(gen, TestLessThan, iteration->index, new_slot(gen, SLOT_COMPARE));
  JUMP(gen, JumpIfFalse, done);
  EMIT(gen, Ldar, iteration->index);
  EMIT(gen, LdaKeyedProperty, iteration->object, new_slot(gen, SLOT_KEYED_LOAD));
  Register value = save_accumulator(gen);
  increment_register(gen, iteration->index);
  EMIT(gen, Ldar, value);
  release_registers(gen, value);
}

static void jump_if_array(Bytegen *gen, const Iteration *iteration, Label *target) {
  if (iteration->is_array == NO_REGISTER) return;
  EMIT(gen, Ldar, iteration->is_array);
  JUMP(gen, JumpIfTrue, target);
}

void step_iteration(Bytegen *gen, const Iteration *iteration, Label *done, bool wants_value) {
  Label by_index = {0}, stepped = {0};
  jump_if_array(gen, iteration, &by_index);
  step_by_protocol(gen, iteration, done, wants_value);
  if (!by_index.is_used) return;
  JUMP(gen, Jump, &stepped);
  bind(gen, &by_index);
  step_by_index(gen, iteration, done);
  bind(gen, &stepped);
}

// ---- Closing

static void close_async(Bytegen *gen, const Iteration *iteration, const Cleanup *cleanup,
                        Label *closed) {
  uint32_t handler = cleanup ? begin_try(gen) : 0;
  load_word(gen, iteration->object, "return");
  jump_if_nullish(gen, closed);
  Register result = save_accumulator(gen);
  CALL_FUNCTION(gen, result, FROM_REGISTER(iteration->object));
  accept_result(gen, iteration, result);
  if (!cleanup) return;
  begin_catch(gen, handler, closed);
  EMIT(gen, Star, result);
  load_is_throwing(gen, cleanup);
  JUMP(gen, JumpIfTrue, closed);
  EMIT(gen, Ldar, result);
  EMIT(gen, ReThrow);
}

void close_iteration(Bytegen *gen, const Iteration *iteration, const Cleanup *cleanup) {
  Register mark = register_mark(gen);
  Label closed = {0};
  jump_if_array(gen, iteration, &closed);
  if (iteration->is_async) {
    close_async(gen, iteration, cleanup, &closed);
  } else {
    if (cleanup)
      load_is_throwing(gen, cleanup);
    else
      EMIT(gen, LdaFalse);
    CALL_RUNTIME(gen, CloseIterator, FROM_REGISTER(iteration->object), FROM_ACCUMULATOR);
  }
  release_registers(gen, mark);
  bind(gen, &closed);
}
