// See inspect.h.
#include "bytegen/inspect.h"

#include "bytegen/bytegen.h"

void inspect_move_cursor(LineCursor *cursor, Chars source, uint32_t offset) {
  for (; cursor->offset < offset; cursor->offset++)
    cursor->line += chars_at(source, cursor->offset) == '\n';
  while (cursor->offset > offset) cursor->line -= chars_at(source, --cursor->offset) == '\n';
}

Program *inspect_parse(Text *out, const char *file_name, uint32_t first_line, Chars source,
                       ParseGoal goal) {
  ParseError error;
  Program *program = parser_parse(source, &(ParseOptions){goal, .allow_natives = true}, &error);
  if (program) return program;
  LineCursor cursor = {.line = first_line};
  uint32_t offset = MIN(error.start, source.length), line_start = offset;
  inspect_move_cursor(&cursor, source, offset);
  while (line_start && chars_at(source, line_start - 1) != '\n') line_start--;
  text_clear(out);
  text_printf(out, "%s:%u:%u: %s: %s", file_name, cursor.line, offset - line_start + 1,
              error.is_too_deep ? "RangeError" : "SyntaxError", error.message);
  return NULL;
}

bool inspect_functions(FunctionNode *function, FunctionVisitor *visit, void *data) {
  const BytecodeFunction *code = bytegen_function(function);
  if (!visit(function, code, data)) return false;
  if (function->kind == FUNCTION_MODULE) NODE_EACH(declaration, function->body->scope->functions)
  if (!inspect_functions(declaration->declared_function.function, visit, data)) return false;
  for (uint32_t i = 0; i < code->constant_count; i++)
    if (code->constants[i].kind == CONSTANT_FUNCTION &&
        !inspect_functions(code->constants[i].syntax, visit, data))
      return false;
  return true;
}

void inspect_print_name(Text *out, const FunctionNode *function) {
  const Name *name = function->name;
  if (!name || !name->chars.length) name = function->inferred_name;
  if (function == function->program->root)
    text_add(out, "(top level)");
  else if (name)
    text_add_chars(out, name->chars);
  else
    text_add(out, "(anonymous)");
}

bool inspect_has_name(const FunctionNode *function, const char *wanted) {
  Text name = {0};
  inspect_print_name(&name, function);
  bool is_equal = strcmp(text_string(&name), wanted) == 0;
  text_free(&name);
  return is_equal;
}

const char *inspect_skip_byte_order_mark(const char *text, size_t *length) {
  size_t skipped = *length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  *length -= skipped;
  return text + skipped;
}
