// The dispatch loop. handlers.inc is compiled twice: for one-byte operands, where the operand size
// is a constant, and for the rare bytecodes after a Wide or ExtraWide prefix.
#include "interpreter/interpreter.h"
#include "interpreter/operations.h"
#include "language/arguments.h"
#include "language/generator.h"
#include "language/literal.h"
#include "language/runtime_calls.h"
#include "runtime/for_in.h"
#include "runtime/iterator.h"

ALWAYS_INLINE uint32_t read_unsigned(const uint8_t *at, uint32_t size) {
  return size == 1 ? *at : size == 2 ? *(const uint16_t *)at : *(const uint32_t *)at;
}

ALWAYS_INLINE int32_t read_signed(const uint8_t *at, uint32_t size) {
  return size == 1 ? *(const int8_t *)at : size == 2 ? *(const int16_t *)at : *(const int32_t *)at;
}

// Returns NULL to go on interpreting.
NOINLINE static OsrEntry *consider_hot_loop(Frame *frame, const uint8_t *header) {
  SharedFunction *shared = frame->function->shared;
  if (vm.hooks.loop_is_hot)
    return vm.hooks.loop_is_hot(frame, (uint32_t)(header - shared->bytecode->bytes));
  shared->budget = INT32_MAX;
  return NULL;
}

// `pc` is at the opcode, after any prefix. Operands are numbered from 0.
#define UNSIGNED(index) read_unsigned(pc + 1 + (index)*SCALE, SCALE)
#define SIGNED(index) read_signed(pc + 1 + (index)*SCALE, SCALE)
#define REG(index) registers[SIGNED(index)]
#define CONSTANT_AT(index) shared->constants->items[UNSIGNED(index)]
#define NAME_AT(index) key_unpack(CONSTANT_AT(index))
#define SLOT(Type, index) FEEDBACK_SLOT(Type, feedback, UNSIGNED(index))
#define CONTEXT ((Context *)as_pointer(registers[REGISTER_CONTEXT]))

#define DISPATCH() goto *narrow_handlers[*pc]
#define ADVANCE(bytes)                                                                             \
  do {                                                                                             \
    pc += (bytes);                                                                                 \
    DISPATCH();                                                                                    \
  } while (0)
#define NEXT(operand_count) ADVANCE(1 + (operand_count)*SCALE)

// For anything that can throw, or look at the stack.
#define SAVE_PC() (frame->pc = pc - (SCALE > 1))
#define FALLIBLE(...)                                                                              \
  ({                                                                                               \
    SAVE_PC();                                                                                     \
    Value result_ = (__VA_ARGS__);                                                                 \
    if (UNLIKELY(is_exception(result_))) goto unwind;                                              \
    result_;                                                                                       \
  })
#define QUICK_OR(quick, general)                                                                   \
  ({                                                                                               \
    Value quick_ = (quick);                                                                        \
    LIKELY(!is_hole(quick_)) ? quick_ : FALLIBLE(general);                                         \
  })

#define PASTE(a, b) a##b
#define LABEL(prefix, name) PASTE(prefix, name)
#define HANDLER(name) LABEL(WIDTH, name) :

// NOLINTNEXTLINE(readability-function-size): handlers must share one function to jump to each other
Value interpreter_run(Frame *frame, Value accumulator) {
#define BYTECODE(name, ...) &&narrow_##name,
  static const void *const narrow_handlers[] = {
#include "bytecode/bytecodes.def"
  };
#undef BYTECODE
#define BYTECODE(name, ...) &&wide_##name,
  static const void *const wide_handlers[] = {
#include "bytecode/bytecodes.def"
  };
#undef BYTECODE

  SharedFunction *const shared = frame->function->shared;
  FeedbackVector *const feedback = shared->feedback;
  Value *const registers = frame->registers;
  const uint8_t *pc = frame->pc;
  volatile uint32_t wide_scale = 0; // kept out of the registers that the common handlers need
  if (LIKELY(!is_exception(accumulator))) DISPATCH();

unwind:
  if (!(pc = interpret_unwind(frame))) return VALUE_EXCEPTION;
  accumulator = take_exception();
  DISPATCH();

#define WIDTH narrow_
#define SCALE 1
#include "interpreter/handlers.inc"
#undef WIDTH
#undef SCALE

#define WIDTH wide_
#define SCALE wide_scale
#include "interpreter/handlers.inc" // NOLINT(readability-duplicate-include)
}
