// Matching, searching, replacing and splitting with a regular expression.
#include "builtins/regexp/regexp.h"
#include "builtins/string/find.h"
#include "builtins/string/replacement.h"
#include "runtime/iterator.h"

#define ZERO value_from_int32(0)

static Value get_flag_letters(Object *regexp) {
  return to_string(TRY(object_get(regexp, KEY("flags"))));
}

// The flags that the operations ask about, as a program's `flags` reports them.
static RegExpFlags flags_in(Value letters) {
  Chars chars = string_chars(as_string(letters));
  return (chars_contain_unit(chars, 'g') ? REGEXP_GLOBAL : 0) |
         (chars_contain_unit(chars, 'y') ? REGEXP_STICKY : 0) |
         (chars_contain_unit(chars, 'u') || chars_contain_unit(chars, 'v') ? REGEXP_UNICODE : 0);
}

// Returns the matched text, and moves lastIndex on if that is empty.
static Value step_over_match(Object *regexp, String *subject, Value result, RegExpFlags flags) {
  String *matched = TRY_STRING(TRY(value_get(result, key_from_index(0))));
  if (matched->length) return value_of(matched);
  int64_t index = TRY_LENGTH(TRY(object_get(regexp, KEY("lastIndex"))));
  TRY(regexp_set_last_index(
      regexp, value_from_int64(regexp_advance(subject, index, flags & REGEXP_EITHER_UNICODE))));
  return value_of(matched);
}

// One step of a direct search for all matches: whether there is another, from `*start` on.
ALWAYS_INLINE Value find_another(const RegExpCode *code, String *subject, uint32_t *start) {
  RegExpFlags flags = code->pattern->flags;
  if (!TRY_BOOL(regexp_find(code, subject, *start, flags & REGEXP_STICKY))) return VALUE_FALSE;
  int32_t end = regexp_last_match.offsets[1];
  *start = (uint32_t)(end > regexp_last_match.offsets[0]
                          ? end
                          : regexp_advance(subject, end, flags & REGEXP_EITHER_UNICODE));
  return VALUE_TRUE;
}

// match

Value regexp_match_in(Object *regexp, String *subject, UNUSED Value argument) {
  bool direct = regexp_is_unmodified(value_of(regexp));
  RegExpFlags flags =
      direct ? regexp_flags((RegExp *)regexp) : flags_in(TRY(get_flag_letters(regexp)));
  if (!(flags & REGEXP_GLOBAL)) return regexp_exec(regexp, subject);
  TRY(regexp_set_last_index(regexp, ZERO));
  ValueList matches = {0};
  if (direct) {
    for (uint32_t start = 0; TRY_BOOL(find_another(((RegExp *)regexp)->code, subject, &start));)
      value_list_push(&matches, capture_from_offsets(subject, regexp_last_match.offsets, 0));
  } else {
    for (Value result; !is_null(result = TRY(regexp_exec(regexp, subject)));)
      value_list_push(&matches, TRY(step_over_match(regexp, subject, result, flags)));
  }
  return matches.count ? value_of(array_from_list(&matches)) : VALUE_NULL;
}

// matchAll

typedef struct {
  Object object;
  Object *regexp; // NULL when done
  String *subject;
  RegExpFlags flags;
} MatchIterator;

static const ObjectClass match_iterator_class = {
    CLASS_LAYOUT("RegExp String Iterator", MatchIterator, subject)};

static Value new_match_iterator(Object *regexp, String *subject, RegExpFlags flags, int64_t start) {
  TRY(regexp_set_last_index(regexp, value_from_int64(start)));
  MatchIterator *iterator =
      object_new_of_class(&match_iterator_class, vm.intrinsics.regexp_string_iterator_prototype);
  iterator->regexp = regexp;
  iterator->subject = subject;
  iterator->flags = flags;
  return value_of(iterator);
}

Value regexp_match_all_in(Object *regexp, String *subject, UNUSED Value argument) {
  if (regexp_is_unmodified(value_of(regexp))) {
    RegExp *copy = regexp_new(((RegExp *)regexp)->code);
    return new_match_iterator(&copy->object, subject, regexp_flags(copy),
                              TRY_LENGTH(regexp->slots->items[0]));
  }
  Value constructor = TRY(species_constructor(regexp, vm.intrinsics.regexp));
  Value letters = TRY(get_flag_letters(regexp));
  Object *copy =
      as_object(TRY(construct(constructor, ARGUMENTS(value_of(regexp), letters), constructor)));
  return new_match_iterator(copy, subject, flags_in(letters),
                            TRY_LENGTH(TRY(object_get(regexp, KEY("lastIndex")))));
}

BUILTIN(match_iterator_next) {
  MatchIterator *iterator = THIS(MatchIterator, &match_iterator_class);
  Object *regexp = iterator->regexp;
  Value result = regexp ? TRY(regexp_exec(regexp, iterator->subject)) : VALUE_NULL;
  if (is_null(result) || !(iterator->flags & REGEXP_GLOBAL))
    iterator->regexp = NULL;
  else
    TRY(step_over_match(regexp, iterator->subject, result, iterator->flags));
  return iterator_result(is_null(result) ? VALUE_UNDEFINED : result, is_null(result));
}

// search

Value regexp_search_in(Object *regexp, String *subject, UNUSED Value argument) {
  if (regexp_is_unmodified(value_of(regexp))) {
    const RegExp *direct = (RegExp *)regexp;
    bool found =
        TRY_BOOL(regexp_find(direct->code, subject, 0, regexp_flags(direct) & REGEXP_STICKY));
    return value_from_int32(found ? regexp_last_match.offsets[0] : -1);
  }
  Value before = TRY(object_get(regexp, KEY("lastIndex")));
  if (!same_value(before, ZERO)) TRY(regexp_set_last_index(regexp, ZERO));
  Value result = TRY(regexp_exec(regexp, subject));
  if (!same_value(TRY(object_get(regexp, KEY("lastIndex"))), before))
    TRY(regexp_set_last_index(regexp, before));
  return is_null(result) ? value_from_int32(-1) : value_get(result, KEY("index"));
}

// replace

static Value replace_last_match(Replacement *replacement, const RegExpCode *code) {
  const LastMatch *last = &regexp_last_match;
  bool needs_groups =
      code->pattern->name_count && (replacement->is_function || replacement->has_dollar);
  ReplacedMatch match = {(uint32_t)last->offsets[0], last->capture_count, last->offsets,
                         .groups = needs_groups ? regexp_last_groups(code) : VALUE_UNDEFINED};
  return replacement_add(replacement, &match);
}

static Value replace_directly(RegExp *regexp, Replacement *replacement) {
  const RegExpCode *code = regexp->code; // a replacer may call `compile`
  if (regexp_flags(regexp) & REGEXP_GLOBAL) {
    regexp->object.slots->items[0] = ZERO;
    for (uint32_t start = 0; TRY_BOOL(find_another(code, replacement->subject, &start));)
      TRY(replace_last_match(replacement, code));
  } else if (TRY_BOOL(regexp_find_next(regexp, replacement->subject))) {
    TRY(replace_last_match(replacement, code));
  }
  return replacement_finish(replacement);
}

static Value replace_result(Replacement *replacement, Object *result) {
  double count = as_number(TRY(length_of_array_like(result)));
  if (count > MAX_ARGUMENTS) return throw_range_error("Too many captures");
  ValueList captures = {0};
  value_list_push(&captures, TRY(to_string(TRY(object_get(result, key_from_index(0))))));
  double position = TRY_INTEGER(TRY(object_get(result, KEY("index"))));
  for (uint32_t i = 1; i < count; i++) {
    Value capture = TRY(object_get(result, key_from_index(i)));
    value_list_push(&captures, is_undefined(capture) ? capture : TRY(to_string(capture)));
  }
  Value groups = TRY(object_get(result, KEY("groups")));
  if (!replacement->is_function && !is_undefined(groups)) groups = TRY(to_object(groups));
  ReplacedMatch match = {(uint32_t)fmax(0, fmin(position, replacement->subject->length)),
                         (uint32_t)captures.count, .captures = value_list_items(&captures),
                         .groups = groups};
  return replacement_add(replacement, &match);
}

Value regexp_replace_in(Object *regexp, String *subject, Value argument) {
  Replacement replacement;
  TRY(replacement_start(&replacement, subject, argument));
  if (regexp_is_unmodified(value_of(regexp)))
    return replace_directly((RegExp *)regexp, &replacement);
  RegExpFlags flags = flags_in(TRY(get_flag_letters(regexp)));
  if (flags & REGEXP_GLOBAL) TRY(regexp_set_last_index(regexp, ZERO));
  ValueList results = {0};
  for (Value result; !is_null(result = TRY(regexp_exec(regexp, subject)));) {
    value_list_push(&results, result);
    if (!(flags & REGEXP_GLOBAL)) break;
    TRY(step_over_match(regexp, subject, result, flags));
  }
  for (size_t i = 0; i < results.count; i++)
    TRY(replace_result(&replacement, as_object(value_list_items(&results)[i])));
  return replacement_finish(&replacement);
}

// split

typedef struct {
  String *subject;
  uint32_t limit, part_start;
  bool unicode;
  ValueList parts;
} Split;

static void add_part(Split *split, uint32_t end, uint32_t next_start) {
  value_list_push(&split->parts, value_of(string_slice(split->subject, split->part_start, end)));
  split->part_start = next_start;
}

static bool has_room(const Split *split) { return split->parts.count < split->limit; }

static Value finish_split(Split *split) {
  if (has_room(split)) add_part(split, split->subject->length, 0);
  return value_of(array_from_list(&split->parts));
}

static Value split_directly(const RegExpCode *code, Split *split) {
  String *subject = split->subject;
  if (!subject->length && split->limit && TRY_BOOL(regexp_find(code, subject, 0, true)))
    return value_of(array_new(0));
  for (uint32_t at = 0; has_room(split) && at < subject->length &&
                        TRY_BOOL(regexp_find(code, subject, at, false));) {
    const int32_t *offsets = regexp_last_match.offsets;
    if ((uint32_t)offsets[0] == subject->length) break;
    if ((uint32_t)offsets[1] == split->part_start) {
      at = (uint32_t)regexp_advance(subject, at, split->unicode);
      continue;
    }
    add_part(split, (uint32_t)offsets[0], at = (uint32_t)offsets[1]);
    for (uint32_t i = 1; i < regexp_last_match.capture_count && has_room(split); i++)
      value_list_push(&split->parts, capture_from_offsets(subject, offsets, i));
  }
  return finish_split(split);
}

static Value split_by_protocol(Object *splitter, Split *split) {
  String *subject = split->subject;
  if (!subject->length && split->limit && !is_null(TRY(regexp_exec(splitter, subject))))
    return value_of(array_new(0));
  for (uint32_t at = 0; has_room(split) && at < subject->length;) {
    TRY(regexp_set_last_index(splitter, value_from_int64(at)));
    Value result = TRY(regexp_exec(splitter, subject));
    int64_t end = is_null(result) ? split->part_start
                                  : TRY_LENGTH(TRY(object_get(splitter, KEY("lastIndex"))));
    if (MIN(end, subject->length) == split->part_start) {
      at = (uint32_t)regexp_advance(subject, at, split->unicode);
      continue;
    }
    add_part(split, at, (uint32_t)MIN(end, subject->length));
    at = split->part_start;
    double count = has_room(split) ? as_number(TRY(length_of_array_like(as_object(result)))) : 0;
    for (uint32_t i = 1; i < count && has_room(split); i++)
      value_list_push(&split->parts, TRY(value_get(result, key_from_index(i))));
  }
  return finish_split(split);
}

static Value to_limit(Value limit) {
  return is_undefined(limit) ? value_from_int32(-1) : to_number(limit);
}

Value regexp_split_in(Object *regexp, String *subject, Value argument) {
  if (!is_object(argument) && regexp_is_unmodified(value_of(regexp))) {
    const RegExp *direct = (RegExp *)regexp;
    Split split = {subject, (uint32_t)TRY_INT32(TRY(to_limit(argument))),
                   .unicode = regexp_flags(direct) & REGEXP_EITHER_UNICODE};
    return split_directly(direct->code, &split);
  }
  Value constructor = TRY(species_constructor(regexp, vm.intrinsics.regexp));
  Value letters = TRY(get_flag_letters(regexp));
  RegExpFlags flags = flags_in(letters);
  if (!(flags & REGEXP_STICKY))
    letters = TRY(string_concat(as_string(letters), vm.unit_strings['y']));
  Object *splitter =
      as_object(TRY(construct(constructor, ARGUMENTS(value_of(regexp), letters), constructor)));
  Split split = {subject, (uint32_t)TRY_INT32(TRY(to_limit(argument))),
                 .unicode = flags & REGEXP_UNICODE};
  return split_by_protocol(splitter, &split);
}

enum { MATCH, MATCH_ALL, REPLACE, SEARCH, SPLIT };

BUILTIN(regexp_operate) {
  static RegExpOperation *const operations[] = {
      regexp_match_in, regexp_match_all_in, regexp_replace_in, regexp_search_in, regexp_split_in};
  if (!is_object(this)) return throw_wrong_receiver(callee, this);
  return operations[VARIANT](as_object(this), TRY_STRING(ARG(0)), ARG(1));
}

static const Member operation_methods[] = {
    METHOD_VARIANT("@@match", regexp_operate, 1, MATCH),
    METHOD_VARIANT("@@matchAll", regexp_operate, 1, MATCH_ALL),
    METHOD_VARIANT("@@replace", regexp_operate, 2, REPLACE),
    METHOD_VARIANT("@@search", regexp_operate, 1, SEARCH),
    METHOD_VARIANT("@@split", regexp_operate, 2, SPLIT),
    {0},
};

static const Member match_iterator_methods[] = {
    METHOD("next", match_iterator_next, 0), TAG("RegExp String Iterator"), {0}};

void regexp_operations_install(void) {
  builtin_add_members(vm.intrinsics.regexp_prototype, "RegExp.prototype", operation_methods);
  builtin_add_members(vm.intrinsics.regexp_string_iterator_prototype, "RegExp String Iterator",
                      match_iterator_methods);
}
