// RegExp.$1, RegExp.lastMatch and their kin, which show the most recent match.
#include "builtins/regexp/regexp.h"
#include "builtins/string/replacement.h"

// Variants 0 to 9 are those captures.
enum { LAST_PAREN = 10, LEFT_CONTEXT, RIGHT_CONTEXT, INPUT };

static Value require_regexp_itself(const Function *accessor, Value this) {
  return is_same(this, INTRINSIC_VALUE(regexp)) ? this : throw_wrong_receiver(accessor, this);
}

static Value capture_or_empty(const LastMatch *last, uint32_t capture) {
  Value text = capture < last->capture_count
                   ? capture_from_offsets(last->subject, last->offsets, capture)
                   : VALUE_UNDEFINED;
  return is_undefined(text) ? value_of(vm.empty_string) : text;
}

BUILTIN(legacy_get) {
  TRY(require_regexp_itself(callee, this));
  const LastMatch *last = &regexp_last_match;
  if (VARIANT == INPUT) return last->input;
  if (!last->subject) return value_of(vm.empty_string);
  switch (VARIANT) {
  case LAST_PAREN: return capture_or_empty(last, MAX(last->capture_count - 1, 1));
  case LEFT_CONTEXT: return value_of(string_slice(last->subject, 0, (uint32_t)last->offsets[0]));
  case RIGHT_CONTEXT:
    return value_of(string_slice(last->subject, (uint32_t)last->offsets[1], last->subject->length));
  default: return capture_or_empty(last, VARIANT);
  }
}

BUILTIN(legacy_set_input) {
  TRY(require_regexp_itself(callee, this));
  regexp_last_match.input = TRY(to_string(ARG(0)));
  return VALUE_UNDEFINED;
}

#define LEGACY(name, variant) ACCESSOR_VARIANT(name, legacy_get, NULL, variant)

const Member regexp_legacy_statics[] = {
    ACCESSOR_VARIANT("input", legacy_get, legacy_set_input, INPUT),
    ACCESSOR_VARIANT("$_", legacy_get, legacy_set_input, INPUT),
    LEGACY("lastMatch", 0),
    LEGACY("$&", 0),
    LEGACY("lastParen", LAST_PAREN),
    LEGACY("$+", LAST_PAREN),
    LEGACY("leftContext", LEFT_CONTEXT),
    LEGACY("$`", LEFT_CONTEXT),
    LEGACY("rightContext", RIGHT_CONTEXT),
    LEGACY("$'", RIGHT_CONTEXT),
    LEGACY("$1", 1),
    LEGACY("$2", 2),
    LEGACY("$3", 3),
    LEGACY("$4", 4),
    LEGACY("$5", 5),
    LEGACY("$6", 6),
    LEGACY("$7", 7),
    LEGACY("$8", 8),
    LEGACY("$9", 9),
    {0},
};
