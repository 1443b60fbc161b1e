// Locations as operands, and moves between them. A move copies all 64 bits, whatever they mean.
#include "backend/parallel_move.h"
#include "x64/generator.h"

static bool is_float_register(Location location) {
  return location.kind == LOCATION_REGISTER && location.index >= XMM0;
}

X64Operand location_operand(CodeGenerator *gen, Location location, int size) {
  if (is_float_register(location)) return xmm(location.index);
  if (location.kind == LOCATION_REGISTER) return sized_register(size, location.index);
  if (location.kind == LOCATION_SLOT)
    return mem(size, RBP, gen->code->first_slot - 8 * (int32_t)location.index);
  uint64_t bits = constant_bits(gen, location);
  return size < 8 || fits_int32((int64_t)bits) ? imm((int64_t)bits) : asm_literal(&gen->masm, bits);
}

X64Operand float_operand(CodeGenerator *gen, uint32_t index) {
  if (input_is_constant(gen, index)) return asm_literal(&gen->masm, input_bits(gen, index));
  return input_operand(gen, index, 8);
}

Location constant_location(CodeGenerator *gen, uint64_t bits) {
  return (Location){LOCATION_CONSTANT,
                    sequence_new_constant(&gen->selection->sequence, NULL, bits)};
}

void store_location(CodeGenerator *gen, X64Operand to, Location from) {
  if (is_float_register(from)) {
    X64(VMOVSD, to, xmm(from.index));
  } else if (from.kind == LOCATION_SLOT) {
    X64(VMOVSD, xmm(FLOAT_SCRATCH), location_operand(gen, from, 8));
    X64(VMOVSD, to, xmm(FLOAT_SCRATCH));
  } else if (from.kind == LOCATION_CONSTANT && !fits_int32((int64_t)constant_bits(gen, from))) {
    asm_load_constant(&gen->masm, SCRATCH, constant_bits(gen, from));
    X64(MOV, to, r64(SCRATCH));
  } else {
    X64(MOV, to, location_operand(gen, from, 8));
  }
}

static void load_float(CodeGenerator *gen, X64Operand to, Location from) {
  if (from.kind == LOCATION_REGISTER)
    X64_OP(is_float_register(from) ? ZYDIS_MNEMONIC_VMOVAPS : ZYDIS_MNEMONIC_VMOVQ, to,
           location_operand(gen, from, 8));
  else if (from.kind == LOCATION_SLOT)
    X64(VMOVSD, to, location_operand(gen, from, 8));
  else if (constant_bits(gen, from))
    X64(VMOVSD, to, asm_literal(&gen->masm, constant_bits(gen, from)));
  else
    X64(VXORPS, to, to, to);
}

void emit_move(CodeGenerator *gen, Location to, Location from) {
  if (location_equal(to, from)) return;
  X64Operand target = location_operand(gen, to, 8);
  if (to.kind == LOCATION_SLOT)
    store_location(gen, target, from);
  else if (is_float_register(to))
    load_float(gen, target, from);
  else if (from.kind == LOCATION_CONSTANT)
    asm_load_constant(&gen->masm, to.index, constant_bits(gen, from));
  else
    X64_OP(is_float_register(from) ? ZYDIS_MNEMONIC_VMOVQ : ZYDIS_MNEMONIC_MOV, target,
           location_operand(gen, from, 8));
}

static void emit_one_move(void *gen, Location to, Location from) { emit_move(gen, to, from); }

void emit_parallel_moves(CodeGenerator *gen, const Move *moves) {
  if (moves)
    parallel_move_resolve(moves, &(MoveEmitter){emit_one_move, gen, location_of_register(SCRATCH)});
}
