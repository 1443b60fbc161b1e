// Two generations, each of half the limit: what is used moves to the young one, and when that is
// full the old one is dropped.
#include "http/cache.h"

#include "base/map.h"
#include "trace/quota.h"

#include <pthread.h>

enum { OVERHEAD_BYTES = 2048 }; // of a response's headers and bookkeeping

typedef struct {
  Reply reply;
  uint64_t variant;
  char uri[];
} Cached;

static struct {
  pthread_mutex_t lock;
  Map young, old;
  size_t young_bytes;
} cache = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void discard(Cached *cached) {
  if (!cached) return;
  mhd.destroy_response(cached->reply.response); // connections that are sending it keep it alive
  free(cached);
}

static void drop_old_generation(void) {
  MAP_EACH (entry, &cache.old) discard(entry->value.pointer);
  map_free(&cache.old);
  cache.old = cache.young;
  cache.young = (Map){0};
  cache.young_bytes = 0;
}

static void keep(uint64_t key, Cached *cached) {
  size_t size = cached->reply.size + strlen(cached->uri) + OVERHEAD_BYTES;
  if (cache.young_bytes + size > QUOTA_CACHE_BYTES / 2) drop_old_generation();
  MapValue *place = map_insert(&cache.young, key);
  discard(place->pointer);
  place->pointer = cached;
  cache.young_bytes += size;
}

static Cached *find(uint64_t key) {
  MapValue *found = map_find(&cache.young, key);
  if (found || !(found = map_find(&cache.old, key))) return found ? found->pointer : NULL;
  Cached *cached = found->pointer;
  map_remove(&cache.old, key);
  keep(key, cached);
  return cached;
}

static uint64_t variant_of(const Request *request, uint64_t version) {
  return version << 1 | request_accepts_gzip(request);
}

static uint64_t key_of(const Request *request, uint64_t variant) {
  return hash_bytes(request->uri, strlen(request->uri)) + variant;
}

bool cache_send(const Request *request, uint64_t version, Result *result) {
  uint64_t variant = variant_of(request, version), key = key_of(request, variant);
  pthread_mutex_lock(&cache.lock);
  Cached *cached = find(key);
  bool hit = cached && cached->variant == variant && strcmp(cached->uri, request->uri) == 0;
  if (hit) *result = reply_send(request, &cached->reply, STATUS_OK); // only queues it
  pthread_mutex_unlock(&cache.lock);
  return hit;
}

Result cache_send_new(const Request *request, uint64_t version, Answer *answer) {
  if (answer->status != STATUS_OK || answer->body.length > QUOTA_CACHE_BYTES / 4)
    return send_answer(request, answer);
  size_t uri_size = strlen(request->uri) + 1;
  Cached *cached = xmalloc(sizeof *cached + uri_size);
  cached->reply = reply_new(answer, request_accepts_gzip(request));
  cached->variant = variant_of(request, version);
  memcpy(cached->uri, request->uri, uri_size);
  Result result = reply_send(request, &cached->reply, STATUS_OK);
  pthread_mutex_lock(&cache.lock);
  keep(key_of(request, cached->variant), cached);
  pthread_mutex_unlock(&cache.lock);
  return result;
}

void cache_clear(void) {
  drop_old_generation();
  drop_old_generation();
}
