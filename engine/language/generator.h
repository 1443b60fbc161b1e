// The suspended activation of a generator, an async function or an async generator.
#pragma once

#include "bytecode/bytecode.h"
#include "object/function.h"
#include "object/value_array.h"

typedef enum {
  GENERATOR_UNSTARTED,
  GENERATOR_YIELDED,
  GENERATOR_RUNNING, // also while it awaits
  GENERATOR_FINISHED,
} GeneratorStatus;

typedef struct Generator {
  Object object;
  // What the bytecodes use:
  Context *context;
  ValueArray *registers; // has room for all of the function's registers
  Value sent;
  Value resume_point; // an int32; -1 unless SuspendGenerator was the last to run
  Value resume_mode;  // an int32 ResumeMode

  Function *function;
  Object *promise;                                       // an async function's
  struct GeneratorRequest *first_request, *last_request; // an async generator's
  uint8_t status;                                        // a GeneratorStatus
  bool is_awaiting;                                      // suspended by an await, not by a yield
  bool is_delegating; // what it yields is already an iterator result
} Generator;

// What `next` returns once the generator has yielded or returned this value.
Value generator_step_result(const Generator *generator, Value value);

// SuspendGenerator.
static inline void generator_save(Generator *generator, Context *context, const Value *registers,
                                  uint32_t count, int32_t resume_point) {
  memcpy(generator->registers->items, registers, count * sizeof(Value));
  heap_write_barrier(generator->registers);
  generator->resume_point = value_from_int32(resume_point);
  HEAP_STORE(generator, context, context);
}

// ResumeGenerator. The caller takes `context` and `sent` from the generator.
static inline void generator_restore(Generator *generator, Value *registers, uint32_t count) {
  memcpy(registers, generator->registers->items, count * sizeof(Value));
  generator->resume_point = value_from_int32(-1);
}

// Runs it until it yields, awaits or ends, and sets its status. Gives what it yielded or returned.
MUST_USE Value generator_resume(Generator *generator, ResumeMode mode, Value sent);
void generator_finish(Generator *generator);

extern const ObjectClass async_generator_class;
// The PromiseCallback for an async generator's `await`.
Value async_generator_continue(Value generator, Value result, bool is_rejected);
