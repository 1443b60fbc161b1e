#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>
#include <unistd.h>

void text_reserve(Text *text, size_t extra) {
  size_t needed = text->length + extra + 1;
  if (needed <= text->capacity) return;
  text->capacity = MAX(MAX(needed, text->capacity * 2), 64);
  text->chars = xrealloc(text->chars, text->capacity);
  text->chars[text->length] = 0;
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  text_reserve(text, 32);
  size_t room = text->capacity - text->length;
  size_t length = (size_t)vsnprintf(text->chars + text->length, room, format, arguments);
  if (length >= room) {
    text_reserve(text, length);
    vsnprintf(text->chars + text->length, length + 1, format, again);
  }
  va_end(again);
  text->length += length;
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}

void text_add_code_point(Text *text, uint32_t code_point) {
  uint8_t bytes[U8_MAX_LENGTH];
  size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, U_IS_SURROGATE(code_point) ? 0xFFFD : code_point);
  text_append(text, bytes, length);
}

void text_add_utf16(Text *text, const uint16_t *units, size_t length) {
  for (size_t i = 0; i < length;) {
    uint32_t code_point;
    U16_NEXT(units, i, length, code_point);
    text_add_code_point(text, code_point);
  }
}

bool text_read_file(Text *text, const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  struct stat status;
  if (fstat(file, &status) == 0) text_reserve(text, (size_t)status.st_size + 1);
  ssize_t count;
  do {
    text_reserve(text, 1);
    count = read(file, text->chars + text->length, text->capacity - text->length - 1);
    if (count > 0) text->length += (size_t)count;
  } while (count > 0 || (count < 0 && errno == EINTR));
  text->chars[text->length] = 0;
  int error = errno;
  close(file);
  errno = error;
  return count == 0;
}

void text_clear(Text *text) {
  text->length = 0;
  if (text->chars) text->chars[0] = 0;
}

char *text_take(Text *text) {
  text_reserve(text, 0);
  char *string = text->chars;
  *text = (Text){0};
  return string;
}

void text_free(Text *text) {
  free(text->chars);
  *text = (Text){0};
}
