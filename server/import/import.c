// Walks a folder, summarizes its files side by side, and builds the catalog.
#include "import/import.h"

#include "import/bodies.h"
#include "import/help.h"
#include "import/isolate.h"
#include "trace/files.h"
#include "trace/parallel.h"
#include "trace/utf8.h"

#include <dirent.h>
#include <sys/stat.h>

typedef struct {
  const char *log;
  Summaries files;
} Folder;

typedef struct {
  const ImportOptions *options;
  Arena arena;
  VECTOR(Folder) folders;
  Summaries files; // of all folders
  Scripts scripts;
  const char *version;
  bool synchronous, concurrent;
  uint32_t hidden_count; // of files that hold no JavaScript function
} Import;

bool import_recognizes(const char *bytes, size_t length) {
  Scanner scanner = scanner_over((Span){bytes, length});
  if (length >= 3) scanner.next += utf8_bom_length(bytes);
  JSON_MEMBERS (key, &scanner) return span_is(key, "function");
  return false;
}

// ---- Finding the files ----

static void add_file(Import *import, Folder *folder, const char *path, size_t root_length) {
  Summary *summary = summary_new();
  summary->path = arena_strdup(&summary->arena, path);
  char *name = arena_strdup(&summary->arena, path + root_length);
  utf8_repair(name, strlen(name));
  summary->compilation.file = name;
  const char *dash = strrchr(path_base_name(path), '-');
  if (dash) summary->number = (int32_t)span_integer((Span){dash + 1, strlen(dash + 1)});
  VECTOR_PUSH(&folder->files, summary);
  VECTOR_PUSH(&import->files, summary);
}

static int by_number(const void *a, const void *b) {
  const Summary *x = *(Summary *const *)a, *y = *(Summary *const *)b;
  return x->number != y->number ? (x->number > y->number) - (x->number < y->number)
                                : strcmp(x->path, y->path);
}

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// Folders inside count only where there is nothing of V8's beside them.
static void add_folder(Import *import, const char *path, size_t root_length, bool look_inside) {
  struct dirent **entries = NULL;
  int count = scandir(path, &entries, NULL, versionsort);
  Folder folder = {0};
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    const char *inner = arena_printf(&import->arena, "%s/%s", path, name);
    if (!has_prefix(name, "turbo") || !is_file(inner)) continue;
    if (has_suffix(name, ".json")) add_file(import, &folder, inner, root_length);
    if (has_suffix(name, ".log")) folder.log = inner;
  }
  if (folder.files.count)
    qsort(folder.files.items, folder.files.count, sizeof(Summary *), by_number);
  bool found = folder.files.count || folder.log;
  if (found) VECTOR_PUSH(&import->folders, folder);
  for (int i = 0; i < count; i++) {
    if (look_inside && !found && *entries[i]->d_name != '.')
      add_folder(import, arena_printf(&import->arena, "%s/%s", path, entries[i]->d_name),
                 root_length, false);
    free(entries[i]);
  }
  free(entries);
}

// ---- Reading them ----

static void summarize(void *files, uint32_t index, Text *buffer) {
  summary_read(((Summaries *)files)->items[index], buffer);
}

static void add_to_trace(Import *import, Folder *folder) {
  Summaries kept = {0};
  VECTOR_EACH (file, &folder->files) {
    Summary *summary = *file;
    bool hidden = summary->builtin && !import->options->builtins;
    import->hidden_count += hidden;
    if (!hidden)
      catalog_add_fact(import->scripts.trace, "damage", summary->compilation.file,
                       summary->compilation.damage);
    if (summary->readable && !hidden)
      VECTOR_PUSH(&kept, summary);
    else
      summary_free(summary);
  }
  VECTOR_FREE(&folder->files);
  Text text = {0};
  if (folder->log && !text_read_file(&text, folder->log))
    catalog_add_fact(import->scripts.trace, "damage", "log", "The file cannot be read.");
  V8Log log;
  v8_log_read(&log, (Span){text.chars, text.length});
  if (log.version.length && !import->version)
    import->version = span_copy(log.version, &import->arena);
  import->synchronous |= log.synchronous;
  import->concurrent |= log.concurrent;
  isolate_add(&import->scripts, &kept, &log);
  arena_free(&log.arena);
  text_free(&text);
}

static void add_facts(Import *import) {
  Trace *trace = import->scripts.trace;
  const char *mode = import->concurrent ? "concurrent" : import->synchronous ? "synchronous" : NULL;
  catalog_add_fact(trace, "trace", "mode", mode ? mode : import->options->mode);
  if (import->hidden_count)
    catalog_add_fact(trace, "trace", "hidden",
                     arena_printf(&import->arena, "%u", import->hidden_count));
  catalog_add_fact(trace, "trace", "state", "done");
  catalog_add_fact(trace, "trace", "producer",
                   import->version ? arena_printf(&import->arena, "V8 %s", import->version) : "V8");
}

static bool has_anything(const Import *import) {
  VECTOR_EACH (file, &import->files) {
    if ((*file)->readable) return true;
  }
  VECTOR_EACH (folder, &import->folders) {
    if (folder->log) return true;
  }
  return false;
}

static Trace *build_trace(Import *import, const char *folder) {
  Trace *trace = catalog_new(v8_bodies_new());
  const ImportOptions *options = import->options;
  scripts_init(&import->scripts, trace, folder, options->read_scripts);
  for (const char *const *hint = options->script_hints; hint && *hint; hint++)
    VECTOR_PUSH(&import->scripts.hints, *hint);
  VECTOR_EACH (each, &import->folders) add_to_trace(import, each);
  add_facts(import);
  help_add_to_catalog(trace);
  scripts_finish(&import->scripts);
  catalog_finish(trace);
  return trace;
}

Trace *import_v8(const char *path, const ImportOptions *options, Text *error) {
  Import import = {.options = options};
  import.folders.arena = import.files.arena = &import.arena;
  const char *folder = path;
  if (is_folder(path)) {
    add_folder(&import, path, strlen(path) + 1, true);
  } else {
    size_t length = (size_t)(path_base_name(path) - path);
    folder = length ? arena_strndup(&import.arena, path, length) : ".";
    VECTOR_PUSH(&import.folders, (Folder){0});
    add_file(&import, import.folders.items, path, length);
  }
  run_in_parallel(summarize, &import.files, import.files.count, options->progress);
  bool usable = has_anything(&import);
  if (!import.files.count && !usable)
    text_printf(error, "%s holds no turbo-*.json file", path);
  else if (!usable)
    text_printf(error, "%s: %s", import.files.items[0]->path,
                import.files.items[0]->compilation.damage);
  Trace *trace = build_trace(&import, folder);
  arena_free(&import.arena);
  return usable ? trace : (trace_close(trace), NULL);
}
