// Reads the tar archives in which a browser or a script uploads a folder. Only regular files with
// V8's names are taken, and no path in an archive is used as a path.
#include "import/import.h"

#include "trace/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

typedef struct {
  char name[100], mode_and_owner[24], size[12], time_and_checksum[20], type, link[100], magic[6];
  char rest[249];
} TarHeader;

bool import_recognizes_archive(const char *bytes, size_t length) {
  return length >= sizeof(TarHeader) && memcmp(bytes + offsetof(TarHeader, magic), "ustar", 5) == 0;
}

// gzip or zip.
bool import_recognizes_compression(const char *bytes, size_t length) {
  return length >= 4 && (memcmp(bytes, "\x1F\x8B", 2) == 0 || memcmp(bytes, "PK\3\4", 4) == 0);
}

static bool copy_member(int archive, off_t offset, size_t size, const char *path) {
  int copy = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (copy < 0) return false;
  ssize_t sent = 1; // an archive that is cut short gives a file that is, which the importer reports
  while (size && (sent = sendfile(copy, archive, &offset, size)) > 0) size -= (size_t)sent;
  return close(copy) == 0 && sent >= 0;
}

// Long names are cut in the header, so a member is known by its first bytes too.
static char *path_for(int archive, off_t offset, const TarHeader *header, const char *folder) {
  char name[sizeof header->name + 1] = {0}, start[64];
  const char *base = path_base_name(memcpy(name, header->name, sizeof header->name));
  ssize_t length = pread(archive, start, sizeof start, offset);
  Text path = {0};
  if (has_prefix(base, "turbo") && (has_suffix(base, ".json") || has_suffix(base, ".log")))
    text_printf(&path, "%s/%s", folder, base);
  else if (length > 0 && import_recognizes(start, (size_t)length))
    text_printf(&path, "%s/turbo-unnamed-%ld.json", folder, offset / (off_t)sizeof *header);
  return path.chars;
}

bool import_unpack_archive(const char *archive, const char *folder, Text *error) {
  int file = open(archive, O_RDONLY | O_CLOEXEC);
  bool sound = file >= 0;
  TarHeader header;
  for (off_t offset = 0; sound && pread(file, &header, sizeof header, offset) == sizeof header;) {
    header.size[sizeof header.size - 1] = 0;
    size_t size = strtoull(header.size, NULL, 8) % (1UL << 36);
    offset += (off_t)sizeof header;
    bool regular = *header.name && (header.type == '0' || header.type == 0);
    char *path = regular ? path_for(file, offset, &header, folder) : NULL;
    sound = !path || copy_member(file, offset, size, path);
    free(path);
    offset += (off_t)ALIGN_UP(size, sizeof header);
  }
  if (!sound) text_printf(error, "cannot unpack the archive: %s", strerror(errno));
  if (file >= 0) close(file);
  return sound;
}
