// Programs to and from traces and bytes.
#include "runner/program.h"

#include "runner/engine_options.h"

void program_init(Program *program) {
  *program = (Program){0};
  program->options.arena = program->entries.arena = program->arguments.arena = &program->arena;
  program->files.arena = program->links.arena = &program->arena;
}

void program_release(Program *program) { arena_free(&program->arena); }

void program_add_word(Program *program, Words *words, const char *word) {
  VECTOR_PUSH(words, arena_strdup(&program->arena, word));
}

void program_add_file(Program *program, const char *path, const char *text, size_t length) {
  Arena *arena = &program->arena;
  VECTOR_PUSH(&program->files, ((ProgramFile){arena_strdup(arena, path),
                                              arena_strndup(arena, text, length), length}));
}

bool program_engine_options(Program *program, EngineOptions *options, Text *error) {
  *options = engine_default_options();
  VECTOR_EACH (word, &program->options) {
    if (!engine_option_apply(options, *word, &program->arena, error)) return false;
  }
  const char *problem = engine_check_options(options);
  if (problem) text_add(error, problem);
  return !problem;
}

// ---- Bytes ----

#define WORD_LISTS(program)                                                                        \
  { &(program)->options, &(program)->entries, &(program)->arguments, &(program)->links }

static void put_bytes(Text *out, const char *bytes, size_t length) {
  bytes_put(out, length);
  text_append(out, bytes, length);
}

static const char *get_bytes(ByteReader *reader, Arena *arena, size_t *length) {
  *length = bytes_get_count(reader);
  reader->next += *length;
  return arena_strndup(arena, reader->next - *length, *length);
}

void program_encode(const Program *program, Text *out) {
  const Words *lists[] = WORD_LISTS(program);
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    bytes_put(out, lists[i]->count);
    VECTOR_EACH (word, lists[i]) put_bytes(out, *word, strlen(*word));
  }
  VECTOR_EACH (file, &program->files) {
    put_bytes(out, file->path, strlen(file->path));
    put_bytes(out, file->text, file->length);
  }
}

void program_decode(Program *program, const void *bytes, size_t length) {
  program_init(program);
  ByteReader reader = {(char *)bytes, (char *)bytes + length, false}; // only read
  Words *lists[] = WORD_LISTS(program);
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    for (uint32_t count = bytes_get_count(&reader); count; count--)
      VECTOR_PUSH(lists[i], get_bytes(&reader, &program->arena, &length));
  while (bytes_left(&reader)) {
    ProgramFile file = {.path = get_bytes(&reader, &program->arena, &length)};
    file.text = get_bytes(&reader, &program->arena, &file.length);
    VECTOR_PUSH(&program->files, file);
  }
}

// ---- Traces ----

// One word on each line, with \n for a line break in a word and \\ for a backslash.
static void store_words(TraceSink *sink, const char *name, const Words *words) {
  Text lines = {0};
  VECTOR_EACH (word, words) {
    for (const char *c = *word; *c; c++)
      *c == '\n' || *c == '\\' ? text_add(&lines, *c == '\n' ? "\\n" : "\\\\")
                               : text_add_char(&lines, *c);
    text_add_char(&lines, '\n');
  }
  sink_fact(sink, "program", name, lines.chars);
  text_free(&lines);
}

Words program_fact_lines(const Trace *trace, const char *name, Arena *arena) {
  Words words = {.arena = arena};
  const char *lines = trace_fact(trace, "program", name);
  char *word = arena_strdup(arena, lines ? lines : ""), *out = word;
  for (const char *c = word; *c; c++) {
    if (*c == '\n') {
      *out++ = 0;
      VECTOR_PUSH(&words, word);
      word = out;
    } else {
      *out++ = c[0] == '\\' && c[1] && *++c == 'n' ? '\n' : *c; // NOLINT(bugprone-*): in order
    }
  }
  return words;
}

void program_store(const Program *program, TraceSink *sink) {
  store_words(sink, "options", &program->options);
  store_words(sink, "entries", &program->entries);
  store_words(sink, "arguments", &program->arguments);
}

bool program_from_trace(Program *program, const Trace *trace) {
  program->options = program_fact_lines(trace, "options", &program->arena);
  program->entries = program_fact_lines(trace, "entries", &program->arena);
  program->arguments = program_fact_lines(trace, "arguments", &program->arena);
  TRACE_EACH (source, trace->sources)
    program_add_file(program, source->name, source->text, strlen(source->text));
  TRACE_EACH (fact, trace->facts) {
    if (!fact->text) continue;
    if (strcmp(fact->topic, "file") == 0)
      program_add_file(program, fact->name, fact->text, strlen(fact->text));
    if (strcmp(fact->topic, "link") != 0) continue;
    program_add_word(program, &program->links, fact->name);
    program_add_word(program, &program->links, fact->text);
  }
  return program->entries.count && program->files.count;
}

bool program_has_entry(const Trace *trace, const Words *entries, const TraceSource *source) {
  VECTOR_EACH (entry, entries) {
    const char *real = trace_fact(trace, "link", *entry);
    if (strcmp(source->name, *entry) == 0 || (real && strcmp(source->name, real) == 0)) return true;
  }
  return false;
}
