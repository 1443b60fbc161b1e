// Intel syntax, through Zydis.
#include "trace/disassembler.h"

#include <Zydis/Zydis.h>

typedef struct {
  ZydisDecoder decoder;
  ZydisFormatter formatter;
  bool is_ready;
} Disassembler;

static void set_up(Disassembler *disassembler) {
  ZydisFormatter *formatter = &disassembler->formatter;
  ZydisDecoderInit(&disassembler->decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisFormatterInit(formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  ZydisFormatterSetProperty(formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  ZydisFormatterSetProperty(formatter, ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, ZYAN_TRUE);
  ZydisFormatterSetProperty(formatter, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
                            ZYDIS_PADDING_DISABLED);
  disassembler->is_ready = true;
}

uint32_t disassemble(Arena *arena, const void *bytes, size_t size, int32_t offset,
                     const char **text) {
  static _Thread_local Disassembler disassembler;
  if (!disassembler.is_ready) set_up(&disassembler);
  ZydisDecodedInstruction instruction;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  char buffer[256];
  if (ZYAN_FAILED(
          ZydisDecoderDecodeFull(&disassembler.decoder, bytes, size, &instruction, operands)) ||
      ZYAN_FAILED(ZydisFormatterFormatInstruction(&disassembler.formatter, &instruction, operands,
                                                  instruction.operand_count_visible, buffer,
                                                  sizeof buffer, (uint32_t)offset, NULL)))
    return 0;
  *text = arena_strdup(arena, buffer);
  return instruction.length;
}
