// Calling and constructing.
#pragma once

#include "runtime/errors.h"

// Longer argument lists throw a RangeError.
enum { MAX_ARGUMENTS = 1 << 20 };

// These check that the callee can be called or constructed, and that the stack has room.
MUST_USE Value call(Value callee, Value this, uint32_t argc, Value *argv);
MUST_USE Value construct(Value callee, uint32_t argc, Value *argv, Value new_target);
MUST_USE Value call_with_array_like(Value callee, Value this, Value arguments);

// As `call`, for a Call bytecode: its error names the callee as the source does.
MUST_USE Value call_from_code(Value callee, Value this, uint32_t argc, Value *argv);
// The last of `argv` is an array that stands for its elements.
MUST_USE Value call_with_spread(Value callee, Value this, uint32_t argc, Value *argv);
MUST_USE Value construct_with_spread(Value callee, uint32_t argc, Value *argv, Value new_target);

// Expands to `argc, argv`: call(callback, this, ARGUMENTS(element, index)).
#define ARGUMENTS(...) COUNT_OF(((Value[]){__VA_ARGS__})), ((Value[]){__VA_ARGS__})

// Invoke: calls the method `key` of `this`.
MUST_USE Value invoke(Value this, Key key, uint32_t argc, Value *argv);

// The receiver that a base constructor gets.
MUST_USE Value construct_receiver(Value new_target);
// GetPrototypeFromConstructor. An undefined `new_target` gives the fallback.
MUST_USE Value prototype_from_constructor(Value new_target, Object *fallback);
// OrdinaryCreateFromConstructor.
MUST_USE Value object_from_constructor(Value new_target, const ObjectClass *class,
                                       Object *fallback);
MUST_USE Value species_constructor(Object *object, Object *fallback);
// Throws "... is not a function" unless it is.
MUST_USE Value require_callable(Value value);
