// Strings and compression for the encodings of bytes.h.
#include "trace/bytes.h"

#include "trace/utf8.h"

#include <zstd.h>

void bytes_put_string(Text *out, const char *string) {
  size_t size = string ? strlen(string) + 1 : 0;
  bytes_put(out, size);
  text_append(out, string, size);
}

const char *bytes_get_string(ByteReader *reader) {
  uint32_t size = bytes_get_count(reader);
  if (size == 0) return NULL;
  char *string = reader->next;
  reader->next += size;
  string[size - 1] = 0;
  utf8_repair(string, size - 1);
  return string;
}

void bytes_pack(Text *out, const void *bytes, size_t length, int level) {
  size_t bound = ZSTD_compressBound(length);
  text_reserve(out, bound);
  ZSTD_CCtx *context = ZSTD_createCCtx();
  if (!context) out_of_memory();
  ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  size_t size = ZSTD_compress2(context, out->chars + out->length, bound, bytes, length);
  if (ZSTD_isError(size)) out_of_memory();
  ZSTD_freeCCtx(context);
  out->chars[out->length += size] = 0;
}

bool bytes_unpack(Text *out, const void *packed, size_t length, size_t limit) {
  unsigned long long size = ZSTD_getFrameContentSize(packed, length);
  if (size > limit) return false; // the error values are larger too
  text_reserve(out, size);
  if (ZSTD_decompress(out->chars + out->length, size, packed, length) != size) return false;
  out->chars[out->length += size] = 0;
  return true;
}
