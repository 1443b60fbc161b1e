// The text of the parameters in common.def and js.def.
#include "ir/frame_state.h"
#include "ir/js_params.h"
#include "number/number.h"

#include <inttypes.h>

const ParamFormat param_format_None = {0};
const ParamFormat param_format_BranchHint = {.names = (const char *[]){"", "True", "False", NULL}};

const ParamFormat param_format_DeoptReason = {.names = (const char *[]){
#define DEOPT_REASON(name, ...) #name,
#include "ir/deopt_reasons.def"
                                                  NULL}};

static void print_integer(Text *out, Param param) { text_printf(out, "%" PRId64, param.integer); }

static bool parse_integer(UNUSED Graph *graph, const char *text, Param *param) {
  char *end;
  param->integer = strtoll(text, &end, 0);
  return !*end;
}

const ParamFormat param_format_Integer = {.print = print_integer, .parse = parse_integer};

static void print_number(Text *out, Param param) {
  char digits[NUMBER_CHARS_MAX];
  number_to_chars(param.number, digits);
  text_add(out, number_is_minus_zero(param.number) ? "-0" : digits);
}

static bool parse_number(UNUSED Graph *graph, const char *text, Param *param) {
  char *end;
  param->number = strtod(text, &end);
  return !*end;
}

const ParamFormat param_format_Number = {.print = print_number, .parse = parse_number};

// An address differs from run to run, and would make equal graphs look different.
const ParamFormat param_format_Address = {.parse = parse_integer};

static const char *const oddball_names[] = {
    [BITS_HOLE] = "hole", [BITS_NULL] = "null",           [BITS_FALSE] = "false",
    [BITS_TRUE] = "true", [BITS_UNDEFINED] = "undefined", [BITS_EXCEPTION] = "exception"};

static void print_cell(Text *out, Value value) {
  switch (as_cell(value)->kind) {
  case CELL_RECORD: text_add(out, "<cell>"); break;
  case CELL_VALUE_ARRAY: text_add(out, "<values>"); break;
  case CELL_CONTEXT: text_add(out, "<context>"); break;
  case CELL_SHAPE: shape_describe(out, as_pointer(value)); break;
  case CELL_FUNCTION: value = value_of(as_function(value)->shared); FALLTHROUGH;
  case CELL_SHARED_FUNCTION:
    text_printf(out, "<function %s>", string_to_utf8(shared_display_name(as_pointer(value)), NULL));
    break;
  default: text_add(out, as_cell(value)->kind >= CELL_STRING ? describe(value) : "<cell>");
  }
}

static void print_value(Text *out, Param param) {
  if (param.bits < COUNT_OF(oddball_names))
    text_add(out, oddball_names[param.bits]);
  else
    print_cell(out, (Value){param.bits});
}

static bool parse_value(UNUSED Graph *graph, const char *text, Param *param) {
  for (param->bits = 0; param->bits < COUNT_OF(oddball_names); param->bits++)
    if (oddball_names[param->bits] && strcmp(oddball_names[param->bits], text) == 0) return true;
  return false;
}

const ParamFormat param_format_Value = {.print = print_value, .parse = parse_value};

static void print_frame_state(Text *out, Param param) {
  const FrameStateInfo *info = param.pointer;
  if (info->kind == FRAME_STATE_CONTINUATION) {
    text_add(out, info->name);
    return;
  }
  if (info->shared)
    text_printf(out, "%s @", string_to_utf8(shared_display_name(info->shared), NULL));
  text_printf(out, "%u", info->bytecode_offset);
}

static bool parse_frame_state(Graph *graph, const char *text, Param *param) {
  FrameStateInfo *info = ARENA_NEW(graph->arena, FrameStateInfo);
  bool parsed = parse_integer(graph, text, param);
  info->bytecode_offset = (uint32_t)param->integer;
  param->pointer = info;
  return parsed;
}

const ParamFormat param_format_FrameState = {.print = print_frame_state,
                                             .parse = parse_frame_state};

// ---- Feedback: "Int32", or "Int32|Double,String" where the operands differ, then ",Wide" ----

static const char *const seen_names[] = {"Int32",  "Double", "Boolean", "Nullish",
                                         "String", "Symbol", "BigInt",  "Object"};

static void print_seen(Text *out, uint32_t seen) {
  for (; seen; seen &= seen - 1)
    text_printf(out, "%s%s", seen_names[__builtin_ctz(seen)], seen & (seen - 1) ? "|" : "");
}

static void print_hint(Text *out, Param param) {
  print_seen(out, feedback_left(param.bits));
  if (feedback_right(param.bits) != feedback_left(param.bits)) {
    text_add_char(out, ',');
    print_seen(out, feedback_right(param.bits));
  }
  if (feedback_wide_result(param.bits)) text_add(out, ",Wide");
}

static uint64_t parse_seen(const char *text) {
  uint64_t seen = 0;
  for (uint32_t i = 0; i < COUNT_OF(seen_names); i++) {
    const char *found = strstr(text, seen_names[i]);
    if (found && found < text + strcspn(text, ",")) seen |= 1U << i;
  }
  return seen;
}

static bool parse_hint(UNUSED Graph *graph, const char *text, Param *param) {
  const char *comma = strchr(text, ',');
  uint64_t left = parse_seen(text), right = comma ? parse_seen(comma + 1) : 0;
  param->bits = OPERAND_FEEDBACK(left, right ? right : left, strstr(text, ",Wide") != NULL);
  return left || !*text;
}

const ParamFormat param_format_Hint = {.print = print_hint, .parse = parse_hint};

OperationHint node_hint(const Node *node) {
  uint64_t word = node_feedback(node);
  uint32_t seen = feedback_left(word) | feedback_right(word);
  if (seen == SEEN_INT32)
    return feedback_wide_result(word) ? OPERANDS_SMALL_INPUTS : OPERANDS_SMALL;
  if (seen == SEEN_STRING) return OPERANDS_STRING;
  if (seen == SEEN_OBJECT) return OPERANDS_RECEIVER;
  if (!seen || seen >= SEEN_STRING) return OPERANDS_ANY;
  return seen & (SEEN_BOOLEAN | SEEN_NULLISH) ? OPERANDS_NUMBER_OR_ODDBALL : OPERANDS_NUMBER;
}

static void print_property(Text *out, Param param) {
  const PropertyParam *property = param.pointer;
  if (property && property->name.bits) text_add(out, describe_key(property->name));
}

const ParamFormat param_format_Property = {.print = print_property};

static void print_context_slot(Text *out, Param param) {
  text_printf(out, "slot %u, depth %u", param.pair.first, param.pair.second);
}

const ParamFormat param_format_ContextSlot = {.print = print_context_slot};

static void print_helper(Text *out, Param param) {
  if (param.pointer) text_add(out, ((const Helper *)param.pointer)->name);
}

const ParamFormat param_format_Helper = {.print = print_helper};

const ParamFormat param_format_ArgumentsKind = {
    .names = (const char *[]){"Mapped", "Unmapped", "Rest", NULL}};
