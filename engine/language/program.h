// What the parts of engine/language share about parsed programs and their constants.
#pragma once

#include "bytecode/bytecode.h"
#include "object/function.h"
#include "syntax/parser.h"

// Parses the script's text, and keeps the Program in `script->program` for as long as it lives.
MUST_USE Value script_parse(Script *script, const ParseOptions *options);
// The function is compiled when it is first called.
SharedFunction *script_new_shared(Script *script, FunctionNode *function);
Function *script_new_closure(Script *script, FunctionNode *function, Context *context);
// For the kinds of constant that are primitives.
Value primitive_from_constant(const Constant *constant);

static inline Key key_from_name(const Name *name) { return key_from_chars(name->chars); }

// GlobalDeclarationInstantiation, for a script or for an eval whose vars are global. Functions get
// their values when the code starts.
MUST_USE Value declare_globals(const Scope *scope);
