// Turns allocated instructions into machine code. Most of this header serves the emitters.
//
// A frame, from the frame pointer down: TAG and the other callee-saved registers in use, the spill
// slots, and the arguments of outgoing calls.
#pragma once

#include "x64/selection.h"
#include "x64/stubs.h"

// From `label` on, the code belongs to this node.
typedef struct {
  AsmLabel label;
  const Node *node;
  const BasicBlock *block;
  const char *comment;
} CodeMark;

typedef struct {
  AsmLabel label;
  DeoptExit exit;
  const BasicBlock *block;
} PendingExit;

typedef struct {
  AsmLabel label;
  VECTOR(AsmLabel) targets;
} JumpTable;

typedef struct {
  Deoptimizer *deoptimizer;
  // If set, each guard first counts this down and deoptimizes at zero.
  int32_t *stress_countdown;
} CodeOptions;

struct CodeGenerator {
  Assembler masm;
  Selection *selection;
  const Lifetimes *lifetimes;
  MachineCode *code;
  CodeOptions options;
  const Stubs *stubs;

  RegisterSet saved_registers;
  int32_t frame_size; // below the frame pointer
  AsmLabel *block_labels;
  AsmLabel entry;
  AsmLabel unwind; // returns the exception sentinel
  VECTOR(PendingExit) exits;
  VECTOR(CallPoint) calls;
  VECTOR(JumpTable) jump_tables;
  VECTOR(CodeMark) marks; // only while recording
  uint32_t cold_offset;   // where the slow paths begin
  uint32_t data_offset;   // where the instructions end

  const BasicBlock *block;
  AsmLabel next_label; // of the block that follows in the code
  uint32_t index;
  const X64Instruction *instruction;
};

// Whether this processor has the extensions that generated code uses: AVX and BMI2.
bool x64_is_supported(void);
// Leaves code->start NULL if the code space is full.
CodeGenerator *generate_code(Selection *selection, const Lifetimes *lifetimes, MachineCode *code,
                             CodeOptions options);
// Makes every call that is under way in the code deoptimize when it returns.
void machine_code_invalidate(const MachineCode *code);

// ---- Operands ----

#define X64(...) ASM(&gen->masm, __VA_ARGS__)
#define X64_OP(mnemonic, ...) ASM_OP(&gen->masm, mnemonic, __VA_ARGS__)
#define FIELD(base, Struct, member)                                                                \
  mem(sizeof(((Struct *)0)->member), base, offsetof(Struct, member))

static inline Node *current_node(const CodeGenerator *gen) { return gen->instruction->base.node; }
static inline const Emitter *current_emitter(const CodeGenerator *gen) {
  return gen->instruction->subject_emitter;
}
static inline Type input_type(const CodeGenerator *gen, uint32_t index) {
  return node_input(gen->instruction->subject, index ^ gen->instruction->reversed)->type;
}
static inline Location input_location(const CodeGenerator *gen, uint32_t index) {
  return gen->instruction->base.inputs[index].location;
}
static inline X64Register input_register(const CodeGenerator *gen, uint32_t index) {
  return input_location(gen, index).index;
}
static inline bool input_is_constant(const CodeGenerator *gen, uint32_t index) {
  return input_location(gen, index).kind == LOCATION_CONSTANT;
}
static inline uint64_t constant_bits(const CodeGenerator *gen, Location constant) {
  return sequence_virtual(&gen->selection->sequence, constant.index)->bits;
}
static inline uint64_t input_bits(const CodeGenerator *gen, uint32_t index) {
  return constant_bits(gen, input_location(gen, index));
}
static inline Location output_location(const CodeGenerator *gen) {
  return gen->instruction->base.output.location;
}
static inline X64Register output_register(const CodeGenerator *gen) {
  return output_location(gen).index;
}
static inline bool input_is_output(const CodeGenerator *gen, uint32_t index) {
  return location_equal(input_location(gen, index), output_location(gen));
}
static inline int size_of_rep(Representation rep) {
  return rep == REP_WORD32 || rep == REP_BIT ? 4 : 8;
}

// A register, a slot, an immediate, or in memory a constant that fits no immediate.
X64Operand location_operand(CodeGenerator *gen, Location location, int size);
static inline X64Operand input_operand(CodeGenerator *gen, uint32_t index, int size) {
  return location_operand(gen, input_location(gen, index), size);
}
X64Operand float_operand(CodeGenerator *gen, uint32_t index);
Location constant_location(CodeGenerator *gen, uint64_t bits);

// None of these changes the flags.
void emit_move(CodeGenerator *gen, Location to, Location from);
void emit_parallel_moves(CodeGenerator *gen, const Move *moves);
void store_location(CodeGenerator *gen, X64Operand to, Location from);

// ---- Control ----

static inline AsmLabel new_label(CodeGenerator *gen) { return asm_label(&gen->masm); }
static inline void bind(CodeGenerator *gen, AsmLabel label) { asm_bind(&gen->masm, label); }
static inline void jump(CodeGenerator *gen, AsmLabel label) { asm_jump(&gen->masm, label); }
static inline void jump_if(CodeGenerator *gen, Condition condition, AsmLabel label) {
  asm_jump_if(&gen->masm, condition, label);
}
AsmLabel label_on_demand(CodeGenerator *gen, AsmLabel *label);

// A slow path is the out-of-line code between these two. It is entered at `entry`, and its end
// leads to `resume`.
void begin_slow_path(CodeGenerator *gen, AsmLabel entry);
void end_slow_path(CodeGenerator *gen, AsmLabel resume);
// Jumps to the slow path that begins here if the condition holds. Returns the label at which the
// fast path goes on.
AsmLabel begin_slow_path_if(CodeGenerator *gen, Condition condition);

// Calls a C function that runs no JavaScript, keeping all registers. The result is in SCRATCH.
void call_preserving(CodeGenerator *gen, const void *function, X64Operand first, X64Operand second);

// Code that deoptimizes at the current instruction.
AsmLabel deopt_exit(CodeGenerator *gen, DeoptReason reason);
static inline void deoptimize_if(CodeGenerator *gen, Condition condition, DeoptReason reason) {
  jump_if(gen, condition, deopt_exit(gen, reason));
}
DeoptPoint current_deopt_point(const CodeGenerator *gen);

void emit_prologue(CodeGenerator *gen);
void emit_epilogue(CodeGenerator *gen);
void emit_stress_exit(CodeGenerator *gen);
void emit_exits(CodeGenerator *gen);
void mark_code(CodeGenerator *gen, const Node *node, const char *comment);

// ---- Shared by emitters ----

// Sets the zero flag if the value is a cell, or the hole.
void test_for_cell(CodeGenerator *gen, X64Register value);
// For an operator with a `test`: yields the answer as a bit, or deoptimizes unless it is true.
void emit_bit(CodeGenerator *gen);
void emit_check(CodeGenerator *gen);
