// Bytecode as text: for people, and in the format of V8's .golden files.
#pragma once

#include "bytecode/bytecode.h"

// One instruction without its offset, such as `LdaNamedProperty r0, [1] "name", #2`.
void bytecode_print_instruction(Text *out, const BytecodeFunction *function,
                                const Instruction *instruction);
// `r0`, `a0`, `<this>`, `<context>`, `<closure>` or `<new.target>`.
void bytecode_print_register(Text *out, Register r);
// As ASCII, with escapes, and without quotes around it.
void bytecode_print_escaped(Text *out, Chars chars);
// A short description, such as `"name"`, `1.5` or `<function>`.
void bytecode_print_constant(Text *out, const Constant *constant);
// The whole function: sizes, instructions with offsets and positions, constants and handlers.
void bytecode_print_listing(Text *out, const BytecodeFunction *function);
// A golden entry, from "frame size" to the end of "handlers".
void bytecode_print_golden(Text *out, const BytecodeFunction *function);
