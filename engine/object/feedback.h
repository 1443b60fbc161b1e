// What the interpreter has seen a function do. A bytecode's slot operand indexes the vector's
// words.
#pragma once

#include "bytecode/bytecode.h"
#include "object/function.h"

typedef struct FeedbackVector {
  Cell cell;
  uint64_t words[]; // [0] the SharedFunction, [1] entries to unoptimized code, then the slots
} FeedbackVector;

// `word_count` includes the first two.
FeedbackVector *feedback_new(SharedFunction *shared, uint32_t word_count);

// The SharedFunctions that got a vector while a recorder listened.
const ValueList *feedback_recorded_functions(void);

#define FEEDBACK_SLOT(Type, vector, slot) ((Type *)&(vector)->words[slot])

// ---- Arithmetic, comparisons and for-in: one word, 0 if the bytecode never ran ----

enum {
  SEEN_INT32 = 1,
  SEEN_DOUBLE = 2,
  SEEN_BOOLEAN = 4,
  SEEN_NULLISH = 8,
  SEEN_STRING = 16,
  SEEN_SYMBOL = 32,
  SEEN_BIGINT = 64,
  SEEN_OBJECT = 128,
};

// A unary operator sets both operands alike. `wide_result`: a result was no int32.
#define OPERAND_FEEDBACK(left, right, wide_result) ((left) | (right) << 8 | (wide_result) << 16)
static inline uint8_t feedback_left(uint64_t word) { return (uint8_t)word; }
static inline uint8_t feedback_right(uint64_t word) { return (uint8_t)(word >> 8); }
static inline bool feedback_wide_result(uint64_t word) { return word >> 16 & 1; }
uint8_t feedback_classify(Value value);

// ForInNext: whether the object still had the shape whose keys are being listed.
enum { FOR_IN_SAME_SHAPE = 1, FOR_IN_FILTERED = 2 };

// TestIterableArray: its answers.
enum { ITERATED_ARRAY = 1, ITERATED_OTHER = 2 };

// ---- Calls and constructs: two words ----

enum { MAX_POLYMORPHISM = 4 };

typedef struct {
  Function *function;
  uint32_t count;
  uint32_t many_closures; // other closures of function->shared came too
} CallTarget;

typedef struct {
  Cell cell;
  CallTarget targets[MAX_POLYMORPHISM];
  uint32_t count;
  uint32_t megamorphic; // more came than fit, or something that is no Function
} CallTargets;

typedef struct {
  Cell *target;   // NULL, the one Function, or CallTargets
  uint32_t count; // rises before each call
} CallSlot;

void call_slot_record_slowly(FeedbackVector *vector, CallSlot *slot, Value callee);

ALWAYS_INLINE void call_slot_record(FeedbackVector *vector, CallSlot *slot, Value callee) {
  if (UNLIKELY(slot->target != as_cell(callee))) call_slot_record_slowly(vector, slot, callee);
  slot->count++;
}

// The slot in its general form, whichever form it is kept in.
CallTargets call_slot_targets(const CallSlot *slot);

// ---- Property and element access: two words ----

typedef enum {
  // Loads and stores
  ACCESS_FIELD,        // `location` in `holder`, or in the receiver if that is NULL
  ACCESS_BINDING,      // `constant` is a Binding; the access misses if it holds the hole
  ACCESS_ACCESSOR,     // `constant` is the getter or the setter, a Function
  ACCESS_OWN_ACCESSOR, // `location` in the receiver holds an Accessor
  ACCESS_ARRAY_LENGTH,
  ACCESS_DENSE_ELEMENT, // `watch` guards that no prototype has elements
  ACCESS_TYPED_ELEMENT, // of `element_type`, no BigInt; the view may be resizable or detached
  ACCESS_GENERIC,       // no shortcut for this shape
  // Loads
  ACCESS_CONSTANT, // `constant`, from a prototype, or undefined for a property found nowhere
  ACCESS_STRING_LENGTH,
  ACCESS_STRING_UNIT,
  // Stores
  ACCESS_ADD, // takes shape `transition` and fills `location`; `slots` may have to grow first
} AccessKind;

// A byte offset in the object if positive; else ~location indexes object->slots.
typedef int32_t SlotLocation;

static inline SlotLocation slot_location(const Shape *shape, uint32_t slot) {
  return slot < shape->inline_capacity ? (SlotLocation)(sizeof(Object) + slot * sizeof(Value))
                                       : ~(SlotLocation)(slot - shape->inline_capacity);
}

// How to access `key` on anything of `shape`, for as long as `watch` is valid.
typedef struct PropertyAccess {
  Cell cell;
  struct PropertyAccess *next; // in its cache
  Shape *shape;
  Key key;      // KEY_NONE for elements
  Watch *watch; // never NULL
  Object *holder;
  union {
    Value constant;
    Shape *transition;
  };
  SlotLocation location;
  uint8_t kind;         // an AccessKind
  uint8_t element_type; // an ElementType
} PropertyAccess;

enum {
  CACHE_USED = 1,
  CACHE_MEGAMORPHIC = 2, // `accesses` is not all that came
  // What keyed accesses met, megamorphic or not:
  CACHE_SAW_NAME = 1 << 2,          // a key that is a string or a symbol
  CACHE_SAW_ODD_KEY = 1 << 3,       // a key that is no name and no index below 2^31
  CACHE_SAW_DOUBLE_INDEX = 1 << 4,  // an index boxed as a double
  CACHE_SAW_DENSE = 1 << 5,         // an index on an object with dense elements
  CACHE_SAW_OTHER_INDEXED = 1 << 6, // an index on anything else
  CACHE_SAW_HOLE = 1 << 7,          // a hole within the capacity; a store may have raised `length`
  CACHE_SAW_OUT_OF_BOUNDS = 1 << 8, // an index past the capacity, or a string's or view's length
  CACHE_SAW_NON_NUMBER = 1 << 9,    // stored in a typed array
};

typedef struct {
  // A copy of one access, for the interpreter: an inline ACCESS_FIELD of the receiver at `offset`,
  // or in a keyed cache an ACCESS_DENSE_ELEMENT. 0 if there is none.
  uint32_t shape_id;
  uint16_t offset;
  uint16_t state;           // 0 if the bytecode never ran
  PropertyAccess *accesses; // at most MAX_POLYMORPHISM; some watches may have become invalid
} InlineCache;

// ---- Globals: two words ----

typedef struct {
  uint64_t used;
  struct Binding *binding; // NULL, or retired, unless the global is a plain variable
} GlobalCache;

// ---- instanceof: a CallSlot whose target is the right-hand side ----
