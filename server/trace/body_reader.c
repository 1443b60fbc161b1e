// Decodes bodies, leaving their edits for replay, and keeps the last few of each trace.
#include "trace/body_format.h"
#include "trace/catalog.h"
#include "trace/disassembler.h"
#include "trace/quota.h"

// Lists double in the arena, so their capacity follows from their count.
static void *append(Arena *arena, void *items_field, uint32_t *count, size_t size) {
  char **items = items_field;
  if ((*count & (*count - 1)) == 0) {
    char *grown = arena_alloc(arena, size * MAX(*count * 2UL, 1));
    *items = *count ? memcpy(grown, *items, *count * size) : grown;
  }
  return *items + size * (*count)++;
}

#define APPEND(arena, list)                                                                        \
  ((__typeof__((list).items))append(arena, &(list).items, &(list).count, sizeof *(list).items))

static void *append_listing(TraceBody *body, TracePassBody *pass, Listing listing) {
  Arena *arena = &body->storage->arena;
  switch (listing) {
  case LISTING_BLOCK: return APPEND(arena, pass->blocks);
  case LISTING_INSTRUCTION: return APPEND(arena, pass->instructions);
  case LISTING_LIVE_RANGE: return APPEND(arena, pass->live_ranges);
  case LISTING_CODE_LINE: return APPEND(arena, pass->code);
  default: return APPEND(arena, body->bytecode);
  }
}

static void read_step(TraceBodyStorage *storage, TracePassBody *pass, ByteReader *reader) {
  TraceStep *step = APPEND(&storage->arena, pass->steps);
  uint64_t rule = bytes_get(reader);
  step->rule = rule < storage->string_count ? storage->strings[rule] : NULL;
  step->node = (int32_t)bytes_get_signed(reader);
  uint32_t length = bytes_get_count(reader);
  step->edits_start = (uint32_t)(reader->next - storage->bytes.chars);
  step->edits_end = step->edits_start + length;
  reader->next += length;
}

// Code is disassembled only when read, which keeps recording cheap. Returns the offset after it.
static int32_t read_machine_code(Arena *arena, TracePassBody *pass, ByteReader *reader,
                                 int32_t offset) {
  RecordedCodeLine line = {.offset = offset};
  line.block = (int32_t)bytes_get_signed(reader);
  line.node = (int32_t)bytes_get_signed(reader);
  line.comment = bytes_get_string(reader);
  for (uint32_t left = bytes_get_count(reader), length; left && !reader->failed; left -= length) {
    length = disassemble(arena, reader->next, left, line.offset, &line.text);
    reader->failed = length == 0;
    *APPEND(arena, pass->code) = line;
    reader->next += length;
    line.offset += (int32_t)length;
    line.comment = NULL;
  }
  return line.offset;
}

static void read_entries(TraceBody *body, ByteReader *reader) {
  TraceBodyStorage *storage = body->storage;
  TracePassBody *pass = NULL;
  uint32_t passes_read = 0;
  int32_t code_offset = 0;
  while (bytes_left(reader) && !reader->failed) {
    uint64_t kind = bytes_get(reader);
    if (kind == ENTRY_PASS && passes_read < body->passes.count) {
      pass = &body->passes.items[passes_read++];
      pass->kind = (PassKind)(bytes_get(reader) % (PASS_TEXT + 1));
      pass->renumbered = bytes_get(reader) != 0;
    } else if (kind == LISTING_BYTECODE || (pass && kind < LISTING_COUNT)) {
      void *record = append_listing(body, pass, (Listing)kind);
      record_decode(&trace_listings[kind], record, reader, &storage->arena);
    } else if (pass && kind == ENTRY_STEP) {
      read_step(storage, pass, reader);
    } else if (pass && kind == ENTRY_MACHINE_CODE) {
      code_offset = read_machine_code(&storage->arena, pass, reader, code_offset);
    } else if (pass && kind == ENTRY_TEXT) {
      pass->text = bytes_get_string(reader);
    } else {
      reader->failed = true;
    }
  }
}

static void read_body(TraceBody *body, ByteReader *reader) {
  TraceBodyStorage *storage = body->storage;
  uint64_t node_limit = bytes_get(reader);
  reader->failed |= node_limit > QUOTA_NODE_IDS;
  body->node_limit = (uint32_t)node_limit;
  storage->string_count = bytes_get_count(reader) + 1;
  storage->strings = ARENA_ARRAY(&storage->arena, const char *, storage->string_count);
  for (uint32_t i = 1; i < storage->string_count; i++)
    storage->strings[i] = bytes_get_string(reader);
  read_entries(body, reader);
}

TraceBody *body_decode(Text *bytes, uint32_t pass_count) {
  TraceBody *body = xcalloc(1, sizeof *body);
  TraceBodyStorage *storage = body->storage = xcalloc(1, sizeof *storage);
  storage->references = 1;
  storage->bytes = *bytes;
  *bytes = (Text){0};
  body->passes.items = ARENA_ARRAY(&storage->arena, TracePassBody, pass_count);
  body->passes.count = pass_count;
  if (!storage->bytes.length) return body;
  ByteReader reader = {storage->bytes.chars, storage->bytes.chars + storage->bytes.length, false};
  read_body(body, &reader);
  if (!reader.failed && pass_count <= QUOTA_PASSES) return body;
  trace_body_free(body);
  return NULL;
}

void trace_body_free(TraceBody *body) {
  if (!body || --body->storage->references > 0) return;
  text_free(&body->storage->bytes);
  arena_free(&body->storage->arena);
  free(body->storage);
  free(body);
}

// Moves the compilation's entry to the front of the cache. Without one it adds `fresh`, if given.
static TraceBody *use_cache(TraceStorage *storage, int32_t compilation, TraceBody *fresh) {
  pthread_mutex_lock(&storage->cache_lock);
  int index = 0;
  while (index < CACHED_BODIES - 1 && storage->cache[index].compilation != compilation) index++;
  TraceBody *evicted = storage->cache[index].body;
  TraceBody *body = fresh                                              ? fresh
                    : storage->cache[index].compilation == compilation ? evicted
                                                                       : NULL;
  if (body) {
    body->storage->references++;
    memmove(storage->cache + 1, storage->cache, index * sizeof *storage->cache);
    storage->cache[0].compilation = compilation;
    storage->cache[0].body = body;
  }
  pthread_mutex_unlock(&storage->cache_lock);
  if (fresh) trace_body_free(evicted);
  return body;
}

TraceBody *trace_body_load(const Trace *trace, const TraceCompilation *compilation, char **error) {
  TraceBody *body = use_cache(trace->storage, compilation->id, NULL);
  if (body) return body;
  BodySource *source = trace->storage->bodies;
  Text bytes = {0}, problem = {0};
  if (source->read(source, trace, compilation->id, &bytes, &problem)) {
    body = body_decode(&bytes, compilation->passes.count);
    if (body) return use_cache(trace->storage, compilation->id, body);
    text_printf(&problem, "compilation %d is damaged, or is past the limits of size",
                compilation->id);
  }
  text_free(&bytes);
  *error = text_take(&problem);
  return NULL;
}
