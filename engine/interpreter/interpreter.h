// Running bytecode, and gathering the feedback that the optimizer works from.
#pragma once

#include "object/frame.h"
#include "runtime/errors.h"

// The entry of every function that is not optimized.
FunctionEntry interpreter_enter;

// Runs the frame, which is vm.frame, from frame->pc to its end. If `accumulator` is the exception
// sentinel, the bytecode at frame->pc has thrown.
Value interpreter_run(Frame *frame, Value accumulator);

// Notes that the Throw at frame->pc throws this value.
void interpreter_note_throw(const Frame *frame, Value thrown);
// That `throw`, if this is the value that was last noted.
SourceRange interpreter_throw_site(Value thrown);
