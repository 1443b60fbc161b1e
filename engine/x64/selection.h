// Instruction selection for x86-64, and the table that says how each operator is emitted.
#pragma once

#include "backend/saved_frames.h"
#include "backend/schedule.h"
#include "x64/assembler.h"

// R14 holds VALUE_INT32_TAG. Any emitter may overwrite the two scratch registers.
#define TAG R14
#define SCRATCH R11
#define FLOAT_SCRATCH XMM15

extern const RegisterFile x64_registers;
#define CALLER_SAVED                                                                               \
  ((x64_registers.general | x64_registers.floating) & ~x64_registers.callee_saved)

// What an input may be, besides a register.
typedef enum {
  IN_ANYTHING, // for what is only copied
  IN_REGISTER = 1,
  OR_SLOT = 2,
  OR_CONSTANT = 4,    // of 32 bits; with OR_SLOT any, since it can be read from memory
  OR_SMALL_INDEX = 8, // a constant that fits a displacement when scaled
  READ_LATE = 16,     // see InstructionOperand

  IN_MEMORY = IN_REGISTER | OR_SLOT,
  IN_IMMEDIATE = IN_REGISTER | OR_CONSTANT,
  IN_OPERAND = IN_REGISTER | OR_SLOT | OR_CONSTANT,
  IN_INDEX = IN_REGISTER | OR_SMALL_INDEX,
} InputForm;

typedef enum {
  TWO_ADDRESS = 1,    // it is cheaper if the output takes the first input's register
  CALLS = 2,          // it destroys the caller-saved registers
  DIVIDES = 4,        // it destroys RAX and RDX
  REVERSIBLE = 8,     // a comparison whose inputs may change places
  UNDOES_ITSELF = 16, // see MachineInstruction.restores_first_input
  NEEDS_TEMPORARY = 32,
} EmitterTrait;

typedef struct CodeGenerator CodeGenerator;

// Where a test may jump once it knows its answer. A label that is zero is made when first needed.
typedef struct {
  AsmLabel if_true, if_false;
} TestExits;

typedef struct {
  Opcode opcode;
  void (*emit)(CodeGenerator *gen);
  uint8_t inputs[4]; // InputForm
  uint8_t traits;
  // For an operator that yields or checks a condition. Unless it jumps to an exit, it leaves flags
  // in which the result holds if the answer is true.
  Condition (*test)(CodeGenerator *gen, TestExits *exits);
  // For the use of `emit` and `test`.
  ZydisMnemonic mnemonic;
  Condition condition;
  DeoptReason reason;
} Emitter;

// Each list ends with an entry that has no `emit`.
extern const Emitter integer_emitters[], float_emitters[], conversion_emitters[], test_emitters[],
    memory_emitters[], call_emitters[], control_emitters[];

// Instructions that stand for no single operator.
extern const Emitter constant_emitter, jump_emitter, scaled_add_emitter;
extern const Emitter bit_test, mask_test, exception_test, bounds_in_memory_test;

typedef struct {
  MachineInstruction base;
  const Emitter *emitter;
  // The operator that the first inputs belong to: the node's own, or that of the condition that was
  // merged into it.
  const Emitter *subject_emitter;
  Node *subject;
  bool negated, reversed; // the condition, and the order of its inputs
  const SavedFrame *frame;
} X64Instruction;

// The registers that FunctionEntry's parameters arrive in. For on-stack replacement the prologue
// fills the same ones, with the interpreter's registers in place of the receiver.
typedef enum {
  INCOMING_CALLEE,
  INCOMING_RECEIVER,
  INCOMING_ARGUMENT_COUNT,
  INCOMING_ARGUMENT_VECTOR,
  INCOMING_NEW_TARGET,
  INCOMING_COUNT
} Incoming;
extern const X64Register argument_registers[6];

typedef struct {
  const Schedule *schedule;
  Sequence sequence;
  NodeValues values;
  FrameSaver frames;
  VirtualId incoming[INCOMING_COUNT]; // 0 if unused
  uint32_t outgoing_count;            // the longest list of arguments that it passes
  bool makes_calls;
} Selection;

// Frame states are saved in `code`.
Selection *select_instructions(const Schedule *schedule, MachineCode *code);
