// A growing buffer of bytes, kept NUL-terminated. `Text text = {0}` is empty.
#pragma once

#include "base/common.h"

#include <stdarg.h>

typedef struct Text {
  char *chars; // NULL until something is added: read through text_string
  size_t length, capacity;
} Text;

// Makes room for `extra` more bytes and the terminator.
void text_reserve(Text *text, size_t extra);

static inline void text_append(Text *text, const void *bytes, size_t length) {
  if (UNLIKELY(length >= text->capacity - text->length)) text_reserve(text, length);
  if (length) memcpy(text->chars + text->length, bytes, length);
  text->length += length;
  text->chars[text->length] = 0;
}

static inline void text_add(Text *text, const char *string) {
  text_append(text, string, strlen(string));
}
static inline void text_add_char(Text *text, char c) { text_append(text, &c, 1); }
static inline const char *text_string(const Text *text) { return text->chars ? text->chars : ""; }

void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments);
// As UTF-8. A lone surrogate becomes U+FFFD.
void text_add_code_point(Text *text, uint32_t code_point);
void text_add_utf16(Text *text, const uint16_t *units, size_t length);
// Appends a whole file. On failure returns false with errno set.
MUST_USE bool text_read_file(Text *text, const char *path);

void text_clear(Text *text);
// Hands over the malloc'ed string and leaves the text empty.
char *text_take(Text *text);
void text_free(Text *text);
