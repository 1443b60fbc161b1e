// The operators, for readers outside the engine.
#include "ir/operator.h"
#include "turboscope/operators.h"

void engine_each_operator(void (*visit)(void *context, const char *name, const char *help),
                          void *context) {
  for (const Operator *op = operators; op < operators + OPCODE_COUNT; op++)
    visit(context, op->name, op->description);
}
