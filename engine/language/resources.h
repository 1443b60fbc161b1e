// Stacks of disposable resources, for `using` and for DisposableStack.
#pragma once

#include "object/object.h"

typedef struct ResourceStack ResourceStack; // an object that programs never see

ResourceStack *resource_stack_new(void);
// AddDisposableResource: finds the value's method for disposal.
MUST_USE Value resource_stack_add(ResourceStack *stack, Value value, bool is_async);
// Has `method` called on `receiver`, without arguments.
void resource_stack_add_callback(ResourceStack *stack, Value receiver, Value method, bool is_async);
// Notes an error, which suppresses any earlier one.
void resource_stack_add_error(ResourceStack *stack, Value error);
// Disposes of resources until something must be awaited, and gives that; a rejection goes to
// resource_stack_add_error. Once none are left it throws the noted error, or gives the stack.
MUST_USE Value resource_stack_dispose(ResourceStack *stack);
