// Register allocation.
#pragma once

#include "backend/live_range.h"

// Gives every operand a location, and adds the moves that this takes.
Lifetimes *allocate_registers(Sequence *sequence, const RegisterFile *registers);

// Its last two steps. The first splits live ranges into pieces, and gives each piece a register or
// its bundle's spill slot. The second writes that into the instructions.
void linear_scan(Lifetimes *lifetimes, const RegisterFile *registers);
void commit_allocation(Lifetimes *lifetimes);
