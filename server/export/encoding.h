// Encodings for bytes and text that go into responses and pages.
#pragma once

#include "base/text.h"

void text_add_gzip(Text *out, const void *bytes, size_t length, int level);
void text_add_base64(Text *out, const void *bytes, size_t length);
// Safe between tags and in a quoted attribute.
void text_add_html(Text *out, const char *text);
// Only letters, digits and "._-", never empty, and not too long for a file's name.
void text_add_file_name(Text *out, const char *text);
