// The parameters of the operators in simplified.def and machine.def: fields, shapes, allocations.
#pragma once

#include "ir/graph.h"
#include "object/typed_array.h"

typedef enum {
  FIELD_TAGGED,  // a Value, or a pointer to a cell
  FIELD_ADDRESS, // any other pointer
  FIELD_UINT32,
  FIELD_UINT8,
  FIELD_SHAPE, // only of a VirtualObject: the value is a Shape, whose id goes in the header
} FieldStorage;

// Two accesses can touch the same memory only if they agree in `offset` and `family`.
typedef struct {
  const char *name; // for people
  uint32_t offset;
  uint8_t storage; // a FieldStorage
  bool immutable;  // never changes once the cell is initialized
  bool no_barrier;
  uint64_t family; // a FieldFamily, or the bits of a property's key
  Type type;       // of what it holds
} FieldAccess;

typedef enum {
  FAMILY_ENGINE,  // the fields of the engine's own structs
  FAMILY_CONTEXT, // captured variables
  FAMILY_BINDING,
} FieldFamily;

// For a static FieldAccess: ENGINE_FIELD(Function, context, FIELD_TAGGED, .type = ...).
#define ENGINE_FIELD(Struct, member, field_storage, ...)                                           \
  { .name = #member, .offset = offsetof(Struct, member), .storage = field_storage, __VA_ARGS__ }
#define INTERNAL_TYPE                                                                              \
  { .kinds = TYPE_INTERNAL }

extern const FieldAccess field_slots, field_elements; // of an Object
extern const FieldAccess field_array_length;
extern const FieldAccess field_capacity; // of a ValueArray
// Only for code that depends on no buffer having been detached.
extern const FieldAccess field_typed_array_data, field_typed_array_length;
extern const FieldAccess field_binding_value;
extern const FieldAccess field_context; // of a Function

// `offset` is within the object for an inline slot, and within its `slots` otherwise.
const FieldAccess *field_of_property(Graph *graph, uint64_t key_bits, const char *name,
                                     uint32_t offset);
// The slot at byte 8 * index. Give `immutable` only if it cannot be seen before it is initialized.
const FieldAccess *field_of_context(Graph *graph, uint32_t index, bool immutable);

Representation field_representation(const FieldAccess *field);
static inline const FieldAccess *node_field(const Node *node) { return node->param.pointer; }

typedef struct {
  uint32_t count;
  bool no_barrier; // of a StoreShape
  Shape *shapes[];
} ShapeSet;

// The compilation keeps the shapes alive.
const ShapeSet *shape_set_new(Graph *graph, uint32_t count, Shape *const *shapes);
bool shape_set_has(const ShapeSet *set, const Shape *shape);
static inline const ShapeSet *node_shapes(const Node *node) { return node->param.pointer; }

typedef struct {
  const char *what; // for people: "object {x, y}", "array", "closure", "context"
  uint32_t size;    // at most HEAP_LARGEST_EXACT_SIZE
  Cell header;
} Allocation;

// The compilation keeps the header's shape alive.
const Allocation *allocation_new(Graph *graph, const char *what, uint32_t size, Cell header);
static inline const Allocation *node_allocation(const Node *node) { return node->param.pointer; }

// What an ObjectState builds: a zeroed cell with this header, and input i stored as fields[i] says.
// All ObjectStates with one id in a chain of frame states stand for one object, and agree.
// None contains itself.
typedef struct {
  uint32_t id;
  Allocation allocation;
  // If set, the cell only gathers the inputs, and this makes the real object from them.
  Value (*convert)(Value *inputs, uint32_t count);
  const FieldAccess *fields[];
} VirtualObject;

// An ObjectState that stands for `original` in frame states, and is what `convert` makes of the
// inputs, should it ever be needed.
Node *graph_deferred_value(Graph *graph, const Node *original, const char *what,
                           Value (*convert)(Value *inputs, uint32_t count), uint32_t count,
                           Node *const *inputs);

static inline const VirtualObject *node_virtual_object(const Node *node) {
  return node->param.pointer;
}

typedef enum { WITH_BARRIER, NO_BARRIER } Barrier;
// For StoreField, StoreShape and StoreElement. Even then, only a value that is a cell needs it.
bool node_needs_barrier(const Node *store);

typedef enum { CHECK_MINUS_ZERO, IGNORE_MINUS_ZERO } MinusZeroMode;
typedef enum { NUMBERS_ONLY, NUMBERS_AND_ODDBALLS } NumberInputs;

typedef enum {
#define MATH_UNARY(name, Name, function) MATH_##Name,
#include "number/math.def"
} MathFunction;

typedef struct {
  CellKind first, last;
} CellKindRange;

// For ObjectIsString to ObjectIsArray, CheckString, CheckSymbol and CheckReceiver.
CellKindRange opcode_cell_kinds(Opcode opcode);

// MaybeGrowElements's slow path. NULL if the index is too far past the capacity to stay dense.
ValueArray *elements_grow_for(Object *object, uint32_t index);
