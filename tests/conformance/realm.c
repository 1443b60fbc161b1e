// See realm.h.
#include "conformance/realm.h"

#include "builtins/binary/binary.h"
#include "builtins/json/json.h"
#include "language/compile.h"
#include "language/module.h"
#include "runtime/builtin.h"
#include "runtime/jobs.h"
#include "runtime/promise.h"

#include <libgen.h>
#include <stdio.h>

static Arena paths;

static struct {
  Object *modules; // by type and path
  String *printed; // an async test prints its verdict
} roots;

static Value read_source(const char *path) {
  Text text = {0};
  if (!text_read_file(&text, path)) return throw_type_error("cannot read %s", path);
  String *source = string_from_utf8(text_string(&text), text.length);
  text_free(&text);
  return value_of(source);
}

static Value run_harness_file(const Suite *suite, const char *name) {
  const char *path = arena_printf(&paths, "%s/harness/%s", suite->root, name);
  return script_run(script_new(string_from_c(path), as_string(TRY(read_source(path)))));
}

// ---- Modules

static Value load_module_file(const char *path, bool is_json) {
  const char *real = realpath(path, NULL);
  Key key = key_from_c(arena_printf(&paths, "%d%s", is_json, real ? real : path));
  Value module = object_own_value(roots.modules, key);
  if (!is_hole(module)) return module;
  String *source = as_string(TRY(read_source(path)));
  module = TRY(is_json ? module_from_value(TRY(json_parse(source)), false)
                       : module_from_script(script_new(string_from_c(path), source)));
  object_put(roots.modules, key, module, PROPERTY_DEFAULT);
  return module;
}

static Value load_module(Script *referrer, String *specifier, String *type) {
  char *folder = dirname(arena_strdup(&paths, string_to_utf8(referrer->name, NULL)));
  return load_module_file(arena_printf(&paths, "%s/%s", folder, string_to_utf8(specifier, NULL)),
                          type && string_equals_ascii(type, "json"));
}

// ---- Globals

BUILTIN(host_print) {
  String *text = TRY_STRING(ARG(0));
  if (!roots.printed) roots.printed = text;
  return VALUE_UNDEFINED;
}

BUILTIN(host_eval_script) { return script_run(script_new(vm.empty_string, TRY_STRING(ARG(0)))); }

BUILTIN(host_detach) {
  if (!is_instance(ARG(0), &array_buffer_class)) return throw_type_error("not an ArrayBuffer");
  array_buffer_detach(as_pointer(argv[0]));
  return VALUE_NULL;
}

BUILTIN(host_collect) {
  heap_collect_all();
  return VALUE_UNDEFINED;
}

static bool fail_with_exception(char message[MESSAGE_SIZE]) {
  Value thrown = take_exception(), text = to_string(thrown);
  snprintf(message, MESSAGE_SIZE, "%s",
           is_exception(text) ? describe(thrown) : string_to_utf8(as_string(text), NULL));
  return false;
}

bool realm_prepare(const Suite *suite, char message[MESSAGE_SIZE]) {
  static const Member globals[] = {METHOD("print", host_print, 1), {0}};
  static const Member members[] = {METHOD("evalScript", host_eval_script, 1),
                                   METHOD("detachArrayBuffer", host_detach, 1),
                                   METHOD("gc", host_collect, 0),
                                   {0}};
  heap_add_roots(&roots, sizeof roots);
  roots.modules = object_new();
  module_hooks.load = load_module;
  builtin_add_members(vm.global, "globalThis", globals);
  object_put(builtin_add_namespace("$262", members), KEY("global"), value_of(vm.global),
             PROPERTY_DEFAULT);
  if (is_exception(run_harness_file(suite, "assert.js")) ||
      is_exception(run_harness_file(suite, "sta.js")))
    return fail_with_exception(message);
  return true;
}

// ---- One test

static Value run_as_module(const Test *test) {
  Promise *evaluation =
      as_pointer(TRY(module_run(as_pointer(TRY(load_module_file(test->file, false))))));
  TRY(jobs_run());
  if (evaluation->state == PROMISE_PENDING) return throw_type_error("the module never finished");
  return evaluation->state == PROMISE_REJECTED ? throw_value(evaluation->result) : VALUE_UNDEFINED;
}

static Value run_test(const Suite *suite, const Test *test, bool is_strict) {
  if (strings_have(&test->flags, "async")) TRY(run_harness_file(suite, "doneprintHandle.js"));
  VECTOR_EACH (name, &test->includes) TRY(run_harness_file(suite, *name));
  if (strings_have(&test->flags, "module")) return run_as_module(test);
  String *source = string_from_utf8(test->source.chars, test->source.length);
  if (is_strict) source = string_join(string_from_c("\"use strict\";\n"), source);
  TRY(script_run(script_new(string_from_c(test->file), source)));
  return jobs_run();
}

static Value is_expected_error(const Test *test, Value thrown) {
  if (!test->expected_error || !is_object(thrown)) return VALUE_FALSE;
  Value name = TRY(value_get(TRY(value_get(thrown, KEY("constructor"))), KEY("name")));
  return value_from_bool(is_string(name) &&
                         string_equals_ascii(as_string(name), test->expected_error));
}

bool realm_run(const Suite *suite, const Test *test, bool is_strict, char message[MESSAGE_SIZE]) {
  if (is_exception(run_test(suite, test, is_strict))) {
    Value thrown = take_exception();
    if (is_true(is_expected_error(test, thrown))) return true;
    vm.exception = thrown;
    return fail_with_exception(message);
  }
  if (test->expected_error) {
    snprintf(message, MESSAGE_SIZE, "no %s was thrown", test->expected_error);
    return false;
  }
  if (!strings_have(&test->flags, "async")) return true;
  snprintf(message, MESSAGE_SIZE, "%s",
           roots.printed ? string_to_utf8(roots.printed, NULL) : "$DONE was never called");
  return strcmp(message, "Test262:AsyncTestComplete") == 0;
}
