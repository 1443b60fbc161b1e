// See peephole.h. The rules are tried in the order of peephole_write, and the first match wins.
#include "bytecode/peephole.h"

void peephole_flush(Peephole *peephole) {
  if (peephole->has_last) writer_write(peephole->writer, &peephole->last);
  peephole->has_last = false;
}

// Drops the last operation in favour of `next`, unless a source position would be lost.
static bool absorb_last(Peephole *peephole, Operation *next) {
  SourcePosition position = peephole->last.position;
  if (position.kind && next->position.kind) return false;
  if (position.kind) next->position = position;
  peephole->has_last = false;
  return true;
}

static Bytecode form_with_result_register(Bytecode load) {
  switch (load) {
  case BC_LdaNamedProperty: return BC_LdrNamedProperty;
  case BC_LdaKeyedProperty: return BC_LdrKeyedProperty;
  case BC_LdaGlobal: return BC_LdrGlobal;
  case BC_LdaContextSlot: return BC_LdrContextSlot;
  case BC_LdaUndefined: return BC_LdrUndefined;
  default: return BC_Nop;
  }
}

static Bytecode form_with_immediate(Bytecode operation) {
  switch (operation) {
  case BC_Add: return BC_AddSmi;
  case BC_Sub: return BC_SubSmi;
  case BC_BitwiseOr: return BC_BitwiseOrSmi;
  case BC_BitwiseAnd: return BC_BitwiseAndSmi;
  case BC_ShiftLeft: return BC_ShiftLeftSmi;
  case BC_ShiftRight: return BC_ShiftRightSmi;
  default: return BC_Nop;
  }
}

// Lda...; Star r becomes Ldr... r; Ldar r, and that Ldar usually falls to the next operation.
static void load_into_register(Operation *load, Operation *store) {
  if (store->position.kind == POSITION_STATEMENT) return;
  load->operands[bytecode_infos[load->bytecode].operand_count] = store->operands[0];
  load->bytecode = form_with_result_register(load->bytecode);
  store->bytecode = BC_Ldar;
}

static void fold_immediate(Peephole *peephole, Operation *next) {
  int32_t immediate = peephole->last.bytecode == BC_LdaSmi ? peephole->last.operands[0] : 0;
  if (absorb_last(peephole, next))
    *next = (Operation){form_with_immediate(next->bytecode),
                        next->position,
                        {immediate, next->operands[0], next->operands[1]}};
}

static bool is_accumulator_transfer(Bytecode bytecode) {
  return bytecode == BC_Ldar || bytecode == BC_Star;
}

static void simplify_pair(Peephole *peephole, Operation *next) {
  Operation *last = &peephole->last;
  Bytecode first = last->bytecode, second = next->bytecode;
  bool overwrites_accumulator = bytecode_infos[second].accumulator == ACCUMULATOR_WRITE;
  if (second == BC_Star && form_with_result_register(first) != BC_Nop)
    load_into_register(last, next);
  else if (second == BC_ToName && first == BC_TypeOf)
    next->bytecode = BC_Star;
  else if (first == BC_Nop || (bytecode_is(first, BYTECODE_LOADS) && overwrites_accumulator))
    absorb_last(peephole, next);
  else if (is_accumulator_transfer(first) && is_accumulator_transfer(second) &&
           last->operands[0] == next->operands[0])
    next->bytecode = BC_Nop;
  else if (second == BC_ToBooleanLogicalNot && bytecode_is(first, BYTECODE_BOOLEAN))
    next->bytecode = BC_LogicalNot;
  else if ((first == BC_LdaSmi || first == BC_LdaZero) && form_with_immediate(second) != BC_Nop)
    fold_immediate(peephole, next);
}

void peephole_write(Peephole *peephole, Operation *operation) {
  if (peephole->has_last) simplify_pair(peephole, operation);
  if (operation->bytecode == BC_Nop && !operation->position.kind) return;
  peephole_flush(peephole);
  peephole->last = *operation;
  peephole->has_last = true;
}

void peephole_prepare_jump(Peephole *peephole, Operation *jump) {
  if (!peephole->has_last) return;
  if (peephole->last.bytecode == BC_Nop) {
    absorb_last(peephole, jump);
  } else if (bytecode_is(peephole->last.bytecode, BYTECODE_BOOLEAN)) {
    if (jump->bytecode == BC_JumpIfToBooleanTrue) jump->bytecode = BC_JumpIfTrue;
    if (jump->bytecode == BC_JumpIfToBooleanFalse) jump->bytecode = BC_JumpIfFalse;
  }
  peephole_flush(peephole);
}
