// ES modules: loading through the host, linking and evaluation.
#pragma once

#include "object/function.h"
#include "object/value_array.h"

typedef struct Module Module; // a cell, passed as a Value where an exception may come instead

typedef struct {
  // Gives the Module that `specifier` names in `referrer`, the same one each time it is asked.
  // `type` is the import attribute of that name, or NULL.
  Value (*load)(Script *referrer, String *specifier, String *type);
  // Fills a new import.meta. May be NULL.
  void (*initialize_meta)(Script *script, Object *meta);
} ModuleHooks;

extern ModuleHooks module_hooks; // the host sets them

// Parses the script as a module, and loads nothing yet.
MUST_USE Value module_from_script(Script *script);
// A module whose exports are made by the host, such as JSON, CommonJS or a built-in one. It
// exports `value` as its default and, with `export_properties`, each enumerable own property too.
MUST_USE Value module_from_value(Value value, bool export_properties);
// The same, with properties, for the value that calling `make` gives when it is the module's turn
// to be evaluated. `path` is for messages.
Module *module_from_maker(Value make, String *path);

// Loads and links all that the module imports, then evaluates it. A failure to load or link is
// thrown; otherwise this gives the promise of the evaluation.
MUST_USE Value module_run(Module *module);
// The module must be linked.
Object *module_namespace(Module *module);
