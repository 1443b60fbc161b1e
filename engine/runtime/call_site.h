// One line of a stack trace: as text, and as the object that Error.prepareStackTrace is given.
#pragma once

#include "object/function.h"

typedef struct {
  SharedFunction *shared;
  uint64_t bytecode_offset;
} NotedCall;

uint32_t noted_call_position(NotedCall call);
// As "name (file:line:column)".
void noted_call_describe(StringBuilder *text, NotedCall call);
Value call_site_new(NotedCall call);
