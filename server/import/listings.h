// Converts what V8 prints besides graphs. Each function but the first writes into an open pass.
#pragma once

#include "base/map.h"
#include "import/turbo_file.h"
#include "trace/body_writer.h"

// What V8's "instructions" phases tell about the sequences and the code after them.
typedef struct {
  Map node_of_instruction, instruction_at_offset;
} InstructionTables;

void listing_write_bytecode(BodyWriter *writer, const TurboSource *source, int32_t function);
void listing_write_schedule(BodyWriter *writer, const TurboPhase *phase);
void listing_write_sequence(BodyWriter *writer, const TurboPhase *phase,
                            const InstructionTables *tables);
void listing_write_code(BodyWriter *writer, const TurboPhase *phase,
                        const InstructionTables *tables);
void listing_write_text(BodyWriter *writer, const TurboPhase *phase);

void instruction_tables_read(InstructionTables *tables, const TurboPhase *phase);
int32_t instruction_tables_node(const InstructionTables *tables, int32_t instruction);

// The offset of a function's last bytecode, plus one: that is a Return or a Throw. Or NO_ID.
int32_t listing_bytecode_size(const TurboSource *source);
