// Bytecode, schedules and disassembly, which V8 prints as text.
#include "import/listings.h"

#include <ctype.h>
#include <math.h>

static char *string_member(const TurboPhase *phase, const char *name) {
  Scanner scanner = phase_member(phase, name);
  Text text = {0};
  span_unescape(scan_string(&scanner), &text);
  return text_take(&text);
}

void listing_write_text(BodyWriter *writer, const TurboPhase *phase) {
  Scanner data = phase_member(phase, "data");
  bool is_string = scan_peek(&data) == '"';
  char *text =
      is_string ? string_member(phase, "data") : strndup(phase->json.start, phase->json.length);
  body_add_text(writer, text);
  free(text);
}

// ---- Bytecode ----

int32_t listing_bytecode_size(const TurboSource *source) {
  int64_t last = -2;
  for (Span rest = source->bytecode; (rest = span_after(rest, "{\"offset\":")).start;)
    last = span_integer(rest);
  return (int32_t)MIN(last + 1, INT32_MAX);
}

// Newer versions put the bytes first: "33 02 00 00       GetNamedProperty".
static const char *without_bytes(const char *text) {
  while (isxdigit((uint8_t)text[0]) && !isupper((uint8_t)text[0]) && isxdigit((uint8_t)text[1]) &&
         text[2] == ' ')
    text += 3;
  return text + strspn(text, " ");
}

// From lines such as " - slot #2 Call MONOMORPHIC {".
static Map index_feedback(Span dump, Arena *arena) {
  Map slots = {.arena = arena};
  while ((dump = span_after(dump, "\\n - slot #")).start) {
    Span state = span_before(span_before(span_after(dump, " "), "\\n"), " {");
    map_insert(&slots, (uint64_t)span_integer(dump))->pointer = span_copy(state, arena);
  }
  return slots;
}

static void write_bytecode_line(BodyWriter *writer, Scanner *scanner, int32_t function,
                                const Map *feedback) {
  RecordedBytecode line = {function, NO_ID, NO_ID, "", NULL};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "offset")) {
      line.offset = scan_int(scanner);
    } else if (span_is(key, "disassembly")) {
      Span text = scan_string(scanner);
      MapValue *slot = map_find(feedback, (uint64_t)span_integer(span_after(text, "FBV[")));
      line.text = without_bytes(span_copy(text, feedback->arena));
      line.feedback = slot ? slot->pointer : NULL;
    } else {
      scan_skip(scanner);
    }
  }
  body_add_listing(writer, LISTING_BYTECODE, &line);
}

void listing_write_bytecode(BodyWriter *writer, const TurboSource *source, int32_t function) {
  if (!source->bytecode.length) return;
  Arena arena = {0};
  Map feedback = index_feedback(source->feedback, &arena);
  Scanner scanner = scanner_over(source->bytecode);
  int constants = 0;
  JSON_MEMBERS (key, &scanner) {
    if (span_is(key, "data")) {
      JSON_ELEMENTS (&scanner) write_bytecode_line(writer, &scanner, function, &feedback);
    } else if (span_is(key, "constantPool")) {
      JSON_ELEMENTS (&scanner) {
        const char *constant = span_copy(scan_string(&scanner), &arena);
        const char *text = arena_printf(&arena, "[%d] %s", constants++, constant);
        body_add_listing(writer, LISTING_BYTECODE,
                         &(RecordedBytecode){function, NO_ID, NO_ID, text, NULL});
      }
    } else {
      scan_skip(&scanner);
    }
  }
  arena_free(&arena);
}

// ---- Schedules ----

typedef struct {
  RecordedBlock block;
  VECTOR(int32_t) predecessors, nodes;
} ScheduleBlock;

static void end_block(BodyWriter *writer, ScheduleBlock *open) {
  open->block.predecessors = open->predecessors.items;
  open->block.predecessor_count = open->predecessors.count;
  open->block.nodes = open->nodes.items;
  open->block.node_count = open->nodes.count;
  if (open->block.id != NO_ID) body_add_listing(writer, LISTING_BLOCK, &open->block);
  open->predecessors.count = open->nodes.count = 0;
}

// "3 id9 (deferred) <- B2, B7 ---". Blocks are in reverse postorder, so only a loop's header has
// a predecessor that is not before it.
static void begin_block(ScheduleBlock *open, Span line) {
  open->block = (RecordedBlock){.id = (int32_t)span_integer(line),
                                .deferred = span_after(line, "(deferred)").start != NULL,
                                .frequency = NAN};
  while ((line = span_after(line, " B")).start) {
    VECTOR_PUSH(&open->predecessors, (int32_t)span_integer(line));
    open->block.loop_header |= VECTOR_LAST(&open->predecessors) >= open->block.id;
  }
}

void listing_write_schedule(BodyWriter *writer, const TurboPhase *phase) {
  char *text = string_member(phase, "data");
  body_add_text(writer, text);
  ScheduleBlock open = {.block.id = NO_ID};
  for (char *rest = text, *start; (start = strsep(&rest, "\n"));) {
    Span line = {start, strlen(start)};
    if (span_starts(line, "--- BLOCK B")) {
      end_block(writer, &open);
      begin_block(&open, span_after(line, "BLOCK B"));
    } else if (span_starts(line, "  ") && isdigit((uint8_t)start[2])) {
      VECTOR_PUSH(&open.nodes, (int32_t)span_integer(span_after(line, "  ")));
    }
  }
  end_block(writer, &open);
  VECTOR_FREE(&open.predecessors);
  VECTOR_FREE(&open.nodes);
  free(text);
}

// ---- Machine code ----

typedef struct {
  BodyWriter *writer;
  const InstructionTables *tables;
  Map block_at_offset;
  RecordedCodeLine line; // it waits for the comments on the lines after it
  Text comment;
} CodeReader;

static void end_code_line(CodeReader *reader) {
  reader->line.comment = reader->comment.length ? reader->comment.chars : NULL;
  if (reader->line.text) body_add_listing(reader->writer, LISTING_CODE_LINE, &reader->line);
  text_clear(&reader->comment);
}

static char *next_column(char *text) {
  text += strcspn(text, " ");
  return text + strspn(text, " ");
}

// A jump within the code reads "jmp 0x7f65127c6b80  <+0x100>"; its address differs in each run.
static void drop_own_address(char *text) {
  char *relative = strstr(text, "  <+0x"), *address = strstr(text, " 0x");
  if (relative && address && address < relative)
    memmove(address, relative + 1, strlen(relative + 1) + 1);
}

// "0x7f65127c6a84     4  f6433501             testb [rbx+0x35],0x1"
static void begin_code_line(CodeReader *reader, char *text) {
  end_code_line(reader);
  text = next_column(text);
  int32_t offset = (int32_t)strtol(text, NULL, 16);
  text = next_column(next_column(text));
  for (char *end = text + strlen(text); end > text && end[-1] == ' ';) *--end = 0;
  drop_own_address(text);
  MapValue *block = map_find(&reader->block_at_offset, (uint64_t)offset);
  MapValue *instruction = map_find(&reader->tables->instruction_at_offset, (uint64_t)offset);
  if (block) reader->line.block = (int32_t)block->number;
  if (instruction)
    reader->line.node = instruction_tables_node(reader->tables, (int32_t)instruction->number);
  reader->line.offset = offset;
  reader->line.text = text;
}

static void read_code_line(CodeReader *reader, char *text) {
  char *comment = strstr(text, ";; ");
  if (comment) *comment = 0, comment += strlen(";; ");
  if (strncmp(text, "0x", 2) == 0) begin_code_line(reader, text);
  if (!comment) return;
  if (strncmp(comment, "debug: ", 7) == 0) comment += 7;
  if (strncmp(comment, "deopt position, ", 16) == 0) comment += 16;
  text_printf(&reader->comment, "%s%s", reader->comment.length ? "; " : "", comment);
}

// The tables after the instructions stay text. Relocations only repeat the comments.
void listing_write_code(BodyWriter *writer, const TurboPhase *phase,
                        const InstructionTables *tables) {
  CodeReader reader = {writer, tables, .line = {NO_ID, NO_ID, NO_ID, NULL, NULL}};
  Scanner blocks = phase_member(phase, "blockIdToOffset");
  JSON_MEMBERS (key, &blocks) {
    map_insert(&reader.block_at_offset, (uint64_t)scan_int(&blocks))->number = span_integer(key);
  }
  char *text = string_member(phase, "data");
  char *rest = strstr(text, "\nInstructions (size"),
       *relocations = strstr(text, "\nRelocInfo (size");
  if (relocations) *relocations = 0;
  if (rest) rest++;
  for (char *line; (line = strsep(&rest, "\n")) && *line;) read_code_line(&reader, line);
  end_code_line(&reader);
  body_add_text(writer, reader.line.text ? rest : text);
  map_free(&reader.block_at_offset);
  text_free(&reader.comment);
  free(text);
}
