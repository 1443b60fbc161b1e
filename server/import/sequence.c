// Instruction sequences, their live ranges, and the tables that tie instructions to nodes and code.
#include "import/listings.h"

// V8 counts four positions to an instruction.
static const double POSITIONS_PER_INSTRUCTION = 4;
enum { MOST_INSTRUCTIONS_OF_A_NODE = 256 };

static void read_node_ranges(InstructionTables *tables, Scanner *scanner) {
  JSON_MEMBERS (node, scanner) {
    int32_t range[2] = {0}, count = 0;
    JSON_ELEMENTS (scanner) range[count++ % 2] = scan_int(scanner);
    for (int32_t i = range[0]; i < range[1] && (int64_t)i - range[0] < MOST_INSTRUCTIONS_OF_A_NODE;
         i++)
      map_insert(&tables->node_of_instruction, (uint64_t)i)->number = span_integer(node);
  }
}

static void read_code_offsets(InstructionTables *tables, Scanner *scanner) {
  JSON_MEMBERS (instruction, scanner) {
    JSON_MEMBERS (key, scanner) {
      int32_t offset = scan_int(scanner);
      if (span_is(key, "gap"))
        map_insert(&tables->instruction_at_offset, (uint64_t)offset)->number =
            span_integer(instruction);
    }
  }
}

// No instruction owns the code that follows the blocks.
static void read_code_parts(InstructionTables *tables, Scanner *scanner) {
  JSON_MEMBERS (key, scanner) {
    int32_t offset = scan_int(scanner);
    if (span_is(key, "outOfLineCode"))
      map_insert(&tables->instruction_at_offset, (uint64_t)offset)->number = NO_ID;
  }
}

void instruction_tables_read(InstructionTables *tables, const TurboPhase *phase) {
  Scanner scanner = scanner_over(phase->json);
  JSON_MEMBERS (key, &scanner) {
    if (span_is(key, "nodeIdToInstructionRange"))
      read_node_ranges(tables, &scanner);
    else if (span_is(key, "instructionOffsetToPCOffset"))
      read_code_offsets(tables, &scanner);
    else if (span_is(key, "codeOffsetsInfo"))
      read_code_parts(tables, &scanner);
    else
      scan_skip(&scanner);
  }
}

int32_t instruction_tables_node(const InstructionTables *tables, int32_t instruction) {
  MapValue *node = map_find(&tables->node_of_instruction, (uint64_t)instruction);
  return node ? (int32_t)node->number : NO_ID;
}

// ---- Instructions ----

// An object with a "text", or a plain string.
static Span scan_operand(Scanner *scanner) {
  if (scan_peek(scanner) == '"') return scan_string(scanner);
  Span text = {0};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "text"))
      text = scan_string(scanner);
    else
      scan_skip(scanner);
  }
  return text;
}

static void add_operands(Text *out, Span list, const char *separator) {
  if (!list.length) return;
  Scanner scanner = scanner_over(list);
  const char *before = "";
  JSON_ELEMENTS (&scanner) {
    text_add(out, before);
    span_unescape(scan_operand(&scanner), out);
    before = separator;
  }
}

static void add_moves(Text *moves, Scanner *scanner) {
  JSON_ELEMENTS (scanner) {
    JSON_ELEMENTS (scanner) {
      if (moves->length) text_add(moves, "; ");
      add_operands(moves, scan_skip(scanner), " = ");
    }
  }
}

static void add_phis(Text *moves, Scanner *scanner) {
  JSON_ELEMENTS (scanner) {
    if (moves->length) text_add(moves, "; ");
    JSON_MEMBERS (key, scanner) {
      if (span_is(key, "output"))
        span_unescape(scan_operand(scanner), moves), text_add(moves, " = phi ");
      else if (span_is(key, "operands"))
        add_operands(moves, scan_skip(scanner), ", ");
      else
        scan_skip(scanner);
    }
  }
}

typedef struct {
  BodyWriter *writer;
  const InstructionTables *tables;
  int32_t block;
  Text text, moves;
} SequenceReader;

static void write_instruction(SequenceReader *reader, Scanner *scanner) {
  Span opcode = {0}, flags = {0}, outputs = {0}, inputs = {0};
  int32_t index = NO_ID;
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "id"))
      index = scan_int(scanner);
    else if (span_is(key, "opcode"))
      opcode = scan_string(scanner);
    else if (span_is(key, "flags"))
      flags = scan_string(scanner);
    else if (span_is(key, "gaps"))
      add_moves(&reader->moves, scanner);
    else if (span_is(key, "outputs"))
      outputs = scan_skip(scanner);
    else if (span_is(key, "inputs"))
      inputs = scan_skip(scanner);
    else
      scan_skip(scanner);
  }
  Text *text = &reader->text;
  add_operands(text, outputs, ", ");
  if (text->length) text_add(text, " = ");
  span_unescape(opcode, text);
  span_unescape(flags, text);
  if (inputs.length > strlen("[]")) text_add_char(text, ' ');
  add_operands(text, inputs, ", ");
  body_add_listing(
      reader->writer, LISTING_INSTRUCTION,
      &(RecordedInstruction){reader->block, instruction_tables_node(reader->tables, index),
                             text->chars, reader->moves.length ? reader->moves.chars : NULL});
  text_clear(text);
  text_clear(&reader->moves);
}

static void write_blocks(SequenceReader *reader, Scanner *scanner) {
  JSON_ELEMENTS (scanner) {
    JSON_MEMBERS (key, scanner) {
      if (span_is(key, "id"))
        reader->block = scan_int(scanner);
      else if (span_is(key, "phis"))
        add_phis(&reader->moves, scanner);
      else if (!span_is(key, "instructions"))
        scan_skip(scanner);
      else
        JSON_ELEMENTS (scanner) write_instruction(reader, scanner);
    }
  }
}

// ---- Live ranges ----

typedef VECTOR(double) Positions;

static void scan_positions(Scanner *scanner, Positions *positions) {
  JSON_ELEMENTS (scanner) VECTOR_PUSH(positions, scan_int(scanner) / POSITIONS_PER_INSTRUCTION);
}

static void write_live_range(BodyWriter *writer, Scanner *scanner, int32_t value) {
  Positions bounds = {0}, uses = {0};
  Text location = {0};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "op"))
      span_unescape(scan_operand(scanner), &location);
    else if (span_is(key, "uses"))
      scan_positions(scanner, &uses);
    else if (!span_is(key, "intervals"))
      scan_skip(scanner);
    else
      JSON_ELEMENTS (scanner) scan_positions(scanner, &bounds);
  }
  body_add_listing(writer, LISTING_LIVE_RANGE,
                   &(RecordedLiveRange){value, NO_ID, location.chars, bounds.items, bounds.count,
                                        uses.items, uses.count});
  VECTOR_FREE(&bounds);
  VECTOR_FREE(&uses);
  text_free(&location);
}

static void write_live_ranges(BodyWriter *writer, Scanner *scanner) {
  JSON_MEMBERS (group, scanner) {
    JSON_MEMBERS (number, scanner) {
      int32_t value = span_starts(group, "fixed") ? NO_ID : (int32_t)span_integer(number);
      JSON_MEMBERS (key, scanner) {
        if (!span_is(key, "child_ranges"))
          scan_skip(scanner);
        else
          JSON_ELEMENTS (scanner) write_live_range(writer, scanner, value);
      }
    }
  }
}

void listing_write_sequence(BodyWriter *writer, const TurboPhase *phase,
                            const InstructionTables *tables) {
  SequenceReader reader = {writer, tables, .block = NO_ID};
  Scanner scanner = scanner_over(phase->json);
  JSON_MEMBERS (key, &scanner) {
    if (span_is(key, "blocks"))
      write_blocks(&reader, &scanner);
    else if (span_is(key, "register_allocation"))
      write_live_ranges(writer, &scanner);
    else
      scan_skip(&scanner);
  }
  text_free(&reader.text);
  text_free(&reader.moves);
}
