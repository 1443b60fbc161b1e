#include "host/loader.h"

#include "host/files.h"
#include "host/node/node.h"
#include "host/resolve.h"
#include "language/compile.h"
#include "language/module.h"
#include "runtime/native_closure.h"
#include "runtime/promise.h"

static struct {
  Object *commonjs; // require.cache: `module` objects by path
  Object *modules;  // ES modules by path
  Object *main;     // require.main, or NULL
} loaded;

// A file that is ready to run: one of the three is set, and the others are holes.
typedef struct {
  Value module, wrapper, json;
} Compiled;

static bool is_builtin_path(const char *path) { return strncmp(path, "node:", 5) == 0; }

// `source` is NULL if the file has not been read.
static Value compile(const char *path, String *source, Compiled *compiled) {
  *compiled = (Compiled){.module = object_own_value(loaded.modules, key_from_c(path))};
  ModuleFormat format = as_int32(TRY(resolve_format(path)));
  if (format == FORMAT_JSON) return compiled->json = file_read_json(path);
  if (!is_hole(compiled->module) && format != FORMAT_COMMONJS) return compiled->module;
  if (!source) source = as_string(TRY(file_read_source(path)));
  Script *script = script_new(string_from_c(path), source);
  if (format != FORMAT_MODULE) {
    compiled->wrapper = script_compile_commonjs(script);
    if (!is_exception(compiled->wrapper) || format == FORMAT_COMMONJS) return compiled->wrapper;
    Value error = take_exception();
    if (!source_needs_module_goal(source)) return throw_value(error);
    compiled->wrapper = VALUE_HOLE;
  }
  compiled->module = TRY(module_from_script(script));
  set_field(loaded.modules, path, compiled->module);
  return compiled->module;
}

static Value require_es_module(Value module, const char *path) {
  Promise *evaluation = as_pointer(TRY(module_run(as_pointer(module))));
  evaluation->is_handled = true;
  if (evaluation->state == PROMISE_REJECTED) return throw_value(evaluation->result);
  if (evaluation->state == PROMISE_FULFILLED) return value_of(module_namespace(as_pointer(module)));
  return with_code("ERR_REQUIRE_ASYNC_MODULE",
                   throw_error(vm.intrinsics.error_prototype,
                               "require() cannot load %s, which uses top-level await", path));
}

static Object *new_commonjs_module(const char *path) {
  Object *module = object_new();
  set_field(module, "id", text_value(path));
  set_field(module, "path", text_value(path_parent(path)));
  set_field(module, "exports", value_of(object_new()));
  set_field(module, "filename", text_value(path));
  set_field(module, "loaded", VALUE_FALSE);
  set_field(module, "children", value_of(array_new(0)));
  set_field(module, "paths", value_of(array_new(0)));
  return module;
}

static Value run_commonjs(Object *module, const char *path, Value wrapper) {
  Value require = loader_make_require(path), exports = object_own_value(module, KEY("exports"));
  object_put(module, KEY("require"), require, PROPERTY_HIDDEN);
  set_field(loaded.commonjs, path, value_of(module));
  Value result = call(wrapper, exports,
                      ARGUMENTS(exports, require, value_of(module), text_value(path),
                                text_value(path_parent(path))));
  if (is_exception(result)) {
    object_remove(loaded.commonjs, key_from_c(path));
    return result;
  }
  TRY(value_set(value_of(module), KEY("loaded"), VALUE_TRUE, false));
  return object_get(module, KEY("exports"));
}

// The exports of a file that is no ES module.
static Value evaluate_commonjs(const char *path, const Compiled *compiled) {
  Object *module = new_commonjs_module(path);
  if (loaded.main) object_put(module, KEY("parent"), value_of(loaded.main), PROPERTY_HIDDEN);
  if (is_hole(compiled->json)) return run_commonjs(module, path, compiled->wrapper);
  set_field(module, "exports", compiled->json);
  set_field(loaded.commonjs, path, value_of(module));
  return compiled->json;
}

// The exports of a built-in module or of one that is in require.cache; else the hole.
static Value known_exports(const char *path) {
  if (is_builtin_path(path)) return node_builtin_module(string_from_c(path), true);
  Value module = TRY(object_get(loaded.commonjs, key_from_c(path)));
  return is_object(module) ? object_get(as_object(module), KEY("exports")) : VALUE_HOLE;
}

// Variant 0 resolves for `require`, 1 for `import`.
BUILTIN(resolve_specifier) {
  if (!is_string(ARG(0)))
    return with_code("ERR_INVALID_ARG_TYPE",
                     throw_type_error("The \"id\" argument must be of type string. Received %s",
                                      describe(ARG(0))));
  return resolve_module(TRY_UTF8(argv[0]), TRY_UTF8(CAPTURED(0)), VARIANT);
}

BUILTIN(require) {
  const char *path = TRY_UTF8(TRY(resolve_specifier(callee, this, argc, argv, new_target)));
  Value exports = TRY(known_exports(path));
  if (!is_hole(exports)) return exports;
  Compiled compiled;
  TRY(compile(path, NULL, &compiled));
  bool is_es_module = is_hole(compiled.json) && is_hole(compiled.wrapper);
  return is_es_module ? require_es_module(compiled.module, path)
                      : evaluate_commonjs(path, &compiled);
}

static Function *new_resolver(FunctionEntry *entry, Value name, const char *path,
                              ResolveMode mode) {
  Function *function = native_new(entry, as_string(name), 1, 0, 1);
  HEAP_STORE(function->context, slots[0], text_value(path_parent(path)));
  function->shared->variant = mode;
  return function;
}

Value loader_make_require(const char *path) {
  Object *function = &new_resolver(require, STRING("require"), path, BY_REQUIRE)->object;
  set_field(function, "resolve",
            value_of(new_resolver(resolve_specifier, STRING("resolve"), path, BY_REQUIRE)));
  set_field(function, "main", loaded.main ? value_of(loaded.main) : VALUE_UNDEFINED);
  set_field(function, "extensions", value_of(object_new()));
  set_field(function, "cache", value_of(loaded.commonjs));
  return value_of(function);
}

// The folder that a script's imports start from. Eval code has its caller's.
static const char *referrer_folder(const Script *referrer) {
  while (referrer && referrer->parent) referrer = (const Script *)referrer->parent;
  return path_parent(path_absolute(referrer ? string_to_utf8(referrer->name, NULL) : "none"));
}

// Another module may have required the file since it was compiled.
BUILTIN(evaluate_imported) {
  const char *path = TRY_UTF8(CAPTURED(0));
  Value exports = TRY(known_exports(path));
  return is_hole(exports) ? evaluate_commonjs(path, &(Compiled){.wrapper = CAPTURED(1)}) : exports;
}

static Value module_of_file(const char *path, bool is_json) {
  Value exports = TRY(known_exports(path));
  if (!is_hole(exports)) return module_from_value(exports, !is_json);
  Compiled compiled;
  TRY(compile(path, NULL, &compiled));
  if (is_json) return module_from_value(TRY(evaluate_commonjs(path, &compiled)), false);
  if (is_hole(compiled.wrapper)) return compiled.module;
  Value name = text_value(path);
  Value make = NATIVE_CLOSURE(evaluate_imported, 0, CAPTURE(name, compiled.wrapper));
  return value_of(module_from_maker(make, as_string(name)));
}

static Value import_module(Script *referrer, String *specifier, String *type) {
  const char *path = TRY_UTF8(
      TRY(resolve_module(string_to_utf8(specifier, NULL), referrer_folder(referrer), BY_IMPORT)));
  bool is_json = path_ends_with(path, ".json");
  if (type ? !is_json || !string_equals_ascii(type, "json") : is_json)
    return throw_type_error("Module \"%s\" needs %s", path,
                            is_json ? "an import attribute of type \"json\"" : "no import type");
  // Under another key than its source, which `compile` takes for an ES module's.
  Key imported = key_from_c(host_format("exports of %s", path));
  Value module = object_own_value(loaded.modules, imported);
  if (!is_hole(module)) return module;
  module = TRY(module_of_file(path, is_json));
  object_put(loaded.modules, imported, module, PROPERTY_DEFAULT);
  return module;
}

BUILTIN(resolve_to_url) {
  Value path = TRY(resolve_specifier(callee, this, argc, argv, new_target));
  return is_builtin_path(TRY_UTF8(path)) ? path : text_value(path_to_url(TRY_UTF8(path)));
}

static void initialize_meta(Script *script, Object *meta) {
  const char *path = string_to_utf8(script->name, NULL);
  set_field(meta, "dirname", text_value(path_parent(path)));
  set_field(meta, "filename", value_of(script->name));
  set_field(meta, "resolve",
            value_of(new_resolver(resolve_to_url, STRING("resolve"), path, BY_IMPORT)));
  set_field(meta, "url", text_value(path_to_url(path)));
}

void loader_install(void) {
  heap_add_roots(&loaded, sizeof loaded);
  loaded.commonjs = object_new_of_class(&plain_class, NULL);
  loaded.modules = object_new_of_class(&plain_class, NULL);
  module_hooks = (ModuleHooks){import_module, initialize_meta};
}

Value loader_run_main(const char *path, String *source) {
  Compiled compiled;
  TRY(compile(path, source, &compiled));
  if (!is_hole(compiled.module)) return module_run(as_pointer(compiled.module));
  if (!is_hole(compiled.json)) return VALUE_UNDEFINED;
  loaded.main = new_commonjs_module(path);
  set_field(loaded.main, "id", STRING("."));
  TRY(run_commonjs(loaded.main, path, compiled.wrapper));
  return VALUE_UNDEFINED;
}
