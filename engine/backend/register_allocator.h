// Register allocation. After lifetimes_analyze and lifetimes_build_bundles, run these in order.
#pragma once

#include "backend/live_range.h"

// Splits live ranges into pieces, and gives each piece a register or its bundle's spill slot.
void allocate_registers(Lifetimes *lifetimes, const RegisterFile *registers);
// Writes each operand's location, and adds the moves that connect pieces and implement phis.
void commit_allocation(Lifetimes *lifetimes);
