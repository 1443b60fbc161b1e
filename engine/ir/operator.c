// The tables of operators, deoptimization reasons and rules.
#include "ir/operator.h"

#define OPERATOR(name, values, result, traits, parameter, description)                             \
  extern const ParamFormat param_format_##parameter;
#include "ir/operators.def"

const Operator operators[OPCODE_COUNT] = {
#define OPERATOR(name, values, result, traits, parameter, description)                             \
  {#name, description, &param_format_##parameter, values, REP_##result, traits},
#include "ir/operators.def"
};

const DeoptReasonInfo deopt_reasons[DEOPT_REASON_COUNT] = {
#define DEOPT_REASON(name, soft, description) {#name, description, soft},
#include "ir/deopt_reasons.def"
};

const RuleInfo rules[RULE_COUNT] = {
#define RULE(name, description) {#name, description},
#include "ir/rules.def"
};

void param_print(Text *out, Opcode opcode, Param param) {
  const ParamFormat *format = operators[opcode].format;
  if (format->names)
    text_add(out, format->names[param.integer]);
  else if (format->print)
    format->print(out, param);
}

bool param_parse(struct Graph *graph, Opcode opcode, const char *text, Param *param) {
  const ParamFormat *format = operators[opcode].format;
  *param = NO_PARAM;
  if (format->parse) return format->parse(graph, text, param);
  if (!*text) return true;
  for (; format->names && format->names[param->integer]; param->integer++)
    if (strcmp(format->names[param->integer], text) == 0) return true;
  return false;
}
