// Sets the data folder up.
#include "http/data_folder.h"

#include "trace/files.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TOKEN_BYTES = 24, PRIVATE = 0700 };

void text_add_random(Text *out, size_t bytes) {
  while (bytes--) text_printf(out, "%02x", arc4random_uniform(256));
}

static const char *usual_path(Arena *arena) {
  const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
  if (data && *data == '/') return arena_printf(arena, "%s/turboscope", data);
  return home && *home ? arena_printf(arena, "%s/.local/share/turboscope", home) : NULL;
}

static const char *load_token(Arena *arena, const char *root, Text *error) {
  const char *given = getenv("TURBOSCOPE_TOKEN"), *path = arena_printf(arena, "%s/token", root);
  if (given && *given) return arena_strdup(arena, given);
  Text token = {0};
  size_t length = text_read_file(&token, path) ? strcspn(text_string(&token), "\r\n") : 0;
  if (!length) {
    text_clear(&token);
    text_add_random(&token, TOKEN_BYTES);
    length = file_write_whole(path, token.chars, token.length, error) ? token.length : 0;
  }
  const char *copy = length ? arena_strndup(arena, token.chars, length) : NULL;
  text_free(&token);
  return copy;
}

// Each is named after its process. One that was killed could not clear up.
static void remove_abandoned_scratch(Arena *arena, const char *parent) {
  DIR *folder = opendir(parent);
  for (struct dirent *entry; folder && (entry = readdir(folder));) {
    pid_t owner = (pid_t)strtol(entry->d_name, NULL, 10);
    if (owner > 0 && (owner == getpid() || (kill(owner, 0) != 0 && errno == ESRCH)))
      folder_remove(arena_printf(arena, "%s/%s", parent, entry->d_name));
  }
  if (folder) closedir(folder);
}

// A folder with other things in it, such as the user's home, keeps its permissions.
static void make_private_if_empty(const char *path) {
  DIR *folder = opendir(path);
  int entries = 0;
  while (folder && entries <= 2 && readdir(folder)) entries++;
  if (folder) closedir(folder);
  if (entries == 2) chmod(path, PRIVATE);
}

bool data_folder_open(DataFolder *folder, const char *path, Text *error) {
  *folder = (DataFolder){0};
  Arena *arena = &folder->arena;
  if (!path && !(path = usual_path(arena)))
    return text_add(error, "HOME is not set: give --data DIR"), false;
  umask(077);
  make_private_if_empty(path);
  folder->traces = arena_printf(arena, "%s/traces", path);
  const char *servers = arena_printf(arena, "%s/servers", path);
  folder->scratch = arena_printf(arena, "%s/%d", servers, getpid());
  remove_abandoned_scratch(arena, servers);
  if (!folder_make(path, PRIVATE) || !folder_make(folder->traces, PRIVATE) ||
      !folder_make(folder->scratch, PRIVATE))
    return text_printf(error, "cannot use %s as the data folder: %s", path, strerror(errno)), false;
  return (folder->token = load_token(arena, path, error)) != NULL;
}

void data_folder_close(DataFolder *folder) {
  folder_remove(folder->scratch);
  arena_free(&folder->arena);
}
