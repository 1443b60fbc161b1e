// `arguments` objects and rest parameters. None of these can fail.
#pragma once

#include "object/function.h"

// An ordinary object with dense elements, whose `length` is an ordinary property in slot 0.
extern const ObjectClass arguments_class;
// One whose first elements alias parameters. Both classes are named "Arguments".
extern const ObjectClass mapped_arguments_class;

// CreateMappedArguments; `context` is the current one. Unless the function's bytecode has
// `parameter_slots`, nothing is aliased and the result is of arguments_class.
Value arguments_create_mapped(Function *callee, Context *context, uint32_t argc, const Value *argv);
Value arguments_create_unmapped(uint32_t argc, const Value *argv);
Value arguments_create_rest(uint32_t parameter_count, uint32_t argc, const Value *argv);

// The shape of a fresh object of arguments_class. Its out-of-line slots hold `length`, `callee`
// (in a strict one, an Accessor) and Symbol.iterator.
Shape *arguments_shape(bool strict);
