// What is known about each operator, and the parameters that operators carry.
#pragma once

#include "ir/types.h"

typedef enum {
#define OPERATOR(name, ...) OP_##name,
#include "ir/operators.def"
  OPCODE_COUNT
} Opcode;

typedef enum {
  FRAME_STATE_IN = 1 << 0,
  EFFECT_IN = 1 << 1,
  CONTROL_IN = 1 << 2,
  EFFECT_OUT = 1 << 3,
  CONTROL_OUT = 1 << 4,
  MAY_WRITE = 1 << 5, // to memory that existed before
  MAY_THROW = 1 << 6,
  MAY_CALL = 1 << 7, // runs JavaScript, so anything can change and the code can become invalid
  COMMUTATIVE = 1 << 8,

  // The usual combinations.
  PURE = 0,
  STEERS = CONTROL_IN | CONTROL_OUT,
  EXITS = EFFECT_IN | STEERS,
  READS = EFFECT_IN | CONTROL_IN | EFFECT_OUT,
  WRITES = READS | MAY_WRITE,
  CHECKS = READS | FRAME_STATE_IN,
  RUNS_JS = WRITES | FRAME_STATE_IN | CONTROL_OUT | MAY_THROW | MAY_CALL,
} OperatorTrait;

enum { MANY = -1 };

// Equal bits mean equal parameters. What is pointed to lives in the arena and never changes.
typedef union {
  int64_t integer;
  uint64_t bits;
  double number;
  const void *pointer;
  struct {
    uint32_t first, second;
  } pair;
} Param;

#define NO_PARAM ((Param){0})
#define INTEGER_PARAM(value) ((Param){.integer = (value)})
#define POINTER_PARAM(value) ((Param){.pointer = (value)})
#define PAIR_PARAM(first, second) ((Param){.pair = {first, second}})

struct Graph;

// The text of a parameter, as it stands in brackets after the operator. A format with `names`
// is an enumeration and needs no functions. `parse` is NULL where no test needs it.
typedef struct {
  void (*print)(Text *out, Param param);
  bool (*parse)(struct Graph *graph, const char *text, Param *param);
  const char *const *names; // ends with NULL
} ParamFormat;

typedef struct {
  const char *name, *description;
  const ParamFormat *format;
  int8_t value_count;
  uint8_t rep;
  uint16_t traits;
} Operator;

extern const Operator operators[OPCODE_COUNT];

static inline bool opcode_has(Opcode opcode, OperatorTrait traits) {
  return operators[opcode].traits & traits;
}

void param_print(Text *out, Opcode opcode, Param param);
MUST_USE bool param_parse(struct Graph *graph, Opcode opcode, const char *text, Param *param);

typedef enum { BRANCH_EITHER, BRANCH_LIKELY_TRUE, BRANCH_LIKELY_FALSE } BranchHint;

typedef enum {
#define DEOPT_REASON(name, ...) DEOPT_##name,
#include "ir/deopt_reasons.def"
  DEOPT_REASON_COUNT
} DeoptReason;

typedef struct {
  const char *name, *description;
  bool soft; // nothing was guessed wrongly: the code had never run
} DeoptReasonInfo;

extern const DeoptReasonInfo deopt_reasons[DEOPT_REASON_COUNT];

typedef enum {
#define RULE(name, ...) RULE_##name,
#include "ir/rules.def"
  RULE_COUNT
} Rule;

typedef struct {
  const char *name, *description;
} RuleInfo;

extern const RuleInfo rules[RULE_COUNT];
