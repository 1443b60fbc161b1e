// Finds scripts on disk and numbers sources and functions.
#include "import/scripts.h"

#include "base/chars.h"
#include "trace/catalog.h"
#include "trace/files.h"
#include "trace/location.h"
#include "trace/quota.h"
#include "trace/utf8.h"

#include <sys/stat.h>

// Node 8 compiles a module with this before it, and counts positions so.
static const char OLD_WRAPPER[] = "(function (exports, require, module, __filename, __dirname) { ";

typedef struct {
  TraceSource source; // `id` is NO_ID until it is used; `text` is NULL if it was not found
  const char *file;   // the text on disk
} Script;

void scripts_init(Scripts *scripts, Trace *trace, const char *folder, bool may_read) {
  *scripts = (Scripts){.trace = trace, .folder = folder, .may_read = may_read};
  scripts->scripts.arena = scripts->by_text.arena = scripts->by_name.arena = &scripts->arena;
  scripts->hints.arena = scripts->functions.arena = &scripts->arena;
}

void scripts_finish(Scripts *scripts) {
  VECTOR_EACH (function, &scripts->functions)
    catalog_add(scripts->trace, TABLE_FUNCTIONS, function);
  arena_free(&scripts->arena);
}

// ---- Scripts on disk ----

static char *path_of(Scripts *scripts, const char *name) {
  if (!has_prefix(name, "file://")) return arena_strdup(&scripts->arena, name);
  char *path = arena_strdup(&scripts->arena, name + strlen("file://")), *out = path;
  for (const char *in = path; *in && *in != '?' && *in != '#'; in++) {
    bool escape = in[0] == '%' && in[1] && in[2];
    *out++ = escape ? (char)strtol((char[]){in[1], in[2], 0}, NULL, 16) : *in;
    in += escape ? 2 : 0;
  }
  *out = 0;
  return path;
}

// A trace from a stranger must not be able to draw any file of ours into what we pack and share.
static bool looks_like_script(const char *path, const char *text) {
  static const char *const endings[] = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts"};
  for (size_t i = 0; i < COUNT_OF(endings); i++)
    if (has_suffix(path, endings[i])) return true;
  return has_prefix(text, "#!") && memmem(text, strcspn(text, "\n"), "node", 4);
}

static const char *read_script(Scripts *scripts, const char *path) {
  struct stat status;
  Text bytes = {0}, text = {0};
  bool found = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
               (size_t)status.st_size < QUOTA_SOURCE_BYTES / 4 && text_read_file(&bytes, path) &&
               looks_like_script(path, text_string(&bytes));
  if (found) {
    Chars chars = chars_from_utf8(text_string(&bytes), bytes.length); // as Node decodes it
    text_add_chars(&text, chars);
    free((void *)chars.data);
    utf8_repair(text.chars, text.length);
  }
  const char *copy = found ? arena_strdup(&scripts->arena, text_string(&text)) : NULL;
  text_free(&bytes);
  text_free(&text);
  return copy;
}

static Script *find_script(Scripts *scripts, const char *name) {
  MapValue *known = string_map_find(&scripts->scripts, name, strlen(name));
  if (known) return known->pointer;
  Script *script = ARENA_NEW(&scripts->arena, Script);
  const char *path = path_of(scripts, name);
  script->source = (TraceSource){.id = NO_ID, .name = path, .fragment_start = NO_ID};
  if (scripts->may_read && *path && *path != '/')
    script->file =
        read_script(scripts, arena_printf(&scripts->arena, "%s/%s", scripts->folder, path));
  if (scripts->may_read && !script->file) script->file = read_script(scripts, path);
  name = arena_strdup(&scripts->arena, name);
  return string_map_insert(&scripts->scripts, name, strlen(name))->pointer = script;
}

static void use_script(Scripts *scripts, Script *script, const char *text) {
  script->source.id = scripts->source_count++;
  script->source.text = text;
  source_index_lines(&script->source, &scripts->arena);
  catalog_add(scripts->trace, TABLE_SOURCES, &script->source);
}

static bool starts_with_function(const char *text, const SummaryFunction *function) {
  return has_prefix(text, function->text);
}

// Node compiles a file as it is, without its byte order mark, or in a wrapper.
static const char *form_that_fits(Scripts *scripts, const char *file,
                                  const SummaryFunction *function) {
  const char *bare = file + utf8_bom_length(file);
  int32_t unwrapped = function->start - (int32_t)strlen(OLD_WRAPPER);
  if (starts_with_function(utf8_skip_units(file, function->start), function)) return file;
  if (starts_with_function(utf8_skip_units(bare, function->start), function)) return bare;
  if (unwrapped >= 0 && starts_with_function(utf8_skip_units(bare, unwrapped), function))
    return arena_printf(&scripts->arena, "%s%s\n});", OLD_WRAPPER, bare);
  return NULL;
}

static int32_t script_holding(Scripts *scripts, const char *name, const SummaryFunction *function) {
  Script *script = find_script(scripts, name);
  if (script->source.id != NO_ID) {
    const char *text = source_text_at(&script->source, function->start);
    return text && starts_with_function(text, function) ? script->source.id : NO_ID;
  }
  const char *text = script->file ? form_that_fits(scripts, script->file, function) : NULL;
  if (text) use_script(scripts, script, text);
  return script->source.id;
}

int32_t scripts_locate(Scripts *scripts, const char *name, int32_t line, int32_t column,
                       int32_t *offset) {
  Script *script = find_script(scripts, name);
  if (script->source.id == NO_ID && script->file) use_script(scripts, script, script->file);
  if (script->source.id == NO_ID) return NO_ID;
  *offset = source_offset(&script->source, line, column);
  return *offset == NO_ID ? NO_ID : script->source.id;
}

// ---- Functions ----

static int32_t source_of(Scripts *scripts, const SummaryFunction *function) {
  int32_t source = script_holding(scripts, function->script, function);
  VECTOR_EACH (hint, &scripts->hints) {
    if (source == NO_ID && !*function->script) source = script_holding(scripts, *hint, function);
  }
  if (source != NO_ID) return source;
  catalog_add(scripts->trace, TABLE_SOURCES,
              &(TraceSource){.id = scripts->source_count,
                             .name = path_of(scripts, function->script),
                             .text = function->text,
                             .fragment_start = function->start});
  return scripts->source_count++;
}

// The entry is one more than the function's id, or 0 if the function is new.
static MapValue *entry_for(Scripts *scripts, Text *key) {
  MapValue *entry = string_map_find(&scripts->by_text, key->chars, key->length);
  if (!entry)
    entry = string_map_insert(&scripts->by_text,
                              arena_copy(&scripts->arena, key->chars, key->length), key->length);
  text_free(key);
  return entry;
}

static TraceFunction *add_function(Scripts *scripts, const char *name) {
  VECTOR_PUSH(&scripts->functions, ((TraceFunction){(int32_t)scripts->functions.count, NO_ID,
                                                    arena_strdup(&scripts->arena, name), NO_ID,
                                                    NO_ID, NO_ID, NO_ID, NULL}));
  return &VECTOR_LAST(&scripts->functions);
}

int32_t scripts_function(Scripts *scripts, const SummaryFunction *function) {
  size_t length = strlen(function->text);
  Text key = {0};
  text_printf(&key, "%d %lx %s", function->start, hash_bytes(function->text, length),
              function->script);
  MapValue *entry = entry_for(scripts, &key);
  if (!entry->number) {
    TraceFunction *added = add_function(scripts, function->name);
    entry->number = (uint64_t)added->id + 1;
    added->source = source_of(scripts, function);
    added->start = function->start;
    added->end = (int32_t)MIN((int64_t)function->start +
                                  utf8_count_units(function->text, function->text + length),
                              INT32_MAX);
    MapValue *named = string_map_insert(&scripts->by_name, added->name, strlen(added->name));
    named->number = named->number ? UINT64_MAX : (uint64_t)added->id + 1;
  }
  TraceFunction *row = &scripts->functions.items[entry->number - 1];
  row->bytecode_size = MAX(row->bytecode_size, function->bytecode_size);
  row->invocations = MAX(row->invocations, function->invocations);
  return row->id;
}

int32_t scripts_function_named(const Scripts *scripts, const char *name) {
  MapValue *named = *name ? string_map_find(&scripts->by_name, name, strlen(name)) : NULL;
  return named && named->number != UINT64_MAX ? (int32_t)named->number - 1 : NO_ID;
}

int32_t scripts_bare_function(Scripts *scripts, const char *name, Span identity) {
  Text key = {0};
  text_printf(&key, "bare %.*s %s", (int)identity.length, identity.length ? identity.start : "",
              name);
  MapValue *entry = entry_for(scripts, &key);
  if (!entry->number) entry->number = (uint64_t)add_function(scripts, name)->id + 1;
  return (int32_t)entry->number - 1;
}
