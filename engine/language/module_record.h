// The inside of a Module, shared by linking, evaluation and namespaces.
//
// A module's variables live in its context, which is made when it is parsed. An import is resolved
// to a context and a slot before the importer's bytecode is generated, so that reading it takes
// two loads.
#pragma once

#include "language/module.h"
#include "language/program.h"
#include "runtime/promise.h"

typedef enum {
  MODULE_UNLINKED,
  MODULE_LINKED,
  MODULE_EVALUATING,
  MODULE_EVALUATING_ASYNC,
  MODULE_EVALUATED,
} ModuleStatus;

struct Module {
  Cell cell;
  Script *script; // NULL for a module made by the host
  Context *context;
  // From a name to its index in the program's `exports`; without a script, to its context slot.
  Object *exports;
  ValueArray *requested;     // a Module for each of the program's `requests`; a hole until loaded
  Context *namespace_holder; // its one slot holds the namespace
  Object *meta;

  // From module_from_maker, until its value has been made; then NULL.
  Function *make;
  String *path;
  Object *promised; // from each name that was imported meanwhile to a context with one slot

  // Evaluation, in the specification's terms:
  Value error; // or the hole
  Module *cycle_root;
  Promise *evaluation;
  ValueList async_parents;
  uint32_t async_order; // 0 unless it is being evaluated asynchronously
  uint32_t pending_dependencies, dfs_index, dfs_ancestor_index;
  uint32_t last_walk; // marks it as visited
  ModuleStatus status;
};

static inline Program *module_program(const Module *module) { return module->script->program; }
static inline Module *module_requested(const Module *module, uint32_t index) {
  return as_pointer(module->requested->items[index]);
}

// Where an export's value is. A name that cannot be resolved has no `context`.
typedef struct {
  Context *context;
  uint32_t slot;
  bool is_ambiguous;
} ModuleBinding;

ModuleBinding module_resolve_export(Module *module, Key name);
// Appends packed keys, possibly with repeats.
void module_exported_names(Module *module, ValueList *names);
ModuleBinding module_namespace_binding(Module *module);

// Lists the exports again, if the namespace exists already.
void module_refill_namespace(Module *module);

// For a module whose value is not made yet: where that export is going to be.
ModuleBinding module_promise_export(Module *module, Key name);
// Does nothing unless the module has a `make`.
MUST_USE Value module_make_value(Module *module);

// Loads and links the module and all that it imports.
MUST_USE Value module_link(Module *module);
Promise *module_evaluate(Module *module);
