// Machine code as a cell of the heap: it lives while its function or a frame on the stack uses it.
#pragma once

#include "backend/machine_code.h"
#include "ir/compilation.h"
#include "object/vm.h"

typedef struct OptimizedCode {
  Cell cell;
  SharedFunction *shared;
  struct OptimizedCode *next; // of the same function
  ValueArray *retained;       // the cells that the code mentions
  Watch *watch;               // falls with any dependency
  MachineCode machine;
  int32_t compilation_id, osr_offset;
  int32_t stress_interval;
  bool survives_soft_exits;
} OptimizedCode;

// Takes over `machine`. `on_invalid` gets a watch whose owner is the code.
OptimizedCode *optimized_code_new(const Compilation *compilation, const MachineCode *machine,
                                  void (*on_invalid)(Watch *watch, const char *cause));
void machine_code_free(MachineCode *machine);

// The code that contains the address, or NULL.
OptimizedCode *optimized_code_at(const void *address);

// By the offset that a call returns to: of the deoptimizer for the first two, else of the callee.
DeoptExit *optimized_code_exit(const OptimizedCode *code, uint32_t offset);
const CallPoint *optimized_code_patched_call(const OptimizedCode *code, uint32_t offset);
const CallPoint *optimized_code_call(const OptimizedCode *code, uint32_t offset);

// For EngineHooks.
bool visit_optimized_frame(const void *return_address, void *frame_pointer,
                           ActivationVisitor *visit, void *data);
