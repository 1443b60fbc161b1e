// From the syntax tree to bytecode.
#pragma once

#include "bytecode/bytecode.h"

struct FunctionNode;

// Loads the function's body if need be. The result lives in its program's arena.
//
// Before a script or an eval runs, its global and added variables must have been declared. A
// module runs in its own context, with its imports linked and its functions already in place.
const BytecodeFunction *bytegen_function(struct FunctionNode *function);

// Linking sets this seam, so that `name.member` after `import * as name` can read the binding
// itself. It gives the context and the slot of an export, or NULL.
extern void *(*bytegen_find_export)(void *module, Chars name, uint32_t *slot);

// The variables of a scope that has a context, in its program's arena.
struct Scope;
const ScopeDescription *bytegen_describe_scope(const struct Scope *scope);
