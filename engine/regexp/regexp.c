// A pattern's life: checked when it is made, compiled for each width of subject that it meets, and
// translated to machine code when it has been interpreted for about as long as that takes.
#include "regexp/program.h"
#include "regexp/tree.h"

#include <unicode/utf16.h>

#define WORK_OF_A_CALL 20
#define WORK_BEFORE_TRANSLATION 2000

const RegExpTranslator *regexp_translator;

typedef struct {
  RegExpPattern public;
  RegExpProgram *programs[2]; // by `wide`
  Chars source;
  Arena arena;
} Pattern;

bool regexp_parse_flags(Chars letters, RegExpFlags *flags) {
  *flags = 0;
  for (uint32_t i = 0; i < letters.length; i++) {
    int bit = unit_place_in(chars_at(letters, i), REGEXP_FLAG_LETTERS);
    if (bit < 0 || *flags & 1 << bit) return false;
    *flags |= 1 << bit;
  }
  return (*flags & REGEXP_EITHER_UNICODE) != REGEXP_EITHER_UNICODE;
}

void regexp_print_flags(RegExpFlags flags, char letters[sizeof REGEXP_FLAG_LETTERS]) {
  for (int bit = 0; REGEXP_FLAG_LETTERS[bit]; bit++)
    if (flags >> bit & 1) *letters++ = REGEXP_FLAG_LETTERS[bit];
  *letters = 0;
}

const char *regexp_check(Chars pattern, RegExpFlags flags) {
  Arena scratch = {0};
  const char *error = regexp_parse(&scratch, pattern, flags, true, &(RegExpTree){0});
  arena_free(&scratch);
  return error;
}

static Chars keep_chars(Arena *arena, Chars chars) {
  bool wide = !chars_fit_latin1(chars);
  void *data = arena_alloc(arena, (size_t)chars.length << wide);
  chars_copy(data, wide, chars);
  return (Chars){data, chars.length, wide};
}

static RegExpPattern *new_pattern(Chars source, RegExpFlags flags, const RegExpTree *tree) {
  Pattern *pattern = xcalloc(1, sizeof *pattern);
  RegExpGroupName *names = ARENA_ARRAY(&pattern->arena, RegExpGroupName, tree->names.count);
  for (uint32_t i = 0; i < tree->names.count; i++)
    names[i] = (RegExpGroupName){keep_chars(&pattern->arena, tree->names.items[i].name),
                                 tree->names.items[i].capture};
  pattern->public = (RegExpPattern){flags, tree->capture_count, tree->names.count, names};
  pattern->source = keep_chars(&pattern->arena, source);
  return &pattern->public;
}

RegExpPattern *regexp_compile(Chars pattern, RegExpFlags flags, const char **error) {
  Arena scratch = {0};
  RegExpTree tree;
  *error = regexp_parse(&scratch, pattern, flags, true, &tree);
  RegExpPattern *compiled = *error ? NULL : new_pattern(pattern, flags, &tree);
  arena_free(&scratch);
  return compiled;
}

void regexp_free(RegExpPattern *pattern) {
  Pattern *owner = (Pattern *)pattern;
  for (size_t i = 0; i < COUNT_OF(owner->programs); i++)
    if (owner->programs[i] && owner->programs[i]->native)
      regexp_translator->release(owner->programs[i]);
  arena_free(&owner->arena);
  free(owner);
}

static NOINLINE RegExpResult run_cold(RegExpProgram *program, Chars subject, uint32_t start,
                                      uint32_t last_start, bool sticky) {
  if (regexp_translator && program->work <= WORK_BEFORE_TRANSLATION) {
    program->work += WORK_OF_A_CALL + (sticky ? 0 : subject.length - start);
    if (program->work > WORK_BEFORE_TRANSLATION) regexp_translator->translate(program);
  }
  if (program->native) return program->native(subject.data, subject.length, start, last_start);
  return regexp_interpret(program, subject, start, last_start);
}

RegExpResult regexp_match(RegExpPattern *pattern, Chars subject, uint32_t start, bool sticky,
                          const int32_t **captures) {
  Pattern *owner = (Pattern *)pattern;
  RegExpProgram *program = owner->programs[subject.wide];
  if (UNLIKELY(!program)) {
    program = regexp_compile_program(&owner->arena, owner->source, pattern->flags, subject.wide);
    if (!(owner->programs[subject.wide] = program)) return REGEXP_TOO_COMPLEX;
  }
  if (start > subject.length) return REGEXP_NO_MATCH;
  if (subject.wide && pattern->flags & REGEXP_EITHER_UNICODE && start < subject.length)
    U16_SET_CP_START((const uint16_t *)subject.data, 0, start);
  if (subject.length - start < program->min_length) return REGEXP_NO_MATCH;
  sticky |= program->anchored;
  uint32_t last_start = sticky ? start : subject.length - program->min_length;

  *captures = program->registers;
  if (LIKELY(program->native))
    return program->native(subject.data, subject.length, start, last_start);
  return run_cold(program, subject, start, last_start, sticky);
}
