// Making modules, and the two expressions that reach them at run time.
#include "bytegen/bytegen.h"
#include "language/module_record.h"
#include "language/runtime_calls.h"
#include "runtime/builtin.h"
#include "runtime/jobs.h"

ModuleHooks module_hooks;

static Module *module_new(Context *context, uint32_t request_count) {
  Module *module = RECORD_NEW(Module, async_parents.storage);
  module->context = context;
  module->exports = object_new_of_class(&plain_class, NULL);
  object_make_unique(module->exports);
  module->requested = value_array_new(request_count);
  return module;
}

static void add_export(Module *module, Key name, uint32_t number) {
  object_put(module->exports, name, value_from_int32((int32_t)number), PROPERTY_DEFAULT);
}

// Functions can be called before the module runs, from a module in a cycle with it.
static Context *new_module_context(Script *script, const Scope *scope) {
  Context *context =
      context_new(NULL, bytegen_describe_scope(scope), scope->context_slot_count, VALUE_UNDEFINED);
  SCOPE_EACH_VARIABLE(variable, scope)
  if (variable->location == LOCATION_CONTEXT && variable->starts_as_hole)
    *context_slot(context, variable->index) = VALUE_HOLE;
  NODE_EACH(declaration, scope->functions)
  *context_slot(context, declaration->declared_function.variable->index) =
      value_of(script_new_closure(script, declaration->declared_function.function, context));
  return context;
}

Value module_from_script(Script *script) {
  TRY(script_parse(script, &(ParseOptions){.goal = PARSE_MODULE}));
  const Program *program = script->program;
  Module *module =
      module_new(new_module_context(script, program->root->body->scope), program->requests.count);
  module->script = script;
  HEAP_STORE(module->context, extension, value_of(module));
  for (uint32_t i = 0; i < program->exports.count; i++)
    if (program->exports.items[i].kind != EXPORT_STAR)
      add_export(module, key_from_name(program->exports.items[i].export_name), i);
  return value_of(module);
}

// ---- Modules made by the host

static Value export_value(Module *module, Value value, bool export_properties) {
  ValueList names = {0};
  if (export_properties && is_object(value)) TRY(enumerable_own_names(as_object(value), &names));
  HEAP_STORE(module, context, context_new(NULL, NULL, names.count + 1, value));
  for (uint32_t i = 0; i < names.count; i++) {
    Key name = key_from_string(as_string(value_list_items(&names)[i]));
    HEAP_STORE(module->context, slots[i + 1], TRY(object_get(as_object(value), name)));
    add_export(module, name, CONTEXT_FIRST_SLOT + i + 1);
  }
  add_export(module, KEY("default"), CONTEXT_FIRST_SLOT);
  return value_of(module);
}

Value module_from_value(Value value, bool export_properties) {
  Module *module = module_new(NULL, 0);
  module->status = MODULE_LINKED;
  return export_value(module, value, export_properties);
}

Module *module_from_maker(Value make, String *path) {
  Module *module = module_new(NULL, 0);
  module->status = MODULE_LINKED;
  module->make = as_function(make);
  module->path = path;
  module->promised = object_new_of_class(&plain_class, NULL);
  return module;
}

ModuleBinding module_promise_export(Module *module, Key name) {
  Value holder = object_own_value(module->promised, name);
  if (is_hole(holder)) {
    holder = value_of(context_new(NULL, NULL, 1, VALUE_UNDEFINED));
    object_put(module->promised, name, holder, PROPERTY_DEFAULT);
  }
  return (ModuleBinding){as_pointer(holder), CONTEXT_FIRST_SLOT, false};
}

static Value keep_promise(Module *module, Key name) {
  ModuleBinding binding = module_resolve_export(module, name);
  if (!binding.context)
    return throw_syntax_error("The requested module '%s' does not provide an export named '%s'",
                              string_to_utf8(module->path, NULL), describe_key(name));
  Context *holder = as_pointer(object_own_value(module->promised, name));
  HEAP_STORE(holder, slots[0], *context_slot(binding.context, binding.slot));
  return VALUE_UNDEFINED;
}

Value module_make_value(Module *module) {
  if (!module->make) return VALUE_UNDEFINED;
  TRY(export_value(module, TRY(call(value_of(module->make), VALUE_UNDEFINED, 0, NULL)), true));
  module->make = NULL;
  module_refill_namespace(module);
  ValueList names = {0};
  ordinary_own_keys(module->promised, &names);
  for (size_t i = 0; i < names.count; i++)
    TRY(keep_promise(module, key_unpack(names.storage->items[i])));
  return VALUE_UNDEFINED;
}

// ---- Running

Value module_run(Module *module) {
  TRY(module_link(module));
  return value_of(module_evaluate(module));
}

RUNTIME_FUNCTION(runtime_import_meta) {
  const Context *context = as_function(arguments[0])->context;
  while (context->previous) context = context->previous;
  Module *module = as_pointer(context->extension);
  if (!module->meta) {
    HEAP_STORE(module, meta, object_new_of_class(&plain_class, NULL));
    if (module_hooks.initialize_meta) module_hooks.initialize_meta(module->script, module->meta);
  }
  return value_of(module->meta);
}

// ---- import()

typedef struct {
  Cell cell;
  Promise *promise;
  Script *referrer;
  String *specifier, *type;
  Module *module;
} DynamicImport;

static Value read_attribute(DynamicImport *import, Object *attributes, String *name) {
  Value value = TRY(object_get(attributes, key_from_string(name)));
  if (!is_string(value)) return throw_type_error("Import attribute values must be strings");
  if (!string_equals_ascii(name, "type"))
    return throw_type_error("Import attribute %s is not supported", describe(value_of(name)));
  HEAP_STORE(import, type, as_string(value));
  return value;
}

static Value read_options(DynamicImport *import, Value options) {
  if (is_undefined(options)) return options;
  if (!is_object(options))
    return throw_type_error("The second argument of import() must be an object");
  Value attributes = TRY(object_get(as_object(options), KEY("with")));
  if (is_undefined(attributes)) return attributes;
  if (!is_object(attributes)) return throw_type_error("The 'with' option must be an object");
  ValueList names = {0};
  TRY(enumerable_own_names(as_object(attributes), &names));
  for (uint32_t i = 0; i < names.count; i++)
    TRY(read_attribute(import, as_object(attributes), as_string(value_list_items(&names)[i])));
  return attributes;
}

static Value finish_import(Value data, Value result, bool is_rejected) {
  const DynamicImport *import = as_pointer(data);
  promise_complete(import->promise,
                   is_rejected ? throw_value(result) : value_of(module_namespace(import->module)));
  return VALUE_UNDEFINED;
}

static Value load_and_run(DynamicImport *import) {
  Value module = TRY(module_hooks.load(import->referrer, import->specifier, import->type));
  HEAP_STORE(import, module, as_pointer(module));
  promise_subscribe(as_pointer(TRY(module_run(import->module))), finish_import, value_of(import));
  return VALUE_UNDEFINED;
}

// A job, so that it never starts while another module is being evaluated.
static Value run_import(Value data, UNUSED Value b, UNUSED Value c) {
  DynamicImport *import = as_pointer(data);
  if (is_exception(load_and_run(import))) promise_reject(import->promise, take_exception());
  return VALUE_UNDEFINED;
}

static Value start_import(DynamicImport *import, Value specifier, Value options) {
  HEAP_STORE(import, specifier, TRY_STRING(specifier));
  TRY(read_options(import, options));
  job_enqueue(run_import, value_of(import), VALUE_UNDEFINED, VALUE_UNDEFINED);
  return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(runtime_dynamic_import) {
  DynamicImport *import = RECORD_NEW(DynamicImport, module);
  import->promise = promise_new();
  import->referrer = as_function(arguments[0])->shared->script;
  while (import->referrer->parent) import->referrer = (Script *)import->referrer->parent;
  if (is_exception(start_import(import, arguments[1], arguments[2])))
    promise_reject(import->promise, take_exception());
  return value_of(import->promise);
}
