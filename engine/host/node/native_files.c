// System calls on files. A failure is returned as a negative errno, for lib/fs.js to throw.
#include "host/node/library.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATH(index) TRY_UTF8(ARG(index))
#define INT(index) TRY_INT32(ARG(index))

static Value checked(int64_t result) { return value_from_int64(result < 0 ? -errno : result); }
static Value checked_text(const char *text) { return text ? text_value(text) : checked(-1); }

// Whoever shares a pipe or terminal with us may have made it non-blocking.
static bool should_read_again(int descriptor) {
  return errno == EINTR ||
         (errno == EAGAIN && poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1) != 0);
}

BUILTIN(file_open) { return checked(open(PATH(0), INT(1) | O_CLOEXEC, INT(2))); }
BUILTIN(file_close) { return checked(close(INT(0))); }
BUILTIN(file_sync) { return checked(fsync(INT(0))); }
BUILTIN(file_truncate) { return checked(ftruncate(INT(0), (off_t)TRY_NUMBER(ARG(1)))); }
BUILTIN(file_access) { return checked(access(PATH(0), INT(1))); }
BUILTIN(file_chmod) { return checked(chmod(PATH(0), (mode_t)INT(1))); }
BUILTIN(file_mkdir) { return checked(mkdir(PATH(0), (mode_t)INT(1))); }
BUILTIN(file_rmdir) { return checked(rmdir(PATH(0))); }
BUILTIN(file_unlink) { return checked(unlink(PATH(0))); }
BUILTIN(file_rename) { return checked(rename(PATH(0), PATH(1))); }
BUILTIN(file_link) { return checked(link(PATH(0), PATH(1))); }
BUILTIN(file_symlink) { return checked(symlink(PATH(0), PATH(1))); }
BUILTIN(file_chdir) { return checked(chdir(PATH(0))); }
BUILTIN(file_is_terminal) { return value_from_bool(isatty(INT(0))); }
BUILTIN(file_mkdtemp) { return checked_text(mkdtemp((char *)PATH(0))); }
BUILTIN(file_realpath) { return checked_text(realpath(PATH(0), scratch_new(PATH_MAX))); }
BUILTIN(file_cwd) { return checked_text(getcwd(scratch_new(PATH_MAX), PATH_MAX)); }

BUILTIN(file_readlink) {
  char *target = scratch_new(PATH_MAX);
  return checked_text(readlink(PATH(0), target, PATH_MAX) < 0 ? NULL : target);
}

static struct timespec from_seconds(double seconds) {
  return (struct timespec){(time_t)floor(seconds), (long)((seconds - floor(seconds)) * 1e9)};
}

BUILTIN(file_utimes) {
  struct timespec times[] = {from_seconds(TRY_NUMBER(ARG(1))), from_seconds(TRY_NUMBER(ARG(2)))};
  return checked(utimensat(AT_FDCWD, PATH(0), times, 0));
}

// (descriptor, view, position), where a negative position means the current one.
BUILTIN(file_read) {
  int descriptor = INT(0);
  off_t position = (off_t)TRY_NUMBER(ARG(2));
  Bytes to = bytes_of(ARG(1), VALUE_UNDEFINED, VALUE_UNDEFINED);
  ssize_t count;
  do
    count = position < 0 ? read(descriptor, to.data, to.length)
                         : pread(descriptor, to.data, to.length, position);
  while (count < 0 && should_read_again(descriptor));
  return checked(count);
}

// The same, and it takes a string too.
BUILTIN(file_write) {
  int descriptor = INT(0);
  off_t position = (off_t)TRY_NUMBER(ARG(2));
  if (descriptor == STDOUT_FILENO) descriptor = host_descriptor(STREAM_OUTPUT);
  Bytes from = bytes_of(ARG(1), VALUE_UNDEFINED, VALUE_UNDEFINED);
  if (is_string(ARG(1))) from.data = (uint8_t *)string_to_utf8(as_string(argv[1]), &from.length);
  if (position >= 0) return checked(pwrite(descriptor, from.data, from.length, position));
  int error = host_write_fully(descriptor, from.data, from.length);
  return value_from_int64(error ? -error : (int64_t)from.length);
}

static double milliseconds(struct timespec time) {
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

// (path or descriptor, whether to follow a link). The order is that of Stats in lib/fs.js.
BUILTIN(file_stat) {
  struct stat s;
  if ((is_number(ARG(0)) ? fstat(INT(0), &s)
       : is_true(ARG(1)) ? stat(PATH(0), &s)
                         : lstat(PATH(0), &s)) < 0)
    return checked(-1);
  double fields[] = {s.st_dev,
                     s.st_mode,
                     s.st_nlink,
                     s.st_uid,
                     s.st_gid,
                     s.st_rdev,
                     s.st_blksize,
                     s.st_ino,
                     s.st_size,
                     s.st_blocks,
                     milliseconds(s.st_atim),
                     milliseconds(s.st_mtim),
                     milliseconds(s.st_ctim),
                     milliseconds(s.st_ctim)};
  Array *result = array_new(COUNT_OF(fields));
  for (size_t i = 0; i < COUNT_OF(fields); i++) array_append(result, value_from_number(fields[i]));
  return value_of(result);
}

BUILTIN(file_list) {
  DIR *folder = opendir(PATH(0));
  if (!folder) return checked(-1);
  Array *names = array_new(0);
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      array_append(names, text_value(entry->d_name));
  closedir(folder);
  return value_of(names);
}

BUILTIN(error_name) { return checked_text(strerrorname_np(INT(0))); }
BUILTIN(error_text) { return checked_text(strerrordesc_np(INT(0))); }

const Member native_files[] = {
    METHOD("access", file_access, 2),
    METHOD("chdir", file_chdir, 1),
    METHOD("chmod", file_chmod, 2),
    METHOD("close", file_close, 1),
    METHOD("cwd", file_cwd, 0),
    METHOD("errorName", error_name, 1),
    METHOD("errorText", error_text, 1),
    METHOD("fsync", file_sync, 1),
    METHOD("ftruncate", file_truncate, 2),
    METHOD("isTerminal", file_is_terminal, 1),
    METHOD("link", file_link, 2),
    METHOD("list", file_list, 1),
    METHOD("mkdir", file_mkdir, 2),
    METHOD("mkdtemp", file_mkdtemp, 1),
    METHOD("open", file_open, 3),
    METHOD("read", file_read, 3),
    METHOD("readlink", file_readlink, 1),
    METHOD("realpath", file_realpath, 1),
    METHOD("rename", file_rename, 2),
    METHOD("rmdir", file_rmdir, 1),
    METHOD("stat", file_stat, 2),
    METHOD("symlink", file_symlink, 2),
    METHOD("unlink", file_unlink, 1),
    METHOD("utimes", file_utimes, 3),
    METHOD("write", file_write, 3),
    {0},
};
