// Lists a program's bytecode without running it.
#include "turboscope/listing.h"

#include "bytecode/printer.h"
#include "bytegen/inspect.h"

typedef struct {
  Text *out;
  const char *file_name, *wanted;
  LineCursor cursor;
} Listing;

static bool list_function(FunctionNode *function, const BytecodeFunction *code, void *data) {
  Listing *listing = data;
  if (listing->wanted && !inspect_has_name(function, listing->wanted)) return true;
  inspect_move_cursor(&listing->cursor, function->program->source, function->start);
  if (listing->out->length) text_add_char(listing->out, '\n');
  text_add(listing->out, "function ");
  inspect_print_name(listing->out, function);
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
  source = inspect_skip_byte_order_mark(source, &length);
  Chars chars = chars_from_utf8(source, length);
  Program *program = inspect_parse(&out, file_name, 1, chars, goals[goal]);
  if (program) {
    inspect_functions(program->root, list_function,
                      &(Listing){&out, file_name, function_name, {.line = 1}});
    program_free(program);
  }
  bool succeeded = program && out.length;
  if (!out.length) text_printf(&out, "%s has no function named %s", file_name, function_name);
  free((void *)chars.data);
  *output = text_take(&out);
  return succeeded;
}
