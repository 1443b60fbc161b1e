// Replacer functions and `$` templates.
#include "builtins/string/replacement.h"

#include "builtins/string/append.h"
#include "builtins/string/find.h"

Value replacement_start(Replacement *replacement, String *subject, Value replacer) {
  *replacement = (Replacement){subject, replacer, .is_function = is_callable(replacer)};
  if (replacement->is_function) return VALUE_UNDEFINED;
  replacement->replacer = TRY(to_string(replacer));
  replacement->has_dollar = chars_contain_unit(string_chars(as_string(replacement->replacer)), '$');
  return VALUE_UNDEFINED;
}

ALWAYS_INLINE Chars capture_chars(const Replacement *replacement, const ReplacedMatch *match,
                                  size_t index) {
  if (!match->offsets)
    return string_chars(is_undefined(match->captures[index]) ? vm.empty_string
                                                             : as_string(match->captures[index]));
  int32_t start = match->offsets[2 * index], end = match->offsets[2 * index + 1];
  return chars_slice(string_chars(replacement->subject), (uint32_t)MAX(start, 0),
                     (uint32_t)MAX(end, 0));
}

ALWAYS_INLINE void add_subject(Replacement *replacement, uint32_t start, uint32_t end) {
  if (start < end)
    string_builder_add_piece(&replacement->out,
                             chars_slice(string_chars(replacement->subject), start, end));
}

// These two read what follows a `$` and return how many units they used: 0 if it means nothing.

static uint32_t expand_number(Replacement *replacement, const ReplacedMatch *match, Chars rest) {
  uint32_t index = chars_at(rest, 0) - '0', second = rest.length > 1 ? chars_at(rest, 1) - '0' : 10,
           used = 1;
  if (second < 10 && index * 10 + second < match->capture_count)
    index = index * 10 + second, used = 2;
  if (index == 0 || index >= match->capture_count) return 0;
  string_builder_add_piece(&replacement->out, capture_chars(replacement, match, index));
  return used;
}

static Value expand_name(Replacement *replacement, const ReplacedMatch *match, Chars rest) {
  int32_t end = is_undefined(match->groups) ? NOT_FOUND : chars_find(rest, chars_of_ascii(">"), 0);
  if (end == NOT_FOUND) return value_from_int32(0);
  Value capture =
      TRY(value_get(match->groups, key_from_chars(chars_slice(rest, 1, (uint32_t)end))));
  if (!is_undefined(capture)) string_builder_add(&replacement->out, TRY_STRING(capture));
  return value_from_int32(end + 1);
}

static Value expand_template(Replacement *replacement, const ReplacedMatch *match, Chars matched) {
  Chars template = string_chars(as_string(replacement->replacer));
  for (uint32_t i = 0; i < template.length;) {
    uint16_t unit = chars_at(template, i++);
    uint32_t used = 1;
    Chars rest = chars_slice(template, i, template.length);
    switch (unit == '$' && rest.length ? chars_at(rest, 0) : 0) {
    case '$': string_builder_add_unit(&replacement->out, '$'); break;
    case '&': string_builder_add_piece(&replacement->out, matched); break;
    case '`': add_subject(replacement, 0, match->position); break;
    case '\'':
      add_subject(replacement, match->position + matched.length, replacement->subject->length);
      break;
    case '0' ... '9': used = expand_number(replacement, match, rest); break;
    case '<': used = (uint32_t)as_int32(TRY(expand_name(replacement, match, rest))); break;
    default: used = 0;
    }
    if (!used) string_builder_add_unit(&replacement->out, unit);
    i += used;
  }
  return VALUE_UNDEFINED;
}

static Value call_replacer(const Replacement *replacement, const ReplacedMatch *match) {
  uint32_t count = match->capture_count;
  Value arguments[count + 3];
  for (uint32_t i = 0; i < count; i++)
    arguments[i] = match->offsets ? capture_from_offsets(replacement->subject, match->offsets, i)
                                  : match->captures[i];
  arguments[count++] = value_from_int32((int32_t)match->position);
  arguments[count++] = value_of(replacement->subject);
  if (!is_undefined(match->groups)) arguments[count++] = match->groups;
  return to_string(TRY(call(replacement->replacer, VALUE_UNDEFINED, count, arguments)));
}

Value replacement_add(Replacement *replacement, const ReplacedMatch *match) {
  Chars matched = capture_chars(replacement, match, 0);
  add_subject(replacement, replacement->copied, match->position);
  uint32_t length_before = replacement->out.length;
  if (replacement->has_dollar) {

    TRY(expand_template(replacement, match, matched));
  } else {
    String *text = as_string(replacement->is_function ? TRY(call_replacer(replacement, match))
                                                      : replacement->replacer);
    string_builder_add_piece(&replacement->out, string_chars(text));
  }
  // A program's own `exec` can report a match inside the one before; that one is dropped.
  if (match->position < replacement->copied)
    replacement->out.length = length_before;
  else
    replacement->copied = match->position + matched.length;
  replacement->replaced_any = true;
  return replacement->out.too_long ? throw_invalid_string_length() : VALUE_UNDEFINED;
}

// A longer rest is shared with the subject rather than copied.
#define COPIED_REST_MAX 256

Value replacement_finish(Replacement *replacement) {
  String *subject = replacement->subject;
  if (!replacement->replaced_any) return value_of(subject);
  uint32_t start = MIN(replacement->copied, subject->length);
  if (!replacement->out.length || subject->length - start > COPIED_REST_MAX)
    return string_concat(as_string(TRY(string_builder_result(&replacement->out))),
                         string_slice(subject, start, subject->length));
  add_subject(replacement, start, subject->length);
  return string_builder_result(&replacement->out);
}
