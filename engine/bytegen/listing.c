// Implements turboscope/listing.h: compiles source text, without running it, and prints the result.
#include "turboscope/listing.h"

#include "bytecode/printer.h"
#include "bytegen/bytegen.h"
#include "syntax/parser.h"

#include <stdio.h>

// ---- Shared

typedef struct {
  uint32_t offset, line;
} LineCursor;

// Moves either way, so that listing functions in roughly their order takes linear time.
static void move_cursor(LineCursor *cursor, Chars source, uint32_t offset) {
  for (; cursor->offset < offset; cursor->offset++)
    cursor->line += chars_at(source, cursor->offset) == '\n';
  while (cursor->offset > offset) cursor->line -= chars_at(source, --cursor->offset) == '\n';
}

// Lines count from `first_line`. On failure, replaces `out` by the message.
static Program *parse(Text *out, const char *file_name, uint32_t first_line, Chars source,
                      ParseGoal goal) {
  ParseError error;
  Program *program = parser_parse(source, &(ParseOptions){goal, .allow_natives = true}, &error);
  if (program) return program;
  LineCursor cursor = {.line = first_line};
  uint32_t offset = MIN(error.start, source.length), line_start = offset;
  move_cursor(&cursor, source, offset);
  while (line_start && chars_at(source, line_start - 1) != '\n') line_start--;
  text_clear(out);
  text_printf(out, "%s:%u:%u: %s: %s", file_name, cursor.line, offset - line_start + 1,
              error.is_too_deep ? "RangeError" : "SyntaxError", error.message);
  return NULL;
}

// Returns false to end the walk.
typedef bool FunctionVisitor(const FunctionNode *function, const BytecodeFunction *code, void *data);

static bool visit_functions(FunctionNode *function, FunctionVisitor *visit, void *data) {
  const BytecodeFunction *code = bytegen_function(function);
  if (!visit(function, code, data)) return false;
  if (function->kind == FUNCTION_MODULE)
    NODE_EACH (declaration, function->body->scope->functions)
      if (!visit_functions(declaration->declared_function.function, visit, data)) return false;
  for (uint32_t i = 0; i < code->constant_count; i++)
    if (code->constants[i].kind == CONSTANT_FUNCTION &&
        !visit_functions(code->constants[i].syntax, visit, data))
      return false;
  return true;
}

static void print_function_name(Text *out, const FunctionNode *function) {
  const Name *name = function->name;
  if (!name || !name->chars.length) name = function->inferred_name;
  if (function == function->program->root)
    text_add(out, "(top level)");
  else if (name)
    text_add_chars(out, name->chars);
  else
    text_add(out, "(anonymous)");
}

static bool has_name(const FunctionNode *function, const char *wanted) {
  Text name = {0};
  print_function_name(&name, function);
  bool is_equal = strcmp(text_string(&name), wanted) == 0;
  text_free(&name);
  return is_equal;
}

static const char *skip_byte_order_mark(const char *text, size_t *length) {
  size_t skipped = *length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  *length -= skipped;
  return text + skipped;
}

// ---- Listings

typedef struct {
  Text *out;
  const char *file_name, *wanted;
  LineCursor cursor;
} Listing;

static bool list_function(const FunctionNode *function, const BytecodeFunction *code, void *data) {
  Listing *listing = data;
  if (listing->wanted && !has_name(function, listing->wanted)) return true;
  move_cursor(&listing->cursor, function->program->source, function->start);
  if (listing->out->length) text_add_char(listing->out, '\n');
  text_add(listing->out, "function ");
  print_function_name(listing->out, function);
  text_printf(listing->out, " at %s:%u\n", listing->file_name, listing->cursor.line);
  bytecode_print_listing(listing->out, code);
  return true;
}

bool turboscope_list_bytecode(const char *file_name, const char *source, size_t length,
                              ListingGoal goal, const char *function_name, char **output) {
  static const ParseGoal goals[] = {[LISTING_SCRIPT] = PARSE_SCRIPT,
                                    [LISTING_COMMONJS] = PARSE_COMMONJS,
                                    [LISTING_MODULE] = PARSE_MODULE};
  Text out = {0};
  source = skip_byte_order_mark(source, &length);
  Chars chars = chars_from_utf8(source, length);
  Program *program = parse(&out, file_name, 1, chars, goals[goal]);
  if (program) {
    visit_functions(program->root, list_function,
                    &(Listing){&out, file_name, function_name, {.line = 1}});
    program_free(program);
  }
  bool succeeded = program && out.length;
  if (!out.length) text_printf(&out, "%s has no function named %s", file_name, function_name);
  free((void *)chars.data);
  *output = text_take(&out);
  return succeeded;
}
