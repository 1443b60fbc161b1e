// From source text to functions that can run. A function's bytecode is made when first needed.
#pragma once

#include "object/function.h"

// Fills `bytecode`, `constants`, `literals` and `feedback`. Runs no JavaScript and fails only for a
// huge BigInt. In `constants`, a string is an atom, a name also its packed Key, a jump offset an
// int32 and a function its SharedFunction. Scopes and boilerplates have holes there: they stay
// descriptions.
Value language_compile(SharedFunction *shared);

// Runs a classic script in the global scope, and gives its completion value.
MUST_USE Value script_run(Script *script);
// Gives the function of (exports, require, module, __filename, __dirname) whose body is the script.
MUST_USE Value script_compile_commonjs(Script *script);
// Whether the text is valid as an ES module but not as CommonJS: Node's rule for an untyped file.
bool source_needs_module_goal(String *source);

// Adds eval, Function, and the constructors and prototypes of generators and async functions.
// Function.prototype's methods are left to the built-ins.
void language_install(void);
