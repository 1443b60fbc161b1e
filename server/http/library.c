// One lock guards the list, and is never held while a file is read. A trace is loaded when it is
// asked for, again when its file has changed, and dropped when others have been used since.
#include "http/library.h"

#include "base/vector.h"

#include <dirent.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { LOADED_TRACES = 8, REMEMBERED_DELETIONS = 64 };

typedef struct Loaded {
  Trace *trace;
  uint64_t version;
  atomic_int references;
} Loaded;

struct Entry {
  atomic_int references;
  char id[TRACE_ID_SIZE], *name, *path;
  bool owned, running, deleted;
  uint64_t version, last_use;
  int64_t compilations;
  Loaded *facts, *loaded;
  pthread_mutex_t loading; // so that many requests at once load it once
};

static struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  VECTOR(Entry *) entries;
  uint64_t clock, uses;
  struct {
    char id[TRACE_ID_SIZE];
    uint64_t version;
  } deletions[REMEMBERED_DELETIONS];
  uint32_t deletion_count;
  bool stopping;
} library = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void lock(void) { pthread_mutex_lock(&library.lock); }
static void unlock(void) { pthread_mutex_unlock(&library.lock); }

static Loaded *loaded_new(Trace *trace, uint64_t version) {
  Loaded *loaded = xmalloc(sizeof *loaded);
  *loaded = (Loaded){trace, version, 1};
  return loaded;
}

static Loaded *retain(Loaded *loaded) {
  loaded->references++;
  return loaded;
}

static void release(Loaded *loaded) {
  if (!loaded || --loaded->references > 0) return;
  trace_close(loaded->trace);
  free(loaded);
}

void library_release(Entry *entry) {
  if (--entry->references > 0) return;
  if (entry->deleted && entry->owned) unlink(entry->path); // a job may have written it again
  release(entry->facts);
  release(entry->loaded);
  pthread_mutex_destroy(&entry->loading);
  free(entry->name);
  free(entry->path);
  free(entry);
}

// ---- Adding, changing and deleting ----

static uint64_t announce_change(void) {
  pthread_cond_broadcast(&library.changed);
  return ++library.clock;
}

static Entry **find(const char *id) {
  VECTOR_EACH (entry, &library.entries) {
    if (strcmp((*entry)->id, id) == 0) return entry;
  }
  return NULL;
}

static Trace *open_facts(const char *path, Text *error) {
  char *problem = NULL;
  Trace *facts = trace_open_facts(path, &problem);
  if (problem && error) text_add(error, problem);
  free(problem);
  return facts;
}

Entry *library_add(const NewEntry *trace, Text *error) {
  Trace *facts = trace->trace ? trace->trace : open_facts(trace->path, error);
  if (!facts) return NULL;
  const char *name = trace->name ? trace->name : trace_fact(facts, "trace", "name");
  Entry *entry = xmalloc(sizeof *entry);
  *entry = (Entry){.references = 2,
                   .name = xstrdup(name ? name : trace->id),
                   .path = trace->path ? xstrdup(trace->path) : NULL,
                   .owned = trace->owned,
                   .running = trace->running,
                   .compilations = trace->trace     ? (int64_t)facts->compilations.count
                                   : trace->running ? 0
                                                    : NO_ID,
                   .facts = loaded_new(facts, 0),
                   .loading = PTHREAD_MUTEX_INITIALIZER};
  snprintf(entry->id, sizeof entry->id, "%s", trace->id);
  if (trace->trace) entry->loaded = retain(entry->facts);
  lock();
  entry->version = announce_change();
  VECTOR_PUSH(&library.entries, entry);
  unlock();
  return entry;
}

static int is_stored_trace(const struct dirent *file) {
  size_t length = strspn(file->d_name, "0123456789abcdef");
  return length && length < TRACE_ID_SIZE && strcmp(file->d_name + length, ".tscope") == 0;
}

// Ids begin with the time, so the order of names is that of arrival.
void library_add_stored(const char *folder, Text *problems) {
  struct dirent **files = NULL;
  int count = scandir(folder, &files, is_stored_trace, alphasort);
  for (int i = 0; i < count; i++) {
    Text path = {0};
    text_printf(&path, "%s/%s", folder, files[i]->d_name);
    *strchr(files[i]->d_name, '.') = 0;
    Entry *entry = library_add(
        &(NewEntry){.id = files[i]->d_name, .path = path.chars, .owned = true}, problems);
    entry ? library_release(entry) : text_add_char(problems, '\n');
    text_free(&path);
    free(files[i]);
  }
  free(files);
}

bool library_is_wanted(const Entry *entry) {
  lock();
  bool wanted = !entry->deleted && !library.stopping;
  unlock();
  return wanted;
}

void library_update(Entry *entry, uint32_t compilations, bool running) {
  Trace *trace = running ? NULL : open_facts(entry->path, NULL);
  lock();
  Loaded *old_facts = trace ? entry->facts : NULL;
  if (trace) entry->facts = loaded_new(trace, 0);
  entry->compilations = compilations;
  entry->running = running;
  entry->version = announce_change();
  unlock();
  release(old_facts);
}

bool library_delete(const char *id) {
  lock();
  Entry **place = find(id), *entry = place ? *place : NULL;
  if (entry) {
    memmove(place, place + 1, (size_t)(&VECTOR_LAST(&library.entries) - place) * sizeof *place);
    library.entries.count--;
    entry->deleted = true;
    uint32_t slot = library.deletion_count++ % REMEMBERED_DELETIONS;
    memcpy(library.deletions[slot].id, entry->id, sizeof entry->id);
    library.deletions[slot].version = announce_change();
  }
  unlock();
  if (entry && entry->owned) unlink(entry->path);
  if (entry) library_release(entry);
  return entry != NULL;
}

// ---- Reading ----

uint64_t library_version(const char *id) {
  lock();
  Entry **entry = find(id);
  uint64_t version = entry ? (*entry)->version : 0;
  unlock();
  return version;
}

// With the lock held. Returns what the caller is to release.
static Loaded *drop_least_used(void) {
  Entry *oldest = NULL;
  uint32_t count = 0;
  VECTOR_EACH (place, &library.entries) {
    Entry *entry = *place;
    if (!entry->loaded || !entry->path) continue;
    count++;
    if (!oldest || entry->last_use < oldest->last_use) oldest = entry;
  }
  if (count <= LOADED_TRACES) return NULL;
  Loaded *dropped = oldest->loaded;
  oldest->loaded = NULL;
  return dropped;
}

static void lease_current(Lease *lease) {
  Entry *entry = lease->entry;
  lock();
  lease->version = entry->version;
  lease->subject = (Subject){NULL, entry->id, entry->name, entry->running};
  entry->last_use = ++library.uses;
  if (entry->loaded && (!entry->path || entry->loaded->version == entry->version))
    lease->loaded = retain(entry->loaded);
  unlock();
}

static void load(Lease *lease, Answer *answer) {
  char *error = NULL;
  Trace *trace = trace_open(lease->entry->path, &error);
  if (!trace) return answer_fail(answer, STATUS_UNPROCESSABLE, "%s", error), free(error);
  lease->loaded = loaded_new(trace, lease->version);
  lock();
  Loaded *stale = lease->entry->loaded;
  lease->entry->loaded = retain(lease->loaded);
  Loaded *dropped = drop_least_used();
  unlock();
  release(stale);
  release(dropped);
}

bool library_borrow(const char *id, Lease *lease, Answer *answer) {
  lock();
  Entry **found = find(id);
  *lease = (Lease){.entry = found ? *found : NULL};
  if (found) lease->entry->references++;
  unlock();
  if (!found) return answer_fail(answer, STATUS_NOT_FOUND, "there is no trace %s", id), false;
  pthread_mutex_lock(&lease->entry->loading);
  lease_current(lease);
  if (!lease->loaded) load(lease, answer);
  pthread_mutex_unlock(&lease->entry->loading);
  if (!lease->loaded && !library_version(id)) // it was deleted meanwhile
    answer_fail(answer, STATUS_NOT_FOUND, "there is no trace %s", id);
  if (!lease->loaded) return library_release(lease->entry), false;
  lease->subject.trace = lease->loaded->trace;
  return true;
}

void library_return(Lease *lease) {
  release(lease->loaded);
  library_release(lease->entry);
}

static Subject brief_subject(const Entry *entry) {
  return (Subject){entry->facts->trace, entry->id, entry->name, entry->running};
}

void library_write_brief(Json *json, const Entry *entry) {
  lock();
  subject_write_brief(json, brief_subject(entry));
  unlock();
}

uint32_t library_write_list(Json *json, uint32_t offset, uint32_t limit) {
  lock();
  uint32_t count = library.entries.count;
  json_open(json, NULL, '[');
  for (uint32_t i = offset; i < count && i - offset < limit; i++) {
    json_open(json, NULL, '{');
    subject_write_brief(json, brief_subject(library.entries.items[i]));
    json_close(json, '}');
  }
  json_close(json, ']');
  unlock();
  return count;
}

// ---- Events ----

static void add_event(Text *events, const char *id, const char *state, int64_t compilations) {
  text_add(events, "event: trace\ndata: ");
  Json json = {events, false};
  json_open(&json, NULL, '{');
  json_string(&json, "id", id);
  json_string(&json, "state", state);
  json_int(&json, "compilations", compilations);
  json_close(&json, '}');
  text_add(events, "\n\n");
}

bool library_await_events(uint64_t *seen, int seconds, Text *events) {
  struct timespec deadline = {time(NULL) + seconds, 0};
  lock();
  while (!library.stopping && library.clock == *seen &&
         pthread_cond_timedwait(&library.changed, &library.lock, &deadline) == 0)
    continue;
  for (int i = 0; *seen && i < REMEMBERED_DELETIONS; i++)
    if (library.deletions[i].version > *seen)
      add_event(events, library.deletions[i].id, "deleted", NO_ID);
  VECTOR_EACH (entry, &library.entries) {
    if ((*entry)->version > *seen)
      add_event(events, (*entry)->id, subject_state(brief_subject(*entry)), (*entry)->compilations);
  }
  *seen = library.clock;
  bool going_on = !library.stopping;
  unlock();
  return going_on;
}

void library_stop(void) {
  lock();
  library.stopping = true;
  pthread_cond_broadcast(&library.changed);
  unlock();
}

void library_clear(void) {
  VECTOR_EACH (entry, &library.entries) library_release(*entry);
  VECTOR_FREE(&library.entries);
}
