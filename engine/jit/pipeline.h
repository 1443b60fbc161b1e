// From bytecode to machine code.
#pragma once

#include "x64/generator.h"

#include "ir/compilation.h"

// Fills in `code`, or sets compilation->bailout.
void run_pipeline(Compilation *compilation, CodeOptions options, MachineCode *code);
