// Instructions over virtual registers, in SSA form: what instruction selection produces and the
// register allocator completes. Only operands matter here; the processor's module adds the meaning.
#pragma once

#include "backend/block.h"

typedef uint32_t RegisterSet; // a bit for each register, general and floating-point alike
enum { MAX_REGISTERS = 32, NO_HINT = -1 };

#define EACH_REGISTER(name, set)                                                                   \
  for (RegisterSet rest_ = (set), name; rest_ && (name = __builtin_ctz(rest_), 1);                 \
       rest_ &= rest_ - 1)

// The registers that the allocator may hand out.
typedef struct {
  RegisterSet general, floating, callee_saved;
} RegisterFile;

typedef enum { LOCATION_NONE, LOCATION_REGISTER, LOCATION_SLOT, LOCATION_CONSTANT } LocationKind;

typedef struct {
  uint32_t kind : 2;
  uint32_t index : 30; // of the register, of the spill slot, or the constant's virtual register
} Location;

static inline Location location_of_register(uint32_t name) {
  return (Location){LOCATION_REGISTER, name};
}
static inline bool location_equal(Location a, Location b) {
  return a.kind == b.kind && a.index == b.index;
}

typedef struct {
  struct Node *node;
  uint64_t bits;  // of a constant, which takes no register and no slot
  VirtualId twin; // sharing its register would save a move
  // A constant. The copy is a phi of the first block, and is loaded again instead of being spilled.
  VirtualId copy_of;
  int16_t preferred; // a register that would save a move, or NO_HINT
  bool is_float, is_constant;
} Virtual;

typedef enum {
  NEEDS_REGISTER,
  PREFERS_REGISTER, // a spill slot serves as a memory operand
  TAKES_ANYTHING,   // it is only copied, as a call's arguments are
} OperandPolicy;

typedef struct {
  VirtualId value;
  uint8_t policy;
  // Read after the output, the temporaries or the clobbered registers are written. Other inputs
  // may share a register with the output.
  bool read_late;
  Location location; // set by the allocator
} InstructionOperand;

// The values of a frame state. They must survive an instruction that can deoptimize, anywhere.
typedef struct StateUse {
  VECTOR(VirtualId) values;
  struct StateUse *outer;
  uint32_t seen_in_block; // for liveness analysis
} StateUse;

typedef struct Move {
  Location to, from;
  struct Move *next; // the moves of one list happen at once
} Move;

typedef struct {
  struct Node *node;
  InstructionOperand output; // always in a register
  InstructionOperand *inputs, *temporaries;
  uint32_t input_count;
  uint8_t temporary_count;
  // Before it deoptimizes, it puts back the value of its first input, so that a frame state does
  // not keep that input from sharing the output's register.
  bool restores_first_input;
  RegisterSet clobbers;
  StateUse *state;

  // Set by the allocator. Both lists come before the instruction, in this order.
  Move *moves, *late_moves;
  RegisterSet live_registers; // those that a call from a slow path must preserve
} MachineInstruction;

typedef struct {
  Arena *arena;
  VECTOR(Virtual) virtuals;
  VECTOR(MachineInstruction *) instructions;
  BlockList blocks; // the first one's phis have no inputs: they are the incoming registers

  // Set by the allocator.
  uint32_t slot_count;
  RegisterSet used_registers;
} Sequence;

void sequence_init(Sequence *sequence, Arena *arena, BlockList blocks);
VirtualId sequence_new_virtual(Sequence *sequence, struct Node *node, bool is_float);
VirtualId sequence_new_constant(Sequence *sequence, struct Node *node, uint64_t bits);

static inline Virtual *sequence_virtual(const Sequence *sequence, VirtualId id) {
  return &sequence->virtuals.items[id];
}

// Each instruction spans four positions.
typedef uint32_t LifePosition;
enum {
  POSITION_START,   // its moves are done and it reads its inputs
  POSITION_CLOBBER, // it destroys registers
  POSITION_OUTPUT,  // it writes its output and reads its late inputs
  POSITION_END,
  POSITIONS_PER_INSTRUCTION,
};

static inline LifePosition position_at(uint32_t instruction, int phase) {
  return instruction * POSITIONS_PER_INSTRUCTION + phase;
}
static inline uint32_t position_instruction(LifePosition position) {
  return position / POSITIONS_PER_INSTRUCTION;
}
static inline LifePosition position_start(LifePosition position) {
  return position - position % POSITIONS_PER_INSTRUCTION;
}
static inline LifePosition block_start(const BasicBlock *block) {
  return position_at(block->first, POSITION_START);
}
static inline LifePosition block_end(const BasicBlock *block) {
  return position_at(block->end, POSITION_START);
}
