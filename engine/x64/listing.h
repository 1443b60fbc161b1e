// Reports instructions, live ranges and machine code to the recorder.
#pragma once

#include "x64/generator.h"

// `lifetimes` is NULL before registers are allocated.
void record_sequence(const Sequence *sequence, const Lifetimes *lifetimes);
void record_code(CodeGenerator *gen);
