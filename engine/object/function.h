// Functions, what their closures share, and the contexts that they close over.
#pragma once

#include "object/object.h"
#include "syntax/context_slots.h"

// The one calling convention, for natives, interpreted and optimized code. `new_target` is
// undefined in a call. `argv` has just `argc` values and belongs to the caller.
typedef Value FunctionEntry(Function *callee, Value this, uint32_t argc, Value *argv,
                            Value new_target);

struct Context {
  Cell cell;
  Context *previous;
  const void *scope; // the bytecode's description of it; NULL in a native closure's context
  Value extension;   // in a module's context, the module; else the hole
  Value slots[];
};

ALWAYS_INLINE Value *context_slot(const Context *context, uint32_t index) {
  return (Value *)context + index;
}

// `slot_count` slots after the first four words, all set to `initial`.
static inline Context *context_new(Context *previous, const void *scope, uint32_t slot_count,
                                   Value initial) {
  Context *context = heap_allocate(sizeof *context + slot_count * sizeof(Value),
                                   (Cell){.kind = CELL_CONTEXT, .traced = TRACE_ALL});
  context->previous = previous;
  context->scope = scope;
  for (uint32_t i = 0; i < slot_count; i++) context->slots[i] = initial;
  return context;
}

typedef struct Script {
  Cell cell;
  String *name, *source;
  Cell *parent;          // for eval code, what keeps its caller's scopes alive
  Value host;            // for resolving import(): whatever the host put here
  void *program;         // engine/language's
  uint32_t *line_starts; // made on demand
  uint32_t line_count;
  int32_t id; // as reported to the recorder
} Script;

Script *script_new(String *name, String *source); // reports it to the recorder

typedef struct {
  uint32_t line, column; // from 1
} SourceLocation;

SourceLocation script_locate(Script *script, uint32_t offset);
String *script_line(Script *script, uint32_t line);

enum {
  FUNCTION_NATIVE = 1 << 0,
  FUNCTION_STRICT = 1 << 1,
  FUNCTION_CONSTRUCTOR = 1 << 2, // `new` works on it
  FUNCTION_DERIVED = 1 << 3,     // gets the hole as its receiver, and checks its own result
  FUNCTION_CLASS = 1 << 4,       // `prototype` is not made for it
  FUNCTION_GENERATOR = 1 << 5,
  FUNCTION_ASYNC = 1 << 6,
  FUNCTION_CONVERTS_RECEIVER = 1 << 7, // sloppy, and uses `this`
  FUNCTION_TOP_LEVEL = 1 << 8,         // a script, module or eval
  FUNCTION_NEVER_OPTIMIZE = 1 << 9,
  FUNCTION_HIDDEN = 1 << 10, // left out of stack traces
  FUNCTION_BOUND = 1 << 11,  // a native made by `bind`; its target is context->slots[0]
  FUNCTION_STEPS = 1 << 12,  // a native `next` that honours WANTS_BARE_STEP
};

struct SharedFunction {
  Cell cell;
  // vm.hooks.interpret until the jit replaces it; a native's own C function.
  FunctionEntry *entry;
  struct FeedbackVector *feedback; // NULL until compiled, as are the next two
  ValueArray *constants;
  ValueArray *literals;                    // engine/language's boilerplates
  const struct BytecodeFunction *bytecode; // NULL until compiled
  void *syntax;                            // engine/language's, for compiling
  Script *script;                          // NULL for a native
  String *name;                            // the `name` property
  String *inferred_name;                   // for traces, such as "Point.add"; may be NULL
  const char *owner;                       // a built-in's, such as "Array.prototype"; else NULL
  const char *not_optimized;               // with FUNCTION_NEVER_OPTIMIZE, why; may be NULL
  Cell *optimized;                         // the jit's
  Watch *single_closure;                   // see shared_single_closure_watch
  uint32_t flags;
  uint32_t length;     // the `length` property
  uint32_t start, end; // of its text in the script
  // Interpreted bytecode, in bytes, left to run before the tier-up hooks are asked.
  int32_t budget;
  int32_t id;                   // as reported to the recorder; -1 until shared_record is called
  uint16_t expected_properties; // how many `this.x = ...` its text has
  uint8_t closure_count;        // 0, 1, or 2 for more
  uint8_t variant;              // tells apart natives that share one C function
};

struct Function {
  Object object;
  SharedFunction *shared;
  Context *context;
  Shape *instance_shape; // see function_instance_shape; may be stale
};

extern const ObjectClass function_class;

// The entry is vm.hooks.interpret. The caller fills in the rest.
SharedFunction *shared_new(String *name, uint32_t length, uint32_t flags);
// The name to show in traces; may be empty.
String *shared_display_name(const SharedFunction *shared);
// Reports the function and its counts to the recorder, if there is one, and returns its id.
int32_t shared_record(SharedFunction *shared);
// Valid while only one closure exists; NULL if there are more.
Watch *shared_single_closure_watch(SharedFunction *shared);

// The shape that its closures start with; their flags byte is OBJECT_IS_CONSTRUCTOR or 0.
Shape *shared_closure_shape(const SharedFunction *shared);
// `length`, `name` and `prototype` are made when something first looks for them.
Function *function_new(SharedFunction *shared, Context *context);
void function_materialize(Function *function);
bool is_lazy_function_key(Key key);
// Has `slot_count` slots in context->slots, set to undefined, for what it closes over.
Function *native_new(FunctionEntry *entry, String *name, uint32_t length, uint32_t flags,
                     uint32_t slot_count);

// The shape of a fresh receiver when this constructor is new.target; NULL if its `prototype` is not
// an own data property that holds an object. object_constant tells whether that can be relied on.
Shape *function_instance_shape(Function *constructor);
// A constructor's first instances get inline slots to spare. This ends that, so that the shape's
// size is final.
void shape_finish_sizing(Shape *instance_shape);

static inline bool is_constructor(Value value) {
  return is_callable(value) && as_cell(value)->flags & OBJECT_IS_CONSTRUCTOR;
}
// is_builtin(function, "Math", "floor"); a getter's name is "get size".
bool is_builtin(const Function *function, const char *owner, const char *name);
