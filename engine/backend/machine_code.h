// Generated code, with what is needed to leave it for the interpreter or to walk through its frame.
//
// Frame states are stored once and say which values they hold. Where a value is at a given point is
// looked up when the code deoptimizes, so a guard costs the same whatever the size of its state.
#pragma once

#include "backend/sequence.h"
#include "ir/access.h"
#include "ir/frame_state.h"

typedef struct {
  LifePosition start;
  Location location;
} ValuePlace;

typedef enum { SAVED_CONSTANT, SAVED_IN_FRAME, SAVED_OBJECT } SavedValueKind;

typedef struct SavedValue {
  uint8_t kind, rep;
  uint32_t place_count;
  union {
    uint64_t bits;
    const ValuePlace *places; // in order
    const struct SavedObject *object;
  };
} SavedValue;

typedef struct {
  const SavedValue *value;
  uint32_t offset;
  uint8_t storage; // a FieldStorage
} SavedField;

// An object that escape analysis removed.
typedef struct SavedObject {
  uint32_t id, size, field_count;
  Cell header;
  Value (*convert)(Value *inputs, uint32_t count); // see VirtualObject
  SavedField fields[];
} SavedObject;

typedef struct SavedFrame {
  const struct SavedFrame *outer;
  SharedFunction *shared;
  Continuation *continuation; // if set, the values are its state
  uint32_t bytecode_offset, count;
  const SavedValue **values;
  const int32_t *registers; // for each value
  // In the outermost frame of a function that reads its actual arguments; else NULL.
  const SavedValue *argument_count, *argument_vector;
} SavedFrame;

// What a guard tests, for telling the user what it expected and what came.
typedef struct {
  Opcode test;
  const SavedValue *inputs[2]; // NULL where absent or lost
  const ShapeSet *shapes;
} Guard;

typedef struct {
  uint32_t offset; // that the call of the deoptimizer returns to
  LifePosition position;
  const SavedFrame *frame;
  uint32_t node;
  SourcePosition source;
} DeoptPoint;

typedef struct {
  DeoptPoint point;
  DeoptReason reason;
  bool was_taken;
  bool is_stress;     // the guard was not even tested
  const Guard *guard; // only while recording
} DeoptExit;

// When the code becomes invalid, a call of the deoptimizer is written after each such call.
typedef struct {
  DeoptPoint point;
  uint32_t return_offset;
  Location result;
} CallPoint;

typedef struct {
  Arena arena; // holds all that this points to, but the code
  uint8_t *start;
  uint32_t size;
  uint32_t deoptimizer_offset;
  int32_t first_slot; // from the frame pointer; further slots lie below
  // Both are in order of their offsets.
  DeoptExit *exits;
  const CallPoint *calls;
  uint32_t exit_count, call_count;
} MachineCode;

// The registers at a deoptimization, by number, and the frame pointer's value among them.
typedef Value Deoptimizer(const uint64_t *registers, const uint8_t *return_address);
