// Scripts: their lines, and their and their functions' records.
#include "bytecode/bytecode.h"
#include "object/feedback.h"
#include "object/vm.h"
#include "turboscope/recorder.h"

// Reporting must not allocate cells, or a recorded run would collect at other times.
static const char *utf8_in(Text *text, String *string) {
  text_add_chars(text, string_chars(string));
  return text_string(text);
}

Script *script_new(String *name, String *source) {
  static int32_t next_id;
  Script *script = RECORD_NEW(Script, line_starts);
  script->name = name;
  script->source = source;
  script->host = VALUE_UNDEFINED;
  script->id = next_id++;
  if (RECORDING) {
    Text path = {0}, text = {0};
    utf8_in(&text, source);
    RECORD(source,
           &(RecordedSource){script->id, utf8_in(&path, name), text_string(&text), text.length});
    text_free(&path);
    text_free(&text);
  }
  return script;
}

static bool is_line_terminator(uint16_t unit) {
  return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
}

// Returns the number of lines, and fills `starts` unless it is NULL.
static uint32_t find_lines(Chars source, uint32_t *starts) {
  uint32_t count = 1;
  for (uint32_t i = 0; i < source.length; i++) {
    uint16_t unit = chars_at(source, i);
    if (!is_line_terminator(unit)) continue;
    if (unit == '\r' && i + 1 < source.length && chars_at(source, i + 1) == '\n') i++;
    if (starts) starts[count] = i + 1;
    count++;
  }
  return count;
}

static void ensure_lines(Script *script) {
  if (script->line_starts) return;
  Chars source = string_chars(script->source);
  script->line_count = find_lines(source, NULL);
  HEAP_STORE(script, line_starts, scratch_new(script->line_count * sizeof(uint32_t)));
  find_lines(source, script->line_starts);
}

SourceLocation script_locate(Script *script, uint32_t offset) {
  ensure_lines(script);
  uint32_t low = 0, high = script->line_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(script->line_starts[middle] <= offset ? &low : &high) = middle;
  }
  return (SourceLocation){low + 1, offset - script->line_starts[low] + 1};
}

String *script_line(Script *script, uint32_t line) {
  ensure_lines(script);
  Chars source = string_chars(script->source);
  uint32_t start = script->line_starts[line - 1], end = start;
  while (end < source.length && !is_line_terminator(chars_at(source, end))) end++;
  return string_slice(script->source, start, end);
}

int32_t shared_record(SharedFunction *shared) {
  static int32_t next_id;
  if (!RECORDING || !shared->script) return NO_ID;
  if (shared->id == NO_ID) shared->id = next_id++;
  Text name = {0};
  RecordedFunction function = {
      .id = shared->id,
      .source = shared->script->id,
      .name = utf8_in(&name, shared_display_name(shared)),
      .start = (int32_t)shared->start,
      .end = (int32_t)shared->end,
      .bytecode_size = shared->bytecode ? (int32_t)shared->bytecode->length : NO_ID,
      .invocations =
          shared->feedback ? (int64_t)shared->feedback->words[FEEDBACK_INVOCATION_COUNT] : 0,
      .not_optimized = shared->not_optimized,
  };
  RECORD(function, &function);
  text_free(&name);
  return shared->id;
}
