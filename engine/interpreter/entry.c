// Setting up frames: for a call, and for work that optimized code gives back.
#include "interpreter/interpreter.h"
#include "interpreter/resume.h"
#include "language/compile.h"
#include "object/feedback.h"
#include "runtime/convert.h"

#include <alloca.h>

enum { FIXED_REGISTERS = -REGISTER_THIS };

Value interpreter_enter(Function *callee, Value this, uint32_t argc, Value *argv,
                        Value new_target) {
  SharedFunction *shared = callee->shared;
  if (UNLIKELY(!shared->bytecode)) TRY(language_compile(shared));
  const BytecodeFunction *code = shared->bytecode;
  size_t below = code->parameter_count + FIXED_REGISTERS;
  size_t size = (below + code->register_count) * sizeof(Value);
  if (UNLIKELY((char *)__builtin_frame_address(0) - size < vm.stack_limit))
    return throw_stack_overflow();

  if (UNLIKELY(shared->budget <= 0) && vm.hooks.function_is_hot) {
    vm.hooks.function_is_hot(callee);
    if (shared->entry != interpreter_enter)
      return shared->entry(callee, this, argc, argv, new_target);
  }
  shared->feedback->words[FEEDBACK_INVOCATION_COUNT]++;

  if (shared->flags & FUNCTION_CONVERTS_RECEIVER && !is_object(this)) this = convert_receiver(this);
  Value *registers = (Value *)alloca(size) + below;
  registers[REGISTER_CONTEXT] = value_of(callee->context);
  registers[REGISTER_CLOSURE] = value_of(callee);
  registers[REGISTER_NEW_TARGET] = new_target;
  registers[REGISTER_THIS] = this;
  for (uint32_t i = 0; i < code->parameter_count; i++)
    registers[register_of_argument(i)] = i < argc ? argv[i] : VALUE_UNDEFINED;
  for (uint32_t i = 0; i < code->register_count; i++) registers[i] = VALUE_UNDEFINED;

  Frame frame = {vm.frame, callee, code->bytes, registers, argv, argc};
  vm.frame = &frame;
  Value result = interpreter_run(&frame, VALUE_UNDEFINED);
  vm.frame = frame.caller;
  return result;
}

// Ends the bytecode at frame->pc as if it had computed `result`. Returns the new accumulator.
static Value deliver(Frame *frame, Value accumulator, Value result) {
  if (is_exception(result)) return result;
  const BytecodeFunction *code = frame->function->shared->bytecode;
  Instruction instruction = bytecode_decode(code, (uint32_t)(frame->pc - code->bytes));
  const BytecodeInfo *info = &bytecode_infos[instruction.bytecode];
  for (uint32_t i = 0; i < info->operand_count; i++) {
    if (info->operands[i] == OPERAND_REG_OUT) frame->registers[instruction.operands[i]] = result;
    if (info->operands[i] != OPERAND_REG_OUT_TRIPLE) continue;
    // ForInPrepare, whose result in optimized code is the array of keys.
    Value *state = &frame->registers[instruction.operands[i]];
    state[0] = VALUE_UNDEFINED;
    state[1] = result;
    state[2] = value_from_int32((int32_t)((ValueArray *)as_pointer(result))->capacity);
  }
  frame->pc = code->bytes + instruction.next;
  return info->accumulator & ACCUMULATOR_WRITE ? result : accumulator;
}

Value interpreter_resume(const FrameImage *frames, uint32_t count, Value result) {
  if (!count) return result;
  if (frames->continuation)
    return frames->continuation(frames->registers,
                                interpreter_resume(frames + 1, count - 1, result));
  Function *function = as_function(frames->registers[REGISTER_CLOSURE]);
  const uint8_t *pc = function->shared->bytecode->bytes + frames->offset;
  Frame frame = {vm.frame, function, pc, frames->registers, frames->argv, frames->argc};
  vm.frame = &frame;
  result = interpreter_resume(frames + 1, count - 1, result);
  Value accumulator =
      is_hole(result) ? frames->accumulator : deliver(&frame, frames->accumulator, result);
  result = interpreter_run(&frame, accumulator);
  vm.frame = frame.caller;
  return result;
}

Value continue_construct(Value *state, Value result) {
  return is_exception(result) || is_object(result) ? result : state[0];
}

static struct {
  Value thrown;
  const SharedFunction *shared;
  const uint8_t *pc;
} last_throw;

void interpreter_note_throw(const Frame *frame, Value thrown) {
  if (!last_throw.shared) heap_add_roots(&last_throw, sizeof last_throw);
  last_throw.thrown = thrown;
  last_throw.shared = frame->function->shared;
  last_throw.pc = frame->pc;
}

SourceRange interpreter_throw_site(Value thrown) {
  const SharedFunction *shared = last_throw.shared;
  if (!shared || !is_same(thrown, last_throw.thrown) || shared->flags & FUNCTION_HIDDEN)
    return (SourceRange){0};
  uint32_t position =
      bytecode_position_at(shared->bytecode, (uint32_t)(last_throw.pc - shared->bytecode->bytes));
  return (SourceRange){shared->script, position, position + 1};
}
