// Declaring built-ins as tables:
//
//   BUILTIN(map_get) { Map *map = THIS(Map, &map_class); return lookup(map, ARG(0)); }
//   static const Member map_methods[] = {METHOD("get", map_get, 1), TAG("Map"), {0}};
#pragma once

#include "object/array.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/operators.h"
#include "runtime/property.h"

#define BUILTIN_PARAMETERS                                                                         \
  UNUSED Function *callee, UNUSED Value this, UNUSED uint32_t argc, UNUSED Value *argv,            \
      UNUSED Value new_target
#define BUILTIN(name) static Value name(BUILTIN_PARAMETERS)
#define ARG(index) ((uint32_t)(index) < argc ? argv[index] : VALUE_UNDEFINED)
#define VARIANT (callee->shared->variant)
#define CAPTURED(index) (callee->context->slots[index]) // of a closure from native_new

// The receiver as a `Type *`, or a TypeError that names the method.
#define THIS(Type, class)                                                                          \
  ((Type *)as_pointer(TRY(is_instance(this, class) ? this : throw_wrong_receiver(callee, this))))
MUST_USE Value throw_wrong_receiver(const Function *method, Value this);
// Throws unless the built-in was called with `new`.
MUST_USE Value require_new(const Function *constructor, Value new_target);

typedef enum {
  MEMBER_METHOD,
  MEMBER_NEXT,
  MEMBER_ACCESSOR,
  MEMBER_CONSTANT,
  MEMBER_TAG,
  MEMBER_ALIAS
} MemberKind;

// A name such as "@@iterator" stands for that well-known symbol. A table ends with {0}.
typedef struct {
  const char *name;
  uint8_t kind, length, variant;
  FunctionEntry *entry;
  union {
    FunctionEntry *setter;
    double number;
    const char *text;
  };
} Member;

#define METHOD(key, function, arity) METHOD_VARIANT(key, function, arity, 0)
#define METHOD_VARIANT(key, function, arity, number)                                               \
  { .name = key, .kind = MEMBER_METHOD, .length = arity, .variant = number, .entry = function }
// An iterator's `next`, which must answer through step_result.
#define ITERATOR_NEXT(function, number)                                                            \
  { .name = "next", .kind = MEMBER_NEXT, .variant = number, .entry = function }
#define GETTER(key, get) ACCESSOR_VARIANT(key, get, NULL, 0)
#define ACCESSOR(key, get, set) ACCESSOR_VARIANT(key, get, set, 0)
#define ACCESSOR_VARIANT(key, get, set, number)                                                    \
  { .name = key, .kind = MEMBER_ACCESSOR, .variant = number, .entry = get, .setter = set }
#define CONSTANT(key, value)                                                                       \
  { .name = key, .kind = MEMBER_CONSTANT, .number = value }
#define TAG(tag)                                                                                   \
  { .name = "@@toStringTag", .kind = MEMBER_TAG, .text = tag }
// The same function as an earlier member.
#define ALIAS(key, original)                                                                       \
  { .name = key, .kind = MEMBER_ALIAS, .text = original }
#define SPECIES GETTER("@@species", builtin_return_this)

Value builtin_return_this(BUILTIN_PARAMETERS);

// `owner`, a literal such as "Map.prototype", names the functions in errors and for the optimizer.
void builtin_add_members(Object *object, const char *owner, const Member *members);

typedef struct {
  const char *name;
  FunctionEntry *entry;
  uint8_t length, variant;
  const Member *statics, *methods; // either may be NULL
  bool is_hidden;                  // not a global
} ConstructorSpec;

// Makes the constructor, links it with `prototype` (if not NULL), adds the members, with the owners
// "Name" and "Name.prototype", and defines the global.
Function *builtin_add_constructor(const ConstructorSpec *spec, Object *prototype);
// A global plain object, such as Math.
Object *builtin_add_namespace(const char *name, const Member *members);
void builtin_add_global(const char *name, Value value);
// An empty object, kept for good in *root, which is a static variable.
Object *builtin_new_prototype(Object **root, Object *parent);
