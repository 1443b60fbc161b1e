// What listings and golden files share: parsing text that will not run, and finding its functions.
#pragma once

#include "bytecode/bytecode.h"
#include "syntax/parser.h"

typedef struct {
  uint32_t offset, line;
} LineCursor;

// Moves either way, so that visiting functions in roughly their order takes linear time.
void inspect_move_cursor(LineCursor *cursor, Chars source, uint32_t offset);
const char *inspect_skip_byte_order_mark(const char *text, size_t *length);

// On failure, replaces `out` by a message whose lines count from `first_line`.
Program *inspect_parse(Text *out, const char *file_name, uint32_t first_line, Chars source,
                       ParseGoal goal);

// Returns false to end the walk.
typedef bool FunctionVisitor(FunctionNode *function, const BytecodeFunction *code, void *data);
// Compiles and visits the function, then all that it can create.
bool inspect_functions(FunctionNode *function, FunctionVisitor *visit, void *data);

void inspect_print_name(Text *out, const FunctionNode *function);
bool inspect_has_name(const FunctionNode *function, const char *wanted);
