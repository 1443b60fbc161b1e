// The few file operations that the tools share.
#include "trace/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool file_write_all(int descriptor, const void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) done += (size_t)written;
  }
  return true;
}

size_t file_read_start(const char *path, char *buffer, size_t size) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return 0;
  ssize_t length = read(descriptor, buffer, size);
  close(descriptor);
  return (size_t)MAX(length, 0);
}

static bool cannot_write(const char *path, Text *error) {
  text_printf(error, "cannot write %s: %s", path, strerror(errno));
  return false;
}

// What is replaced is the file behind a link, and not the link.
static const char *follow_links(const char *path, char real[static PATH_MAX]) {
  return realpath(path, real) ? real : path;
}

// A file that is replaced keeps its permissions, lest a private one become public.
static mode_t permissions_for(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? (status.st_mode & 0666) | 0600 : 0666;
}

char *file_draft(const char *path, Text *error) {
  Text draft = {0};
  const char *real = follow_links(path, (char[PATH_MAX]){0});
  text_append(&draft, real, (size_t)(path_base_name(real) - real));
  text_printf(&draft, ".turboscope-%08x%08x.part", arc4random(), arc4random());
  int descriptor =
      open(draft.chars, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions_for(path));
  if (descriptor >= 0) return close(descriptor), text_take(&draft);
  cannot_write(path, error);
  text_free(&draft);
  return NULL;
}

bool file_publish(const char *draft, const char *path, Text *error) {
  if (rename(draft, follow_links(path, (char[PATH_MAX]){0})) == 0) return true;
  cannot_write(path, error);
  unlink(draft);
  return false;
}

static bool fill(const char *path, const void *bytes, size_t length) {
  int descriptor = open(path, O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  bool written = file_write_all(descriptor, bytes, length);
  return close(descriptor) == 0 && written;
}

bool file_write_whole(const char *path, const void *bytes, size_t length, Text *error) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return fill(path, bytes, length) || cannot_write(path, error);
  char *draft = file_draft(path, error);
  if (!draft) return false;
  bool filled = fill(draft, bytes, length) || cannot_write(path, error);
  if (!filled) unlink(draft);
  bool published = filled && file_publish(draft, path, error);
  free(draft);
  return published;
}

char *folder_make_scratch(Text *error) {
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent) parent = "/tmp";
  Text name = {0};
  text_printf(&name, "%s/turboscope-XXXXXX", parent);
  char *path = mkdtemp(name.chars) ? realpath(name.chars, NULL) : NULL;
  if (!path) text_printf(error, "cannot make a folder in %s: %s", parent, strerror(errno));
  text_free(&name);
  return path;
}

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind,
                        UNUSED struct FTW *walk) {
  remove(path);
  return 0;
}

void folder_remove(const char *path) { nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

bool folder_make(const char *path, unsigned mode) {
  char *prefix = xstrdup(path);
  for (char *slash = prefix; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(prefix, mode); // a failure shows in the last step
  }
  free(prefix);
  struct stat status;
  return mkdir(path, mode) == 0 ||
         (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

const char *path_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool has_suffix(const char *string, const char *suffix) {
  size_t length = strlen(string), suffix_length = strlen(suffix);
  return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

double clock_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
