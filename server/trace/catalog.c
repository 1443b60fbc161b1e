// Collects rows, links them, and finds them again. No id in a row is trusted: every lookup checks.
#include "trace/catalog.h"

#include "trace/location.h"

Trace *catalog_new(BodySource *bodies) {
  Trace *trace = xcalloc(1, sizeof *trace);
  trace->storage = xcalloc(1, sizeof *trace->storage);
  trace->storage->bodies = bodies;
  pthread_mutex_init(&trace->storage->cache_lock, NULL);
  return trace;
}

void trace_close(Trace *trace) {
  if (!trace) return;
  TraceStorage *storage = trace->storage;
  for (int i = 0; i < CACHED_BODIES; i++) trace_body_free(storage->cache[i].body);
  for (Table table = 0; table < TABLE_COUNT; table++) free(storage->rows[table].items);
  storage->bodies->close(storage->bodies);
  pthread_mutex_destroy(&storage->cache_lock);
  arena_free(&storage->arena);
  free(storage);
  free(trace);
}

void catalog_add(Trace *trace, Table table, const void *row) {
  const RecordType *type = &trace_tables[table];
  __typeof__(*trace->storage->rows) *rows = &trace->storage->rows[table];
  if (rows->count == rows->capacity)
    rows->items = vector_grow(rows->items, &rows->capacity, rows->count + 1UL, type->size, NULL);
  void *copy = memcpy(catalog_row(trace, table, rows->count++), row, type->size);
  record_copy_strings(type, copy, &trace->storage->arena);
}

void catalog_add_fact(Trace *trace, const char *topic, const char *name, const char *text) {
  if (text) catalog_add(trace, TABLE_FACTS, &(TraceFact){topic, name, text});
}

// ---- Lookups ----

// Ids are usually dense, so the search mostly ends at the first guess.
static void *find_by_id(void *items, uint32_t count, size_t size, size_t id_offset, int32_t id) {
  uint32_t low = 0, high = count, guess = (uint32_t)id < count ? (uint32_t)id : count / 2;
  for (; low < high; guess = low + (high - low) / 2) {
    char *item = (char *)items + guess * size;
    int32_t found = *(int32_t *)(item + id_offset);
    if (found == id) return item;
    if (found < id)
      low = guess + 1;
    else
      high = guess;
  }
  return NULL;
}

#define FIND(list, wanted)                                                                         \
  ((__typeof__((list).items))find_by_id((list).items, (list).count, sizeof *(list).items,          \
                                        offsetof(__typeof__(*(list).items), id), wanted))

const TraceSource *trace_source(const Trace *trace, int32_t id) { return FIND(trace->sources, id); }

const TraceFunction *trace_function(const Trace *trace, int32_t id) {
  return FIND(trace->functions, id);
}

const TraceCompilation *trace_compilation(const Trace *trace, int32_t id) {
  return FIND(trace->compilations, id);
}

const TraceInlining *trace_inlining(const TraceCompilation *compilation, int32_t id) {
  return FIND(compilation->inlinings, id);
}

const TraceCall *trace_call(const TraceCompilation *compilation, int32_t site) {
  return FIND(compilation->calls, site);
}

int32_t trace_inlined_function(const TraceCompilation *compilation, int32_t inlining) {
  if (inlining == 0) return compilation->function;
  const TraceInlining *found = trace_inlining(compilation, inlining);
  return found ? found->function : NO_ID;
}

const char *trace_function_name(const Trace *trace, int32_t function) {
  const TraceFunction *found = trace_function(trace, function);
  if (!found) return "(unknown)";
  return found->name && *found->name ? found->name : "(anonymous)";
}

static int compare_facts(const void *a, const void *b) {
  return record_compare_keys(&trace_tables[TABLE_FACTS], a, b);
}

const char *trace_fact(const Trace *trace, const char *topic, const char *name) {
  if (trace->facts.count == 0) return NULL;
  const TraceFact *fact = bsearch(&(TraceFact){topic, name, NULL}, trace->facts.items,
                                  trace->facts.count, sizeof *fact, compare_facts);
  return fact ? fact->text : NULL;
}

// ---- Linking ----

static int compare_rows(const void *a, const void *b, void *type) {
  return record_compare_keys(type, a, b);
}

#define EACH_ROW(Type, row, table)                                                                 \
  for (Type *row = catalog_row(trace, table, 0), *end = row + catalog_count(trace, table);         \
       row < end; row++)

// Rows are in order, so those of one owner lie side by side.
#define EXTEND(list, row) ((list).count++ == 0 ? (void)((list).items = (row)) : (void)0)
#define WHOLE_TABLE(list, table)                                                                   \
  ((list).items = catalog_row(trace, table, 0), (list).count = catalog_count(trace, table))
#define GIVE_TO_COMPILATIONS(Type, table, list)                                                    \
  EACH_ROW (Type, row, table) {                                                                    \
    TraceCompilation *owner = FIND(trace->compilations, row->compilation);                         \
    if (owner) EXTEND(owner->list, row);                                                           \
  }

static TraceCall *find_call(Trace *trace, int32_t compilation, int32_t site) {
  TraceCompilation *owner = FIND(trace->compilations, compilation);
  return owner ? FIND(owner->calls, site) : NULL;
}

static void link_calls(Trace *trace) {
  EACH_ROW (TraceCall, call, TABLE_CALLS) call->measured_calls = call->measured_invocations = NO_ID;
  EACH_ROW (TraceTarget, target, TABLE_TARGETS) {
    TraceCall *call = find_call(trace, target->compilation, target->site);
    if (!target->name || !*target->name) target->name = "(anonymous)";
    if (call) EXTEND(call->targets, target);
  }
  EACH_ROW (RecordedMeasurement, measured, TABLE_MEASUREMENTS) {
    TraceCall *call = find_call(trace, measured->compilation, measured->site);
    if (!call) continue;
    call->measured_calls = measured->calls;
    call->measured_invocations = measured->invocations;
  }
}

static void require(const char **string) {
  if (!*string) *string = "";
}

// So that readers need not test the strings that every sound trace has.
static void fill_required_strings(Trace *trace) {
  EACH_ROW (TraceFact, fact, TABLE_FACTS) require(&fact->topic), require(&fact->name);
  EACH_ROW (TraceSource, source, TABLE_SOURCES) require(&source->name), require(&source->text);
  EACH_ROW (TraceFunction, function, TABLE_FUNCTIONS) require(&function->name);
  EACH_ROW (TracePass, pass, TABLE_PASSES) require(&pass->name);
  EACH_ROW (TraceDeopt, deopt, TABLE_DEOPTS) require(&deopt->reason);
  EACH_ROW (TraceAllocation, allocation, TABLE_ALLOCATIONS) require(&allocation->what);
  EACH_ROW (TracePolymorphism, site, TABLE_POLYMORPHISMS) {
    require(&site->kind), require(&site->shapes);
  }
}

void catalog_finish(Trace *trace) {
  for (Table table = 0; table < TABLE_COUNT; table++) {
    const RecordType *type = &trace_tables[table];
    if (catalog_count(trace, table) == 0)
      trace->storage->rows[table].items = xmalloc(type->size); // lists are never NULL
    qsort_r(catalog_row(trace, table, 0), catalog_count(trace, table), type->size, compare_rows,
            (void *)type);
  }
  fill_required_strings(trace);
  WHOLE_TABLE(trace->facts, TABLE_FACTS);
  WHOLE_TABLE(trace->sources, TABLE_SOURCES);
  WHOLE_TABLE(trace->functions, TABLE_FUNCTIONS);
  WHOLE_TABLE(trace->polymorphisms, TABLE_POLYMORPHISMS);
  WHOLE_TABLE(trace->compilations, TABLE_COMPILATIONS);
  WHOLE_TABLE(trace->deopts, TABLE_DEOPTS);
  GIVE_TO_COMPILATIONS(TraceInlining, TABLE_INLININGS, inlinings)
  GIVE_TO_COMPILATIONS(TraceCall, TABLE_CALLS, calls)
  GIVE_TO_COMPILATIONS(TraceAllocation, TABLE_ALLOCATIONS, allocations)
  EACH_ROW (TracePass, pass, TABLE_PASSES) {
    TraceCompilation *owner = FIND(trace->compilations, pass->compilation);
    if (!owner) continue;
    pass->index = (int32_t)owner->passes.count;
    EXTEND(owner->passes, pass);
  }
  link_calls(trace);
  EACH_ROW (TraceSource, source, TABLE_SOURCES) source_index_lines(source, &trace->storage->arena);
}
