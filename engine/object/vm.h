// The engine's global state. A process has one engine, with one realm, used from one thread.
#pragma once

#include "object/function.h"
#include "turboscope/engine.h"

// field, name
#define WELL_KNOWN_SYMBOLS(X)                                                                      \
  X(async_dispose, asyncDispose)                                                                   \
  X(async_iterator, asyncIterator)                                                                 \
  X(dispose, dispose)                                                                              \
  X(has_instance, hasInstance)                                                                     \
  X(is_concat_spreadable, isConcatSpreadable)                                                      \
  X(iterator, iterator)                                                                            \
  X(match, match)                                                                                  \
  X(match_all, matchAll)                                                                           \
  X(replace, replace)                                                                              \
  X(search, search)                                                                                \
  X(species, species)                                                                              \
  X(split, split)                                                                                  \
  X(to_primitive, toPrimitive) X(to_string_tag, toStringTag) X(unscopables, unscopables)

#define SYMBOL(field) (vm.symbols.field) // a Key
#define INTRINSIC_VALUE(name) value_of(vm.intrinsics.name)

typedef struct Frame Frame;

// A JavaScript call that is under way, in the interpreter or in optimized code.
typedef struct {
  SharedFunction *shared;
  uint32_t bytecode_offset;
} Activation;

// Returns false to end the walk.
typedef bool ActivationVisitor(const Activation *activation, void *data);

// Code that takes over an interpreter frame at a loop header, and returns the function's result.
typedef Value OsrEntry(Frame *frame);

// The seams through which lower modules reach higher ones. The host sets them.
typedef struct {
  FunctionEntry *interpret;

  // The jit's, all NULL without it. The first two are asked when shared->budget has run out, and
  // must give it a new one.
  // At a function's entry, before the invocation is counted. If it sets shared->entry, this call
  // goes there.
  void (*function_is_hot)(Function *function);
  // At the JumpLoop at frame->pc, whose header is at `header_offset`. NULL goes on interpreting.
  OsrEntry *(*loop_is_hot)(Frame *frame, uint32_t header_offset);
  // Called for every return address on the C stack; `frame_pointer` is that of the code it points
  // into. If that is optimized code, visits its inlined calls, innermost first.
  bool (*visit_optimized_frame)(const void *return_address, void *frame_pointer,
                                ActivationVisitor *visit, void *data);
  // Runs a function of the natives syntax; `name` is without the %. Set even with --no-opt.
  Value (*call_native)(const char *name, Value *argv, uint32_t argc);
} EngineHooks;

typedef struct {
  // Everything up to `end_of_roots` is a root.
  Value exception; // what is being thrown; the hole otherwise
  Object *global;
  Object *global_lexicals; // scripts' let, const and class, as a second global object
  Watch *no_detached_buffers;
  Shape *string_shape, *symbol_shape, *bigint_shape;
  Shape *empty_object_shape, *array_shape, *function_shape;
  Shape *iterator_result_shape; // {value, done}, both inline
  String *empty_string;
  String *unit_strings[256]; // atoms

  struct {
#define PROTOTYPE(name, parent) Object *name;
#define INTRINSIC(name) Object *name;
#include "object/intrinsics.def"
#undef PROTOTYPE
#undef INTRINSIC
  } intrinsics;

  struct {
#define X(field, name) Key field;
    WELL_KNOWN_SYMBOLS(X)
#undef X
  } symbols;

  char end_of_roots;

  const char *stack_limit; // a function whose frame would lie below this throws a RangeError
  const char *stack_base;
  Frame *frame;           // the innermost interpreter frame
  int32_t initial_budget; // of each new SharedFunction
  EngineHooks hooks;
  EngineOptions options;
} Vm;

extern Vm vm;
