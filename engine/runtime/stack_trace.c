// The `stack` property. The calls are noted when an error is made, and put into words when read.
#include "bytecode/bytecode.h"
#include "object/frame.h"
#include "runtime/builtin.h"

#include <stdio.h>

enum { MOST_CALLS = 200 };

typedef struct {
  SharedFunction *shared;
  uint64_t bytecode_offset;
} NotedCall;

typedef struct {
  Cell cell;
  Value text;    // what `stack` gives; the hole until it is first read or written
  Object *error; // as in Node, its name and message count as they are at the first reading
  uint64_t count;
  NotedCall calls[];
} CapturedStack;

typedef struct {
  NotedCall calls[MOST_CALLS];
  uint32_t count, limit;
  SharedFunction *skip_through;
} Capture;

static struct {
  Symbol *hidden_slot; // holds an object's CapturedStack
  Accessor *accessor;
} roots;

static bool note_call(const Activation *activation, void *data) {
  Capture *capture = data;
  if (capture->skip_through) {
    if (activation->shared == capture->skip_through) capture->skip_through = NULL;
  } else if (!(activation->shared->flags & FUNCTION_HIDDEN)) {
    capture->calls[capture->count++] = (NotedCall){activation->shared, activation->bytecode_offset};
  }
  return capture->count < capture->limit;
}

static uint32_t stack_trace_limit(void) {
  Object *error = vm.intrinsics.error;
  Value limit = error ? object_own_value(error, KEY("stackTraceLimit")) : VALUE_HOLE;
  return is_number(limit) && as_number(limit) > 0 ? (uint32_t)MIN(as_number(limit), MOST_CALLS) : 0;
}

// An inherited or own data property, found without running JavaScript.
static Value quiet_get(Object *object, Key key) {
  Value value = VALUE_HOLE;
  for (; object && is_hole(value); object = shape_of(object)->prototype)
    value = object_own_value(object, key);
  return is_hole(value) ? VALUE_UNDEFINED : value;
}

static CapturedStack *stack_of(Value value) {
  if (!is_object(value) || !roots.hidden_slot) return NULL;
  Value stack = quiet_get(as_object(value), key_from_symbol(roots.hidden_slot));
  return is_undefined(stack) ? NULL : as_pointer(stack);
}

static uint32_t call_position(NotedCall call) {
  return bytecode_position_at(call.shared->bytecode, (uint32_t)call.bytecode_offset);
}

static void add_call(StringBuilder *text, NotedCall call) {
  const SharedFunction *shared = call.shared;
  String *name = shared_display_name(shared);
  SourceLocation location = script_locate(shared->script, call_position(call));
  char numbers[32];
  snprintf(numbers, sizeof numbers, ":%u:%u%s", location.line, location.column,
           name->length ? ")" : "");
  string_builder_add_ascii(text, "\n    at ");
  string_builder_add(text, name);
  if (name->length) string_builder_add_ascii(text, " (");
  string_builder_add(text, shared->script->name);
  string_builder_add_ascii(text, numbers);
}

static Value format_stack(const CapturedStack *stack) {
  StringBuilder text = {0};
  Value name = quiet_get(stack->error, KEY("name")),
        message = quiet_get(stack->error, KEY("message"));
  string_builder_add(&text, as_string(is_string(name) ? name : STRING("Error")));
  if (is_string(message) && as_string(message)->length) {
    if (text.length) string_builder_add_ascii(&text, ": ");
    string_builder_add(&text, as_string(message));
  }
  for (uint32_t i = 0; i < stack->count; i++) add_call(&text, stack->calls[i]);
  return string_builder_result(&text);
}

BUILTIN(get_stack) {
  while (is_proxy(this) && ((Proxy *)as_pointer(this))->handler)
    this = value_of(((Proxy *)as_pointer(this))->target);
  CapturedStack *stack = stack_of(this);
  if (!stack) return VALUE_UNDEFINED;
  if (is_hole(stack->text)) HEAP_STORE(stack, text, TRY(format_stack(stack)));
  return stack->text;
}

BUILTIN(set_stack) {
  if (!is_object(this)) return VALUE_UNDEFINED;
  Value own = object_own_value(as_object(this), key_from_symbol(roots.hidden_slot));
  if (!is_hole(own)) {
    HEAP_STORE((CapturedStack *)as_pointer(own), text, ARG(0));
    return VALUE_UNDEFINED;
  }
  PropertyDescriptor descriptor = data_descriptor(ARG(0), PROPERTY_HIDDEN);
  TRY(object_define_own(as_object(this), KEY("stack"), &descriptor));
  return VALUE_UNDEFINED;
}

static void ensure_roots(void) {
  if (roots.accessor) return;
  heap_add_roots(&roots, sizeof roots);
  roots.hidden_slot = symbol_new(as_string(STRING("stack")), SYMBOL_PRIVATE);
  Function *getter = native_new(get_stack, NULL, 0, 0, 0);
  roots.accessor = accessor_new(value_of(getter), value_of(native_new(set_stack, NULL, 1, 0, 0)));
}

static void capture_into(Object *object, Value skip_through) {
  Capture capture;
  capture.count = 0;
  capture.limit = stack_trace_limit();
  capture.skip_through = is_function(skip_through) ? as_function(skip_through)->shared : NULL;
  if (capture.limit) stack_walk(note_call, &capture);
  size_t calls_size = capture.count * sizeof(NotedCall);
  CapturedStack *stack =
      heap_allocate(sizeof *stack + calls_size, (Cell){.kind = CELL_RECORD, .traced = TRACE_ALL});
  stack->count = capture.count;
  memcpy(stack->calls, capture.calls, calls_size);
  stack->error = object;
  object_put(object, key_from_symbol(roots.hidden_slot), value_of(stack), PROPERTY_WRITABLE);
}

void error_attach_stack(Object *error, Value skip_through) {
  ensure_roots();
  capture_into(error, skip_through);
  object_put(error, KEY("stack"), value_of(roots.accessor),
             PROPERTY_ACCESSOR | PROPERTY_CONFIGURABLE);
}

Value error_capture_stack(Object *object, Value skip_through) {
  ensure_roots();
  capture_into(object, skip_through);
  PropertyDescriptor descriptor =
      accessor_descriptor(roots.accessor->getter, roots.accessor->setter, PROPERTY_CONFIGURABLE);
  return object_define_or_throw(object, KEY("stack"), &descriptor);
}

SourceRange error_origin(Value error) {
  const ErrorObject *object = is_instance(error, &error_class) ? as_pointer(error) : NULL;
  if (object && object->script) return (SourceRange){object->script, object->start, object->end};
  const CapturedStack *stack = stack_of(error);
  if (!stack || !stack->count) return (SourceRange){0};
  uint32_t position = call_position(stack->calls[0]);
  return (SourceRange){stack->calls[0].shared->script, position, position + 1};
}
