#include "runtime/call_site.h"

#include "bytecode/bytecode.h"
#include "runtime/builtin.h"

#include <stdio.h>

uint32_t noted_call_position(NotedCall call) {
  return bytecode_position_at(call.shared->bytecode, (uint32_t)call.bytecode_offset);
}

static SourceLocation locate(NotedCall call) {
  return script_locate(call.shared->script, noted_call_position(call));
}

void noted_call_describe(StringBuilder *text, NotedCall call) {
  String *name = shared_display_name(call.shared);
  SourceLocation location = locate(call);
  char numbers[32];
  snprintf(numbers, sizeof numbers, ":%u:%u%s", location.line, location.column,
           name->length ? ")" : "");
  if (name->length && call.shared->flags & FUNCTION_CLASS) string_builder_add_ascii(text, "new ");
  string_builder_add(text, name);
  if (name->length) string_builder_add_ascii(text, " (");
  string_builder_add(text, call.shared->script->name);
  string_builder_add_ascii(text, numbers);
}

typedef struct {
  Object object;
  NotedCall call;
} CallSiteObject;

static const ObjectClass call_site_class = {CLASS_LAYOUT("CallSite", CallSiteObject, call.shared)};

// A trace keeps no receivers or closures, so questions about them get fixed answers.
typedef enum {
  ANSWER_FILE,
  ANSWER_NAME,
  ANSWER_LINE,
  ANSWER_COLUMN,
  ANSWER_POSITION,
  ANSWER_IS_CLASS,
  ANSWER_IS_NO_CLASS,
  ANSWER_IS_EVAL,
  ANSWER_FALSE,
  ANSWER_NULL,
  ANSWER_UNDEFINED,
} Answer;

BUILTIN(answer) {
  NotedCall call = THIS(CallSiteObject, &call_site_class)->call;
  String *name = shared_display_name(call.shared);
  switch ((Answer)VARIANT) {
  case ANSWER_FILE: return value_of(call.shared->script->name);
  case ANSWER_NAME: return name->length ? value_of(name) : VALUE_NULL;
  case ANSWER_LINE: return value_from_int64(locate(call).line);
  case ANSWER_COLUMN: return value_from_int64(locate(call).column);
  case ANSWER_POSITION: return value_from_int64(noted_call_position(call));
  case ANSWER_IS_CLASS: return value_from_bool(call.shared->flags & FUNCTION_CLASS);
  case ANSWER_IS_NO_CLASS: return value_from_bool(!(call.shared->flags & FUNCTION_CLASS));
  case ANSWER_IS_EVAL: return value_from_bool(call.shared->script->parent);
  case ANSWER_FALSE: return VALUE_FALSE;
  case ANSWER_NULL: return VALUE_NULL;
  case ANSWER_UNDEFINED: return VALUE_UNDEFINED;
  }
  UNREACHABLE();
}

BUILTIN(call_site_to_string) {
  StringBuilder text = {0};
  noted_call_describe(&text, THIS(CallSiteObject, &call_site_class)->call);
  return string_builder_result(&text);
}

static const Member methods[] = {
    METHOD_VARIANT("getFileName", answer, 0, ANSWER_FILE),
    METHOD_VARIANT("getScriptNameOrSourceURL", answer, 0, ANSWER_FILE),
    METHOD_VARIANT("getFunctionName", answer, 0, ANSWER_NAME),
    METHOD_VARIANT("getLineNumber", answer, 0, ANSWER_LINE),
    METHOD_VARIANT("getColumnNumber", answer, 0, ANSWER_COLUMN),
    METHOD_VARIANT("getPosition", answer, 0, ANSWER_POSITION),
    METHOD_VARIANT("isConstructor", answer, 0, ANSWER_IS_CLASS),
    METHOD_VARIANT("isToplevel", answer, 0, ANSWER_IS_NO_CLASS),
    METHOD_VARIANT("isEval", answer, 0, ANSWER_IS_EVAL),
    METHOD_VARIANT("isNative", answer, 0, ANSWER_FALSE),
    METHOD_VARIANT("isAsync", answer, 0, ANSWER_FALSE),
    METHOD_VARIANT("isPromiseAll", answer, 0, ANSWER_FALSE),
    METHOD_VARIANT("getMethodName", answer, 0, ANSWER_NULL),
    METHOD_VARIANT("getTypeName", answer, 0, ANSWER_NULL),
    METHOD_VARIANT("getPromiseIndex", answer, 0, ANSWER_NULL),
    METHOD_VARIANT("getThis", answer, 0, ANSWER_UNDEFINED),
    METHOD_VARIANT("getFunction", answer, 0, ANSWER_UNDEFINED),
    METHOD_VARIANT("getEvalOrigin", answer, 0, ANSWER_UNDEFINED),
    METHOD("toString", call_site_to_string, 0),
    {0},
};

Value call_site_new(NotedCall call) {
  static Object *prototype;
  if (!prototype)
    builtin_add_members(builtin_new_prototype(&prototype, vm.intrinsics.object_prototype),
                        "CallSite.prototype", methods);
  CallSiteObject *site = object_new_of_class(&call_site_class, prototype);
  site->call = call;
  return value_of(site);
}
