// Gives the engine its files, from the disk or from the program, and notes what a trace needs for
// the program to run again without the disk.
#include "runner/execute.h"

#include "trace/files.h"
#include "trace/recording.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static struct {
  Program *program;
  TraceSink *sink;
  const EngineFiles *files;
  StringMap by_path, links, folders;
} current;

// ---- A program's own files ----

// An uploaded script lies at the root.
static const char *resolve(const char *path) {
  MapValue *link = string_map_find(&current.links, path, strlen(path));
  if (link) return link->pointer;
  if (strcmp(path, ".") == 0) return "/";
  return *path == '/' ? path : arena_printf(&current.program->arena, "/%s", path);
}

static const ProgramFile *find_file(const char *path) {
  path = resolve(path);
  MapValue *file = string_map_find(&current.by_path, path, strlen(path));
  return file ? file->pointer : NULL;
}

static EngineFileKind own_file_kind(const char *path) {
  if (find_file(path)) return ENGINE_FILE;
  path = resolve(path);
  return string_map_find(&current.folders, path, strlen(path)) ? ENGINE_FOLDER : ENGINE_NO_FILE;
}

static char *read_own_file(const char *path, size_t *length) {
  const ProgramFile *file = find_file(path);
  if (!file) return errno = ENOENT, NULL;
  return memcpy(xmalloc((*length = file->length) + 1), file->text, file->length + 1);
}

static char *own_real_path(const char *path) {
  bool exists = strcmp(path, ".") == 0 || own_file_kind(path) != ENGINE_NO_FILE;
  return exists ? xstrdup(resolve(path)) : (errno = ENOENT, NULL);
}

static void index_path(const char *path, ProgramFile *file) {
  if (file) string_map_insert(&current.by_path, path, strlen(path))->pointer = file;
  for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
    string_map_insert(&current.folders, path, MAX((size_t)(slash - path), 1));
}

static const EngineFiles *own_files(Program *program) {
  static const EngineFiles files = {read_own_file, own_file_kind, own_real_path};
  for (uint32_t i = 0; i + 1 < program->links.count; i += 2) {
    const char *path = program->links.items[i];
    string_map_insert(&current.links, path, strlen(path))->pointer =
        (char *)program->links.items[i + 1];
    index_path(path, NULL);
  }
  VECTOR_EACH (file, &program->files) index_path(resolve(file->path), file);
  return &files;
}

// ---- Noting what was read ----

// Scripts reach the trace as sources. JSON is all else that loading reads.
static char *read_and_note(const char *path, size_t *length) {
  char *bytes = current.files->read(path, length);
  if (bytes && current.sink && has_suffix(path, ".json")) {
    char *text = strndup(bytes, *length);
    sink_fact(current.sink, "file", path, text);
    free(text);
  }
  return bytes;
}

static char *resolve_and_note(const char *path) {
  char *real = current.files->real_path(path);
  if (real && current.sink && strcmp(real, path) != 0) sink_fact(current.sink, "link", path, real);
  return real;
}

static void finish_recording(int status, const char *failure) {
  if (!current.sink) return;
  char exited[48];
  snprintf(exited, sizeof exited, "the program exited with status %d", status);
  recording_stop(failure ? failure : status ? exited : NULL);
  Text error = {0};
  bool stored = current.sink->close(current.sink, &error);
  current.sink = NULL;
  if (stored) return;
  fflush(NULL);
  fprintf(stderr, "turboscope: %s. What was recorded before that is kept.\n", error.chars);
  _exit(status ? status : 1);
}

int program_execute(Program *program, const EngineOptions *options, Execution execution) {
  current.program = program;
  current.sink = execution.sink;
  current.files = program->files.count ? own_files(program) : &engine_disk_files;
  EngineSource *sources = ARENA_ARRAY(&program->arena, EngineSource, program->entries.count);
  for (uint32_t i = 0; i < program->entries.count; i++) sources[i].path = program->entries.items[i];
  if (execution.sink) {
    program_store(program, execution.sink);
    recording_start(execution.sink);
  }
  return engine_run(options,
                    &(EngineProgram){.sources = sources,
                                     .source_count = program->entries.count,
                                     .arguments = program->arguments.items,
                                     .argument_count = program->arguments.count,
                                     .files = &(EngineFiles){read_and_note, current.files->kind,
                                                             resolve_and_note},
                                     .output_to_stderr = execution.output_to_stderr,
                                     .on_end = finish_recording});
}
