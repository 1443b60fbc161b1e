#include "object/frame.h"

#include "bytecode/bytecode.h"

// What `push rbp; mov rbp, rsp` leaves behind.
typedef struct NativeFrame {
  struct NativeFrame *caller;
  const void *return_address;
} NativeFrame;

static bool visit_interpreted(const Frame *frame, ActivationVisitor *visit, void *data) {
  if (!frame->function) return true;
  uint32_t offset = (uint32_t)(frame->pc - frame->function->shared->bytecode->bytes);
  return visit(&(Activation){frame->function->shared, offset}, data);
}

// Interpreter frames and optimized frames share the C stack, so their addresses give their order.
void stack_walk(ActivationVisitor *visit, void *data) {
  const Frame *frame = vm.frame;
  for (const NativeFrame *native = __builtin_frame_address(0);
       native->caller > native && (const char *)native->caller < vm.stack_base;
       native = native->caller) {
    for (; frame && (const void *)frame < (const void *)native; frame = frame->caller)
      if (!visit_interpreted(frame, visit, data)) return;
    if (vm.hooks.visit_optimized_frame &&
        !vm.hooks.visit_optimized_frame(native->return_address, native->caller, visit, data))
      return;
  }
  for (; frame && visit_interpreted(frame, visit, data);) frame = frame->caller;
}
