// Reading and writing JSON.
#pragma once

#include "runtime/builtin.h"

// Where a value came from, for a reviver's third argument.
typedef struct {
  Cell cell;
  Value value;
  String *text;     // of a primitive
  Object *children; // of an array or object: a JsonSource under each key
} JsonSource;

MUST_USE Value json_parse(String *text);
MUST_USE Value json_parse_with_sources(String *text); // a JsonSource
MUST_USE Value json_stringify(Value value, Value replacer, Value space);

extern const ObjectClass raw_json_class;

// How many units from `start` on stand for themselves inside a JSON string.
uint32_t json_plain_run(Chars chars, uint32_t start);
