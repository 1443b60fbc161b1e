// Regular expressions: a byte of flags, then the pattern.
#include "fuzz/fuzz.h"
#include "regexp/regexp.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!size || (*data & REGEXP_EITHER_UNICODE) == REGEXP_EITHER_UNICODE) return 0;
  Chars source = chars_from_utf8((const char *)data + 1, size - 1);
  const char *error;
  RegExpPattern *pattern = regexp_compile(source, *data, &error);
  // Longer patterns may rightly take exponential time, even on a short subject.
  if (pattern && source.length <= 16 && !memchr(data, '{', size)) {
    const int32_t *captures;
    regexp_match(pattern, chars_slice(source, 0, MIN(source.length, 3)), 0, false, &captures);
  }
  if (pattern) regexp_free(pattern);
  free((void *)source.data);
  return 0;
}
