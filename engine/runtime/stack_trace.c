// The `stack` property. The calls are noted when an error is made, and put into words when read.
#include "object/frame.h"
#include "runtime/builtin.h"
#include "runtime/call_site.h"

enum { MOST_CALLS = 200 };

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

static Value text_of_property(Object *error, Key key, Value fallback) {
  Value value = TRY(object_get(error, key));
  return is_undefined(value) ? fallback : to_string(value);
}

static Value format_stack(const CapturedStack *stack) {
  String *name = as_string(TRY(text_of_property(stack->error, KEY("name"), STRING("Error"))));
  String *message = as_string(TRY(text_of_property(stack->error, KEY("message"), STRING(""))));
  StringBuilder text = {0};
  string_builder_add(&text, name);
  if (name->length && message->length) string_builder_add_ascii(&text, ": ");
  string_builder_add(&text, message);
  for (uint32_t i = 0; i < stack->count; i++) {
    string_builder_add_ascii(&text, "\n    at ");
    noted_call_describe(&text, stack->calls[i]);
  }
  return string_builder_result(&text);
}

// Stacks that are read while the program's own formatter runs get the usual text.
static Value prepare_stack(const CapturedStack *stack) {
  static bool is_preparing;
  Value prepare = TRY(object_get(vm.intrinsics.error, KEY("prepareStackTrace")));
  if (is_preparing || !is_callable(prepare)) return format_stack(stack);
  Array *sites = array_new(stack->count);
  for (uint32_t i = 0; i < stack->count; i++) array_append(sites, call_site_new(stack->calls[i]));
  is_preparing = true;
  Value prepared =
      call(prepare, INTRINSIC_VALUE(error), ARGUMENTS(value_of(stack->error), value_of(sites)));
  is_preparing = false;
  return prepared;
}

BUILTIN(get_stack) {
  while (is_proxy(this) && ((Proxy *)as_pointer(this))->handler)
    this = value_of(((Proxy *)as_pointer(this))->target);
  CapturedStack *stack = stack_of(this);
  if (!stack) return VALUE_UNDEFINED;
  if (!is_hole(stack->text)) return stack->text;
  stack->text = VALUE_UNDEFINED; // for a getter of the message that reads the stack
  Value text = prepare_stack(stack);
  HEAP_STORE(stack, text, is_exception(text) ? VALUE_HOLE : text);
  return text;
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
  uint32_t position = noted_call_position(stack->calls[0]);
  return (SourceRange){stack->calls[0].shared->script, position, position + 1};
}
