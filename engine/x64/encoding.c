// A cache in front of Zydis's encoder, keyed by all that decides an encoding.
#include "x64/encoding.h"

#include <Zydis/Zydis.h>

enum { CACHE_ENTRIES = 8192 };

// Numbers of one class are encoded alike. Only 0 and 1 can be implied by the opcode.
typedef enum { NUMBER_IMPLIED, NUMBER_8_BITS, NUMBER_32_BITS, NUMBER_64_BITS } NumberClass;

static NumberClass classify(int64_t number, int64_t implied) {
  if (number == implied) return NUMBER_IMPLIED;
  if (number == (int8_t)number) return NUMBER_8_BITS;
  return fits_int32(number) ? NUMBER_32_BITS : NUMBER_64_BITS;
}

// Zydis wants immediates sign-extended from the size of the operation.
static int64_t sign_extend(int64_t value, int size) {
  int unused_bits = size >= 1 && size < 8 ? 64 - 8 * size : 0;
  return (int64_t)((uint64_t)value << unused_bits) >> unused_bits;
}

static uint64_t append_bits(uint64_t key, int width, uint64_t bits) { return key << width | bits; }

static uint64_t add_to_key(uint64_t key, const X64Operand *operand, int operation_size) {
  if (operand->kind == X64_IMMEDIATE) {
    key = append_bits(key, 2, classify(sign_extend(operand->value, operation_size), 1));
  } else {
    key = append_bits(key, 3, __builtin_ctz(operand->size));
    key = append_bits(key, 6, operand->base);
  }
  if (operand->kind == X64_MEMORY) {
    key = append_bits(key, 6, operand->index);
    key = append_bits(key, 4, operand->scale);
    key = append_bits(key, 2, classify(operand->value, 0));
  }
  return append_bits(key, 2, MIN(operand->kind, X64_GLOBAL));
}

static ZydisRegister zydis_register(X64Register name, int size) {
  if (name == NO_REGISTER) return ZYDIS_REGISTER_NONE;
  if (name >= XMM0) return ZYDIS_REGISTER_XMM0 + (name - XMM0);
  switch (size) {
  case 1: return name < RSP ? ZYDIS_REGISTER_AL + name : ZYDIS_REGISTER_SPL + (name - RSP);
  case 2: return ZYDIS_REGISTER_AX + name;
  case 4: return ZYDIS_REGISTER_EAX + name;
  default: return ZYDIS_REGISTER_RAX + name;
  }
}

static void convert_operand(ZydisEncoderOperand *to, const X64Operand *from, int operation_size) {
  switch (from->kind) {
  case X64_REGISTER:
    to->type = ZYDIS_OPERAND_TYPE_REGISTER;
    to->reg.value = zydis_register(from->base, from->size);
    return;
  case X64_IMMEDIATE:
    to->type = ZYDIS_OPERAND_TYPE_IMMEDIATE;
    to->imm.s = sign_extend(from->value, operation_size);
    return;
  case X64_MEMORY:
    to->mem.base = zydis_register(from->base, 8);
    to->mem.index = zydis_register(from->index, 8);
    to->mem.scale = from->scale;
    to->mem.displacement = from->value;
    break;
  default: to->mem.base = ZYDIS_REGISTER_RIP;
  }
  to->type = ZYDIS_OPERAND_TYPE_MEMORY;
  to->mem.size = from->size;
}

// Decoding the instruction tells where its numbers are.
static Encoding split_instruction(const uint8_t *bytes, size_t length) {
  ZydisDecoder decoder;
  ZydisDecodedInstruction decoded;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  CHECK(ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&decoder, NULL, bytes, length, &decoded)));
  Encoding encoding = {.displacement_size = decoded.raw.disp.size / 8,
                       .immediate_size = decoded.raw.imm[0].size / 8};
  encoding.head_size = length - encoding.displacement_size - encoding.immediate_size;
  CHECK(encoding.head_size <= sizeof encoding.head);
  memcpy(encoding.head, bytes, encoding.head_size);
  return encoding;
}

static Encoding ask_zydis(ZydisMnemonic mnemonic, const X64Operand *operands, int count) {
  ZydisEncoderRequest request = {
      .machine_mode = ZYDIS_MACHINE_MODE_LONG_64,
      .allowed_encodings = ZYDIS_ENCODABLE_ENCODING_LEGACY | ZYDIS_ENCODABLE_ENCODING_VEX,
      .mnemonic = mnemonic,
      .operand_count = count,
  };
  for (int i = 0; i < count; i++)
    convert_operand(&request.operands[i], &operands[i], operands[0].size);
  uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
  ZyanUSize length = sizeof bytes;
  if (ZYAN_FAILED(ZydisEncoderEncodeInstruction(&request, bytes, &length)))
    internal_error(__FILE__, __LINE__, ZydisMnemonicGetString(mnemonic));
  return split_instruction(bytes, length);
}

Encoding encoding_for(ZydisMnemonic mnemonic, const X64Operand *operands, int count) {
  static struct {
    uint64_t key;
    Encoding encoding;
  } cache[CACHE_ENTRIES];
  uint64_t key = mnemonic;
  for (int i = 0; i < count; i++) key = add_to_key(key, &operands[i], operands[0].size);
  key = append_bits(key, 3, count);
  __auto_type entry = &cache[hash_word(key) % CACHE_ENTRIES];
  if (entry->key != key) {
    entry->key = key;
    entry->encoding = ask_zydis(mnemonic, operands, count);
  }
  return entry->encoding;
}
