// Scopes and variables, as the parser leaves them: every name resolved, every variable placed.
//
// `this`, `new.target`, `arguments`, the running constructor, a method's home object and private
// names are variables like any other, so arrows and direct eval reach them by the usual rules.
#pragma once

#include "syntax/context_slots.h"
#include "syntax/name.h"

typedef enum {
  VARIABLE_VAR,       // also a function declared at the top of a function or script
  VARIABLE_PARAMETER, // of a simple list; the names in any other list are VARIABLE_LET
  VARIABLE_LET,       // also classes, catch parameters and functions declared in blocks
  VARIABLE_HIDDEN,    // made by the parser; has a name that no program can write
  VARIABLE_THIS,
  // Assignment to the rest throws a TypeError; to VARIABLE_CALLEE, in strict code only.
  VARIABLE_CONST, // also a class's name inside it, and `import * as name`
  VARIABLE_USING,
  VARIABLE_AWAIT_USING,
  VARIABLE_IMPORT,
  VARIABLE_CALLEE, // a function expression's own name
  VARIABLE_PRIVATE_FIELD,
  VARIABLE_PRIVATE_METHOD,
  VARIABLE_PRIVATE_GETTER,
  VARIABLE_PRIVATE_SETTER,
  VARIABLE_PRIVATE_ACCESSORS, // a getter and a setter
} VariableKind;

typedef enum {
  LOCATION_NONE,      // never used
  LOCATION_PARAMETER, // argument `index`
  LOCATION_RECEIVER,  // the frame's `this`
  LOCATION_REGISTER,  // register `index`
  LOCATION_CONTEXT,   // slot `index` of the context of `scope`
  LOCATION_IMPORT,    // slot `index` of the module's context leads to another module's binding
  LOCATION_GLOBAL,    // by name: undeclared, or declared at the top of a script
  LOCATION_LOOKUP,    // by name: a var that a sloppy eval adds to its caller's function
} VariableLocation;

typedef struct Variable {
  Name *name;
  struct Scope *scope;   // NULL for an undeclared global
  struct Variable *next; // in its scope, in order of declaration
  // The variable of the same name that this one hides. For `copies_parameter`, the parameter.
  struct Variable *shadowed;
  void *imported_module; // of `import * as name`; linking notes it
  uint32_t index;
  uint32_t import_slot;    // LOCATION_IMPORT: linking notes the binding's slot in its own context
  uint32_t ready_position; // where its dead zone ends in the source; 0 if it has none
  uint8_t kind;            // VariableKind
  uint8_t location;        // VariableLocation
  // False if nothing but its one initialization ever writes it. A var holds undefined until then.
  bool is_assigned : 1;
  bool is_initialized : 1; // a var that has the write which counts as such
  // Must hold the hole from its scope's entry on. A VARIABLE_VAR must hold undefined, unless it
  // `is_function`.
  bool starts_as_hole : 1;
  bool is_function : 1;      // set on entry from one of its scope's `functions`
  bool is_annex_b : 1;       // a var that exists only because a block declares this function
  bool copies_parameter : 1; // a var of a SCOPE_BODY that starts with the value of `shadowed`
  bool is_static : 1;        // of a private name
  bool is_catch_parameter : 1;
  bool is_redeclarable : 1; // a plain function in a sloppy block
  bool is_used : 1;
  bool is_captured : 1;
} Variable;

typedef enum {
  SCOPE_SCRIPT,
  SCOPE_MODULE, // always has a context, which holds all of its variables
  SCOPE_EVAL,
  SCOPE_FUNCTION,
  SCOPE_BODY, // the variables of a function whose parameters are not simple
  SCOPE_BLOCK,
  SCOPE_SWITCH,
  SCOPE_CATCH,
  SCOPE_WITH,
  SCOPE_CLASS,
  SCOPE_HOME, // between a method and its surroundings; one variable, the home object
} ScopeKind;

typedef struct {
  struct Node **items;
  uint32_t count;
} NodeList;

typedef struct Scope {
  struct Scope *outer; // passes through functions, and from an eval to its caller
  struct FunctionNode *function;
  Variable *variables;
  // NODE_FUNCTION_DECLARATIONs to instantiate on entry, in source order.
  NodeList functions;
  // In a SCOPE_WITH, holds its object. In a scope that a sloppy eval may add vars to, is free to
  // hold an object for them. Always in the context. NULL in every other scope.
  Variable *object;
  // In a SCOPE_CLASS with instance fields or private methods, holds the closure that adds them.
  Variable *instance_initializer;
  uint32_t context_slot_count; // from CONTEXT_FIRST_SLOT on
  uint8_t kind;                // ScopeKind
  bool has_context;
  bool has_using, has_await_using;
  bool is_seen_by_eval; // a direct eval stands in it or in a scope within

  // The rest is the parser's own.
  struct Scope *inner, *sibling; // the scopes of the same function within, last first
  Variable *last_variable;
  Variable **table; // a hash table, once a large scope has been searched
  uint32_t table_mask, variable_count;
  uint32_t first_reference, first_function, first_hoisted;
  uint32_t start; // a class's is that of its body
} Scope;

#define SCOPE_EACH_VARIABLE(variable, scope)                                                       \
  for (Variable *variable = (scope)->variables; variable; variable = variable->next)

static inline bool variable_is_constant(const Variable *variable) {
  return variable->kind >= VARIABLE_CONST;
}

// Searches this scope alone. The name may be of another program.
Variable *scope_find(Scope *scope, const Name *name);
// How many contexts lie between the one that is current in `from` and that of `to`.
uint32_t scope_context_depth(const Scope *from, const Scope *to);
// Where a sloppy eval called in `scope` puts its vars: a scope with an `object`, or NULL for the
// global object.
Scope *scope_for_eval_vars(Scope *scope);
// For code in a constructor, also in its arrows and evals: the class's `instance_initializer`.
Variable *scope_instance_initializer(const Scope *scope);
