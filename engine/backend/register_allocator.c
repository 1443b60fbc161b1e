// The steps of register allocation.
#include "backend/register_allocator.h"

Lifetimes *allocate_registers(Sequence *sequence, const RegisterFile *registers) {
  Lifetimes *lifetimes = lifetimes_analyze(sequence);
  lifetimes_build_bundles(lifetimes);
  linear_scan(lifetimes, registers);
  commit_allocation(lifetimes);
  return lifetimes;
}
