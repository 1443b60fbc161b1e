// Loading a graph of modules, and joining its imports to exports.
#include "base/map.h"
#include "bytegen/bytegen.h"
#include "language/module_record.h"
#include "runtime/property.h"

#include <stdio.h>

static uint32_t walk_count;

// ---- Exports

// The (module, name) pairs that one resolution has asked for.
static bool is_first_visit(Map *visited, const Module *module, Key name) {
  uint64_t name_id = key_is_index(name) ? key_index(name) : (uint32_t)name.bits | 1;
  MapValue *seen = map_insert(visited, (uint64_t)(uint32_t)(uintptr_t)module << 32 | name_id);
  return !seen->number++;
}

static ModuleBinding resolve(Module *module, Key name, Map *visited);

static ModuleBinding resolve_through_stars(Module *module, Key name, Map *visited) {
  ModuleBinding found = {0};
  VECTOR_EACH (entry, &module_program(module)->exports) {
    if (entry->kind != EXPORT_STAR) continue;
    ModuleBinding binding = resolve(module_requested(module, entry->request), name, visited);
    bool differs = binding.context != found.context || binding.slot != found.slot;
    if (binding.is_ambiguous || (binding.context && found.context && differs))
      return (ModuleBinding){.is_ambiguous = true};
    if (binding.context) found = binding;
  }
  return found;
}

static ModuleBinding resolve(Module *module, Key name, Map *visited) {
  if (module->make) return module_promise_export(module, name);
  Value number = object_own_value(module->exports, name);
  if (!module->script)
    return (ModuleBinding){is_hole(number) ? NULL : module->context, as_int32(number), false};
  const ExportEntry *entry =
      is_hole(number) ? NULL : &module_program(module)->exports.items[as_int32(number)];
  if (entry && entry->kind == EXPORT_LOCAL)
    return (ModuleBinding){module->context, entry->variable->index, false};
  if (!is_first_visit(visited, module, name) || (!entry && key_equal(name, KEY("default"))))
    return (ModuleBinding){0};
  if (!entry) return resolve_through_stars(module, name, visited);
  Module *source = module_requested(module, entry->request);
  return entry->kind == EXPORT_NAMESPACE
             ? module_namespace_binding(source)
             : resolve(source, key_from_name(entry->import_name), visited);
}

ModuleBinding module_resolve_export(Module *module, Key name) {
  Map visited = {0};
  ModuleBinding binding = resolve(module, name, &visited);
  map_free(&visited);
  return binding;
}

static void collect_names(Module *module, ValueList *names) {
  if (module->last_walk == walk_count) return;
  module->last_walk = walk_count;
  ordinary_own_keys(module->exports, names);
  if (!module->script) return;
  VECTOR_EACH (entry, &module_program(module)->exports)
    if (entry->kind == EXPORT_STAR) collect_names(module_requested(module, entry->request), names);
}

void module_exported_names(Module *module, ValueList *names) {
  walk_count++;
  collect_names(module, names);
}

// ---- Loading

static const char *quote(const Name *name) { return describe_key(key_from_name(name)); }

static Value throw_at(const Module *module, uint32_t position, const char *message) {
  return throw_error_in_source(vm.intrinsics.syntax_error_prototype, message, module->script,
                               position, position + 1);
}

static Value load_request(const Module *module, const ModuleRequest *request) {
  String *type = NULL;
  VECTOR_EACH (attribute, &request->attributes) {
    if (!name_is(attribute->key, "type"))
      return throw_at(module, request->position, "The only import attribute is \"type\"");
    type = string_new(attribute->value->chars);
  }
  return module_hooks.load(module->script, string_new(request->specifier->chars), type);
}

// Lists every unlinked module that `root` reaches. Loading may run JavaScript, and so other walks.
static Value load_graph(Module *root, ValueList *unlinked, Map *listed) {
  value_list_push(unlinked, value_of(root));
  map_insert(listed, (uintptr_t)root)->number = true;
  for (size_t next = 0; next < unlinked->count; next++) {
    Module *module = as_pointer(value_list_items(unlinked)[next]);
    for (uint32_t i = 0; i < module->requested->capacity; i++) {
      if (!module_requested(module, i))
        value_array_set(module->requested, i,
                        TRY(load_request(module, &module_program(module)->requests.items[i])));
      Module *requested = module_requested(module, i);
      if (requested->status == MODULE_UNLINKED &&
          !map_insert(listed, (uintptr_t)requested)->number++)
        value_list_push(unlinked, value_of(requested));
    }
  }
  return VALUE_UNDEFINED;
}

static bool exports_all_of_unmade(const Module *module) {
  VECTOR_EACH (entry, &module_program(module)->exports)
    if (entry->kind == EXPORT_STAR && module_requested(module, entry->request)->make) return true;
  return false;
}

static Value make_values_from(Module *module, Map *visited) {
  if (map_insert(visited, (uintptr_t)module)->number++) return VALUE_UNDEFINED;
  TRY(check_stack());
  for (uint32_t i = 0; i < module->requested->capacity; i++)
    TRY(make_values_from(module_requested(module, i), visited));
  return module_make_value(module);
}

// `export *` must know its names for linking, and they come with the value. All such values are
// then made ahead of their turn, so that they keep their order among themselves.
static Value make_values_if_needed(const ValueList *unlinked) {
  Module **modules = (Module **)value_list_items(unlinked);
  size_t i = 0;
  while (i < unlinked->count && !exports_all_of_unmade(modules[i])) i++;
  if (i == unlinked->count) return VALUE_UNDEFINED;
  Map visited = {0};
  Value made = make_values_from(modules[0], &visited);
  map_free(&visited);
  return made;
}

// ---- Linking

static Value find_import(const Module *module, uint32_t request, const Name *name,
                         uint32_t position, ModuleBinding *binding) {
  *binding = module_resolve_export(module_requested(module, request), key_from_name(name));
  if (binding->context) return VALUE_UNDEFINED;
  char message[512];
  snprintf(message, sizeof message, "The requested module '%s' %s '%s'",
           quote(module_program(module)->requests.items[request].specifier),
           binding->is_ambiguous ? "contains conflicting star exports for name"
                                 : "does not provide an export named",
           quote(name));
  return throw_at(module, position, message);
}

static void *find_export(void *module, Chars name, uint32_t *slot) {
  if (((Module *)module)->make) return NULL;
  ModuleBinding binding = module_resolve_export(module, key_from_chars(name));
  *slot = binding.slot;
  return binding.context;
}

static Value link_imports(Module *module) {
  bytegen_find_export = find_export;
  ModuleBinding binding;
  VECTOR_EACH (entry, &module_program(module)->exports)
    if (entry->kind == EXPORT_INDIRECT)
      TRY(find_import(module, entry->request, entry->import_name, entry->position, &binding));
  VECTOR_EACH (entry, &module_program(module)->imports) {
    Value content;
    if (entry->import_name) {
      TRY(find_import(module, entry->request, entry->import_name, entry->position, &binding));
      entry->variable->import_slot = binding.slot;
      content = value_of(binding.context);
    } else {
      entry->variable->imported_module = module_requested(module, entry->request);
      content = value_of(module_namespace(entry->variable->imported_module));
    }
    *context_slot(module->context, entry->variable->index) = content;
    heap_write_barrier(module->context);
  }
  return VALUE_UNDEFINED;
}

Value module_link(Module *module) {
  if (module->status != MODULE_UNLINKED) return VALUE_UNDEFINED;
  ValueList unlinked = {0};
  Map listed = {0};
  Value loaded = load_graph(module, &unlinked, &listed);
  map_free(&listed);
  TRY(loaded);
  TRY(make_values_if_needed(&unlinked));
  Module **modules = (Module **)value_list_items(&unlinked);
  for (size_t i = unlinked.count; i--;) TRY(link_imports(modules[i]));
  for (size_t i = 0; i < unlinked.count; i++)
    if (modules[i]->status == MODULE_UNLINKED) modules[i]->status = MODULE_LINKED;
  return VALUE_UNDEFINED;
}
