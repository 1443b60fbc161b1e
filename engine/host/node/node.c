// Node's globals, and the moments in a program's life that `process` takes part in.
#include "host/node/library.h"

NodeHost node_host;

// Each is an accessor until it is first read or written, so that it costs nothing before.
static const struct {
  const char *name, *module;
  bool is_whole_module;
} LAZY_GLOBALS[] = {
    {"process", "process", true},
    {"performance", "perf_hooks", false},
    {"Buffer", "buffer", false},
    {"atob", "buffer", false},
    {"btoa", "buffer", false},
    {"TextEncoder", "internal/encoding", false},
    {"TextDecoder", "internal/encoding", false},
    {"structuredClone", "internal/clone", false},
    {"DOMException", "internal/dom_exception", true},
    {"Event", "internal/event_target", false},
    {"CustomEvent", "internal/event_target", false},
    {"EventTarget", "internal/event_target", false},
    {"AbortController", "internal/event_target", false},
    {"AbortSignal", "internal/event_target", false},
    {"URL", "url", false},
    {"URLSearchParams", "url", false},
};

BUILTIN(settle_global) {
  const char *name = LAZY_GLOBALS[VARIANT].name, *module = LAZY_GLOBALS[VARIANT].module;
  Value value = argc ? argv[0]
                     : TRY(LAZY_GLOBALS[VARIANT].is_whole_module ? library_require(module)
                                                                 : library_export(module, name));
  PropertyDescriptor settled = data_descriptor(value, PROPERTY_HIDDEN);
  TRY(object_define_own(vm.global, key_from_c(name), &settled));
  return value;
}

void node_install(const NodeHost *hooks) {
  node_host = *hooks;
  nanoseconds_since_start();
  builtin_add_global("global", value_of(vm.global));
  console_install();
  for (size_t i = 0; i < COUNT_OF(LAZY_GLOBALS); i++) {
    Member accessor[] = {ACCESSOR_VARIANT(LAZY_GLOBALS[i].name, settle_global, settle_global, i),
                         {0}};
    builtin_add_members(vm.global, "globalThis", accessor);
  }
}

Value node_emit(const char *event, Value first, Value second) {
  if (!library_is_loaded("process")) return VALUE_FALSE;
  return invoke(TRY(library_require("process")), KEY("emit"),
                ARGUMENTS(text_value(event), first, second));
}

Value node_emit_before_exit(void) {
  if (!library_is_loaded("process")) return VALUE_FALSE;
  return node_emit("beforeExit",
                   value_from_int32(TRY_INT32(TRY(library_export("process", "exitCode")))),
                   VALUE_UNDEFINED);
}

Value node_finish(bool failed) {
  if (!library_is_loaded("process")) return value_from_int32(failed);
  Value finish = TRY(library_export("process", "_finish"));
  return value_from_int32(TRY_INT32(TRY(
      call(finish, VALUE_UNDEFINED, ARGUMENTS(failed ? value_from_int32(1) : VALUE_UNDEFINED)))));
}

Value node_inspect_uncaught(Value value) {
  return call(TRY(library_export("internal/inspect", "inspectUncaught")), VALUE_UNDEFINED,
              ARGUMENTS(value));
}
