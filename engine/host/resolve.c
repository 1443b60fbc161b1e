// Each step gives a path as a string, or undefined to let the next one try.
#include "host/resolve.h"

#include "host/files.h"
#include "host/node/node.h"

typedef struct {
  const char *specifier, *folder;
  ResolveMode mode;
} Request;

#define throw_coded(code, ...)                                                                     \
  with_code(code, throw_error(vm.intrinsics.error_prototype, __VA_ARGS__))

static const char *utf8(Value string) { return string_to_utf8(as_string(string), NULL); }

static Value field(Value object, Key key) {
  Value value = is_object(object) ? object_own_value(as_object(object), key) : VALUE_HOLE;
  return is_hole(value) ? VALUE_UNDEFINED : value;
}

// The folder's parsed package.json, or undefined.
static Value read_package(const char *folder) {
  static Object *packages;
  if (!packages) builtin_new_prototype(&packages, NULL);
  Key key = key_from_c(folder);
  if (is_hole(object_own_value(packages, key))) {
    const char *path = path_resolve(folder, "package.json");
    object_put(packages, key, is_file(path) ? TRY(file_read_json(path)) : VALUE_UNDEFINED,
               PROPERTY_DEFAULT);
  }
  return object_own_value(packages, key);
}

// The nearest package.json at or above *folder, which moves to it; or undefined.
static Value enclosing_package(const char **folder) {
  for (; !path_ends_with(*folder, "/node_modules"); *folder = path_parent(*folder)) {
    Value package = TRY(read_package(*folder));
    if (!is_undefined(package) || strcmp(*folder, "/") == 0) return package;
  }
  return VALUE_UNDEFINED;
}

static Value try_file(const char *path) {
  const char *real = is_file(path) ? host_adopt(host.files->real_path(path)) : NULL;
  return real ? text_value(real) : VALUE_UNDEFINED;
}

static Value try_endings(const char *path) {
  static const char *const endings[] = {"", ".js", ".json", ".node"};
  Value found = VALUE_UNDEFINED;
  for (size_t i = 0; i < COUNT_OF(endings) && is_undefined(found); i++)
    found = try_file(host_format("%s%s", path, endings[i]));
  return found;
}

static Value try_folder(const char *folder) {
  Value main = field(TRY(read_package(folder)), KEY("main")), found = VALUE_UNDEFINED;
  if (is_string(main)) {
    const char *path = path_resolve(folder, utf8(main));
    if (is_undefined(found = try_endings(path))) found = try_endings(path_resolve(path, "index"));
  }
  return is_undefined(found) ? try_endings(path_resolve(folder, "index")) : found;
}

static Value try_path(const Request *request, const char *folder, const char *relative) {
  if (request->mode == BY_IMPORT) return try_file(path_resolve(folder, path_from_url(relative)));
  const char *path = path_resolve(folder, relative);
  bool names_folder = path_ends_with(relative, "/") || path_ends_with(relative, ".");
  Value found = names_folder ? VALUE_UNDEFINED : try_endings(path);
  return is_undefined(found) ? try_folder(path) : found;
}

// ---- "exports" and "imports"

static bool is_active_condition(Value name, ResolveMode mode) {
  return is_same(name, STRING("default")) || is_same(name, STRING("node")) ||
         is_same(name, mode == BY_IMPORT ? STRING("import") : STRING("require"));
}

// The string that applies among conditions and alternatives; null if it is blocked.
static Value choose_target(Value target, ResolveMode mode) {
  if (!is_object(target)) return is_string(target) ? target : VALUE_NULL;
  TRY(check_stack());
  ValueList names = {0};
  TRY(enumerable_own_names(as_object(target), &names));
  for (size_t i = 0; i < names.count; i++) {
    Value name = names.storage->items[i];
    if (!is_array(target) && !is_active_condition(name, mode)) continue;
    Value chosen = TRY(choose_target(field(target, TRY_KEY(name)), mode));
    if (is_string(chosen) || (is_null(chosen) && !is_array(target))) return chosen;
  }
  return VALUE_UNDEFINED;
}

// What the pattern's `*` stands for in `subpath`; NULL if it does not match.
static const char *match_pattern(const char *pattern, const char *subpath) {
  const char *star = strchr(pattern, '*');
  if (!star || strlen(subpath) < strlen(pattern) ||
      strncmp(pattern, subpath, star - pattern) != 0 || !path_ends_with(subpath, star + 1))
    return NULL;
  return host_format("%.*s", (int)(strlen(subpath) - strlen(pattern) + 1),
                     subpath + (star - pattern));
}

static Value fill_pattern(const char *target, const char *match) {
  Text text = {0};
  for (; *target; target++) {
    if (*target == '*')
      text_add(&text, match);
    else
      text_add_char(&text, *target);
  }
  return text_value(host_adopt(text_take(&text)));
}

// The target for `subpath` in a map of subpaths and patterns, of which the longest wins.
static Value map_subpath(Value map, const char *subpath, ResolveMode mode) {
  Value target = field(map, key_from_c(subpath));
  if (!is_undefined(target) || !is_object(map)) return choose_target(target, mode);
  ValueList names = {0};
  TRY(enumerable_own_names(as_object(map), &names));
  const char *best = "", *best_match = NULL;
  for (size_t i = 0; i < names.count; i++) {
    const char *pattern = utf8(names.storage->items[i]), *match = match_pattern(pattern, subpath);
    size_t base = strcspn(pattern, "*"), best_base = strcspn(best, "*");
    if (match && (base > best_base || (base == best_base && strlen(pattern) > strlen(best)))) {
      best = pattern;
      best_match = match;
    }
  }
  if (!best_match) return VALUE_UNDEFINED;
  target = TRY(choose_target(field(map, key_from_c(best)), mode));
  return is_string(target) ? fill_pattern(utf8(target), best_match) : target;
}

static Value is_subpath_map(Value exports) {
  ValueList names = {0};
  if (is_object(exports)) TRY(enumerable_own_names(as_object(exports), &names));
  return value_from_bool(names.count && *utf8(names.storage->items[0]) == '.');
}

static Value try_exports(const Request *request, const char *folder, Value exports,
                         const char *subpath) {
  Value target = VALUE_UNDEFINED;
  if (TRY_BOOL(is_subpath_map(exports)))
    target = TRY(map_subpath(exports, subpath, request->mode));
  else if (strcmp(subpath, ".") == 0)
    target = TRY(choose_target(exports, request->mode));
  if (is_string(target)) return try_file(path_resolve(folder, utf8(target)));
  return throw_coded("ERR_PACKAGE_PATH_NOT_EXPORTED",
                     "Package subpath '%s' is not defined by \"exports\" in %s/package.json",
                     subpath, folder);
}

// ---- Packages

static Value try_package_at(const Request *request, const char *folder, const char *subpath) {
  Value exports = field(TRY(read_package(folder)), KEY("exports"));
  if (!is_nullish(exports)) return try_exports(request, folder, exports, subpath);
  if (strcmp(subpath, ".") != 0) return try_path(request, folder, subpath);
  Value found = request->mode == BY_REQUIRE ? try_endings(folder) : VALUE_UNDEFINED;
  return is_undefined(found) ? try_folder(folder) : found;
}

static Value try_package(const Request *request) {
  const char *specifier = request->specifier, *end = strchrnul(specifier, '/');
  if (*specifier == '@' && *end) end = strchrnul(end + 1, '/');
  const char *name = host_format("%.*s", (int)(end - specifier), specifier);
  const char *subpath = host_format(".%s", end), *folder = request->folder;
  Value own = TRY(enclosing_package(&folder)), own_name = field(own, KEY("name"));
  if (is_string(own_name) && strcmp(utf8(own_name), name) == 0 &&
      !is_nullish(field(own, KEY("exports"))))
    return try_package_at(request, folder, subpath);
  for (folder = request->folder;; folder = path_parent(folder)) {
    const char *modules = path_resolve(folder, "node_modules");
    Value found = is_folder(modules)
                      ? TRY(try_package_at(request, path_resolve(modules, name), subpath))
                      : VALUE_UNDEFINED;
    if (!is_undefined(found) || strcmp(folder, "/") == 0) return found;
  }
}

static Value try_imports(const Request *request) {
  const char *folder = request->folder;
  Value imports = field(TRY(enclosing_package(&folder)), KEY("imports"));
  Value target = TRY(map_subpath(imports, request->specifier, request->mode));
  if (!is_string(target) || *utf8(target) == '#') return VALUE_UNDEFINED;
  return resolve_module(utf8(target), folder, request->mode);
}

static bool is_path(const char *specifier) {
  size_t dots = strspn(specifier, ".");
  return dots <= 2 && (specifier[dots] == '/' || (dots && !specifier[dots]));
}

static Value try_request(const Request *request) {
  const char *specifier = request->specifier;
  bool from_package = strstr(request->folder, "/node_modules/");
  if (!is_hole(TRY(node_builtin_module(string_from_c(specifier), from_package))))
    return text_value(
        host_format("%s%s", strncmp(specifier, "node:", 5) ? "node:" : "", specifier));
  if (request->mode == BY_IMPORT && strncmp(specifier, "file://", 7) == 0) specifier += 7;
  if (is_path(specifier)) return try_path(request, request->folder, specifier);
  return *specifier == '#' ? try_imports(request) : try_package(request);
}

Value resolve_module(const char *specifier, const char *folder, ResolveMode mode) {
  Value found =
      *specifier ? TRY(try_request(&(Request){specifier, folder, mode})) : VALUE_UNDEFINED;
  if (!is_undefined(found)) return found;
  return throw_coded(mode == BY_IMPORT ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND",
                     "Cannot find module '%s' from %s", specifier, folder);
}

Value resolve_format(const char *path) {
  if (path_ends_with(path, ".mjs")) return value_from_int32(FORMAT_MODULE);
  if (path_ends_with(path, ".cjs")) return value_from_int32(FORMAT_COMMONJS);
  if (path_ends_with(path, ".json")) return value_from_int32(FORMAT_JSON);
  if (path_ends_with(path, ".node"))
    return throw_coded("ERR_DLOPEN_DISABLED",
                       "Turboscope's engine cannot load the native addon %s. To trace this program "
                       "in Node.js, use `turboscope node`.",
                       path);
  const char *folder = path_parent(path);
  Value type = field(TRY(enclosing_package(&folder)), KEY("type"));
  return value_from_int32(strict_equal(type, STRING("module"))     ? FORMAT_MODULE
                          : strict_equal(type, STRING("commonjs")) ? FORMAT_COMMONJS
                                                                   : FORMAT_UNSTATED);
}
