// Finding and running the modules in lib/, which are embedded in the program.
#include "host/node/library.h"

#include "language/compile.h"

#define MODULE(id, name)                                                                           \
  __asm__(".pushsection .rodata\n.hidden node_source_" #id "\nnode_source_" #id                    \
          ":\n.incbin \"engine/host/node/lib/" name ".js\"\n.byte 0\n.popsection");                \
  extern const char node_source_##id[];
#include "host/node/library.def"

static const struct {
  const char *name, *source;
} MODULES[] = {
#define MODULE(id, name) {name, node_source_##id},
#include "host/node/library.def"
};

// Node's other modules. lib/internal/aliases.js supplies the first group.
// clang-format off
static const char *const ALIASES[] = {
    "assert/strict", "console", "fs/promises", "module", "path/posix", "sys", "timers",
    "timers/promises", "tty", "util/types", NULL};
static const char *const MISSING[] = {
    "async_hooks", "child_process", "cluster", "constants", "crypto", "dgram",
    "diagnostics_channel", "dns", "dns/promises", "domain", "http", "http2", "https", "inspector",
    "inspector/promises", "net", "path/win32", "punycode", "querystring", "readline",
    "readline/promises", "repl", "stream", "stream/consumers", "stream/promises", "stream/web",
    "tls", "trace_events", "v8", "vm", "wasi", "worker_threads", "zlib", NULL};
// clang-format on

static struct {
  Object *loaded[COUNT_OF(MODULES)]; // each a `module`
  Object *native;
  Function *require;
} roots;

static int find_module(const char *name) {
  for (size_t i = 0; i < COUNT_OF(MODULES); i++)
    if (strcmp(MODULES[i].name, name) == 0) return (int)i;
  return -1;
}

static bool is_listed(const char *const *names, const char *name) {
  while (*names && strcmp(*names, name) != 0) names++;
  return *names;
}

BUILTIN(require_from_library) {
  const char *name = TRY_UTF8(ARG(0));
  return strcmp(name, "internal/native") == 0 ? value_of(roots.native) : library_require(name);
}

BUILTIN(list_module_names) {
  Array *names = array_new(0);
  for (size_t i = 0; i < COUNT_OF(MODULES); i++)
    if (!strchr(MODULES[i].name, '/')) array_append(names, text_value(MODULES[i].name));
  for (const char *const *name = ALIASES; *name; name++) array_append(names, text_value(*name));
  for (const char *const *name = MISSING; *name; name++) array_append(names, text_value(*name));
  return value_of(names);
}

static void prepare(void) {
  static const Member own[] = {METHOD("moduleNames", list_module_names, 0), {0}};
  heap_add_roots(&roots, sizeof roots);
  roots.require = native_new(require_from_library, as_string(STRING("require")), 1, 0, 0);
  roots.native = object_new();
  const Member *tables[] = {own, native_bytes, native_files, native_objects, native_process};
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    builtin_add_members(roots.native, "native", tables[i]);
}

static Value run_module(int index, Object *module) {
  String *name = string_join(as_string(STRING("node:")), string_from_c(MODULES[index].name));
  Value body = TRY(script_compile_commonjs(script_new(name, string_from_c(MODULES[index].source))));
  Value exports = value_of(object_new());
  object_put(module, KEY("exports"), exports, PROPERTY_DEFAULT);
  return call(body, exports, ARGUMENTS(exports, value_of(roots.require), value_of(module)));
}

Value library_require(const char *name) {
  if (!roots.native) prepare();
  int index = find_module(name);
  CHECK(index >= 0);
  if (!roots.loaded[index] && is_exception(run_module(index, roots.loaded[index] = object_new()))) {
    roots.loaded[index] = NULL;
    return VALUE_EXCEPTION;
  }
  return object_get(roots.loaded[index], KEY("exports"));
}

Value library_export(const char *module, const char *name) {
  return value_get(TRY(library_require(module)), key_from_c(name));
}

bool library_is_loaded(const char *name) { return roots.loaded[find_module(name)]; }

static Value call_missing(const char *function, const char *name, Value exports) {
  return call(TRY(library_export("internal/missing", function)), VALUE_UNDEFINED,
              ARGUMENTS(text_value(name), exports));
}

Value node_builtin_module(String *specifier, bool defer_errors) {
  const char *name = string_to_utf8(specifier, NULL);
  bool prefixed = strncmp(name, "node:", 5) == 0;
  if (prefixed) name += 5;
  if (find_module(name) >= 0 && !strchr(name, '/'))
    return call_missing("addStandIns", name, TRY(library_require(name)));
  if (is_listed(ALIASES, name))
    return call_missing("addStandIns", name, TRY(library_export("internal/aliases", name)));
  if (!prefixed && !is_listed(MISSING, name)) return VALUE_HOLE;
  if (defer_errors) return call_missing("missingModule", name, VALUE_UNDEFINED);
  return throw_error(
      vm.intrinsics.error_prototype,
      "This engine has no module '%s'; to trace a program that needs it, use `turboscope node`",
      name);
}
