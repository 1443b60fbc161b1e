#include "host/files.h"

#include "builtins/json/json.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

static char *read_disk_file(const char *path, size_t *length) {
  Text text = {0};
  struct stat status;
  if (stat(path, &status) == 0 && status.st_size > STRING_MAX_LENGTH)
    errno = EFBIG;
  else if (text_read_file(&text, path))
    return (*length = text.length, text_take(&text));
  int error = errno;
  text_free(&text);
  errno = error;
  return NULL;
}

static EngineFileKind disk_file_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return ENGINE_NO_FILE;
  return S_ISDIR(status.st_mode) ? ENGINE_FOLDER : ENGINE_FILE;
}

static char *disk_real_path(const char *path) { return realpath(path, NULL); }

const EngineFiles engine_disk_files = {read_disk_file, disk_file_kind, disk_real_path};

static bool starts_with_bytes(const char *bytes, size_t length, const char *start) {
  return length >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

Value file_decode_source(const char *path, const char *bytes, size_t length) {
  if (starts_with_bytes(bytes, length, "\xFF\xFE") || starts_with_bytes(bytes, length, "\xFE\xFF"))
    return throw_error(vm.intrinsics.error_prototype,
                       "cannot read %s: it is saved as UTF-16; save it as UTF-8", path);
  if (length > STRING_MAX_LENGTH)
    return throw_error(vm.intrinsics.error_prototype, "cannot read %s: %s", path, strerror(EFBIG));
  size_t mark = starts_with_bytes(bytes, length, "\xEF\xBB\xBF") ? 3 : 0;
  return value_of(string_from_utf8(bytes + mark, length - mark));
}

Value file_read_source(const char *path) {
  size_t length;
  char *bytes = host.files->read(path, &length);
  if (!bytes)
    return throw_error(vm.intrinsics.error_prototype, "cannot read %s: %s", path, strerror(errno));
  Value source = file_decode_source(path, bytes, length);
  free(bytes);
  return source;
}

Value file_read_json(const char *path) {
  Value text = TRY(file_read_source(path));
  Value parsed = json_parse(as_string(text));
  if (!is_exception(parsed)) return parsed;
  return throw_syntax_error("%s: %s", path,
                            TRY_UTF8(TRY(value_get(take_exception(), KEY("message")))));
}

const char *path_resolve(const char *folder, const char *path) {
  const char *joined = *path == '/' ? path : host_format("%s/%s", folder, path);
  char *result = scratch_new(strlen(joined) + 1), *end = result;
  for (const char *part = joined; *(part += strspn(part, "/"));) {
    size_t length = strcspn(part, "/");
    if (length == 2 && memcmp(part, "..", 2) == 0) {
      while (end > result && *--end != '/') continue;
    } else if (length != 1 || *part != '.') {
      *end++ = '/';
      end = mempcpy(end, part, length);
    }
    part += length;
  }
  *end = 0;
  return *result ? result : "/";
}

const char *path_absolute(const char *path) {
  const char *real = host_adopt(host.files->real_path(path));
  if (real) return real;
  const char *here = host_adopt(host.files->real_path("."));
  return path_resolve(here ? here : "/", path);
}

const char *path_parent(const char *path) { return path_resolve(path, ".."); }

bool path_ends_with(const char *path, const char *ending) {
  size_t length = strlen(path);
  return length >= strlen(ending) && strcmp(path + length - strlen(ending), ending) == 0;
}

const char *path_to_url(const char *path) {
  Text url = {0};
  text_add(&url, "file://");
  for (const uint8_t *byte = (const uint8_t *)path; *byte; byte++)
    text_printf(&url,
                *byte <= ' ' || *byte > '~' || strchr("\"#%<>?\\`{}", *byte) ? "%%%02X" : "%c",
                *byte);
  return host_adopt(text_take(&url));
}

const char *path_from_url(const char *encoded) {
  char *path = scratch_new(strlen(encoded)), *end = path;
  for (; *encoded && *encoded != '?' && *encoded != '#'; encoded++) {
    bool is_escape = *encoded == '%' && isxdigit(encoded[1]) && isxdigit(encoded[2]);
    *end++ = is_escape
                 ? (char)(number_digit_value(encoded[1]) * 16 + number_digit_value(encoded[2]))
                 : *encoded;
    if (is_escape) encoded += 2;
  }
  return path;
}
