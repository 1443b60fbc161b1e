// From the syntax tree to bytecode.
#pragma once

#include "bytecode/bytecode.h"

struct FunctionNode;

// Loads the function's body if need be. The result lives in its program's arena.
//
// Before a script or an eval runs, its global and added variables must have been declared. A
// module runs in its own context, with its imports linked and its functions already in place.
const BytecodeFunction *bytegen_function(struct FunctionNode *function);

// The variables of a scope that has a context, in its program's arena.
struct Scope;
const ScopeDescription *bytegen_describe_scope(const struct Scope *scope);
