// gzip, base64, and escapes.
#include "export/encoding.h"

#include "trace/utf8.h"

#include <ctype.h>
#include <limits.h>
#define ZLIB_CONST
#include <zlib.h>

void text_add_gzip(Text *out, const void *bytes, size_t length, int level) {
  enum { GZIP_WINDOW = 16 + MAX_WBITS, MEMORY_LEVEL = 8 };
  CHECK(length < INT_MAX);
  z_stream stream = {.next_in = bytes, .avail_in = (uInt)length};
  if (deflateInit2(&stream, level, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    out_of_memory();
  text_reserve(out, stream.avail_out = (uInt)deflateBound(&stream, length));
  stream.next_out = (Bytef *)out->chars + out->length;
  CHECK(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  out->chars[out->length += stream.total_out] = 0;
  deflateEnd(&stream);
}

void text_add_base64(Text *out, const void *bytes, size_t length) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t i = 0; i < length; i += 3) {
    uint8_t in[3] = {0};
    size_t count = MIN(length - i, 3);
    memcpy(in, (const char *)bytes + i, count);
    uint32_t bits = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];
    char group[] = {digits[bits >> 18], digits[bits >> 12 & 63],
                    count > 1 ? digits[bits >> 6 & 63] : '=', count > 2 ? digits[bits & 63] : '='};
    text_append(out, group, sizeof group);
  }
}

void text_add_html(Text *out, const char *text) {
  size_t start = out->length;
  text_append(out, "", 0);
  for (; *text; text++) {
    if (strchr("&<>\"'", *text))
      text_printf(out, "&#%d;", *text);
    else
      text_add_char(out, (uint8_t)*text < ' ' ? ' ' : *text);
  }
  utf8_repair(out->chars + start, out->length - start);
}

void text_add_file_name(Text *out, const char *text) {
  enum { LONGEST = 80 };
  if (!*text) text = "_";
  for (int i = 0; text[i] && i < LONGEST; i++) {
    bool safe = (text[i] > 0 && isalnum(text[i])) || (i > 0 && strchr(".-", text[i]));
    text_add_char(out, safe ? text[i] : '_');
  }
}
