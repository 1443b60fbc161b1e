// When to collect, and the steps of a collection.
#include "heap/mark.h"
#include "heap/space.h"

#include <stdio.h>

#define MEGABYTE (1UL << 20)
#define SMALLEST_NURSERY (2 * MEGABYTE)
#define CACHED_NURSERY (8 * MEGABYTE)
#define LARGEST_NURSERY (32 * MEGABYTE)
#define SMALLEST_OLD_GROWTH (16 * MEGABYTE)
// A young collection should look at about this small a part of what was allocated for it.
enum { NURSERY_PER_SURVIVOR = 24 };

typedef struct {
  void *start;
  size_t size;
} RootRange;

typedef struct {
  void *cell;
  void (*finalize)(void *cell);
} Finalizer;

static struct {
  const void *stack_base;
  bool stress;
  VECTOR(RootRange) roots;
  VECTOR(const HeapClient *) clients;
  VECTOR(Finalizer) finalizers;
  uint32_t old_finalizers; // the first so many have survived a collection

  size_t allocated, external, nursery_size; // since the last collection, and what triggers the next
  size_t old_external, old_waste;           // since the last full collection
  size_t ever_allocated, full_threshold;
  HeapStatistics statistics;
} collector;

void heap_init(size_t limit, const void *stack_base, bool stress) {
  blocks_init(limit);
  space_init(stress);
  collector.stack_base = stack_base;
  collector.stress = stress;
  collector.nursery_size = stress ? 0 : SMALLEST_NURSERY;
  collector.full_threshold = SMALLEST_OLD_GROWTH;
}

void heap_add_roots(void *start, size_t size) {
  VECTOR_PUSH(&collector.roots, (RootRange){start, size});
}

void heap_add_client(const HeapClient *client) { VECTOR_PUSH(&collector.clients, client); }

void heap_add_finalizer(void *cell, void (*finalize)(void *cell)) {
  VECTOR_PUSH(&collector.finalizers, (Finalizer){cell, finalize});
}

void heap_add_external_bytes(size_t size) {
  collector.external += size;
  if (collector.external < CACHED_NURSERY) return;
  // Ending the runs sends the next allocation to the slow path, which collects.
  for (uint32_t i = 0; i < HEAP_SIZE_CLASSES; i++) heap.runs[i].end = heap.runs[i].next;
}

static void mark_from_roots(void) {
  mark_stack(collector.stack_base); // first, while ages still tell which cells are new
  VECTOR_EACH (range, &collector.roots) mark_words(range->start, range->size);
  VECTOR_EACH (client, &collector.clients) {
    if ((*client)->mark_roots) (*client)->mark_roots();
  }
  mark_drain();
}

static void process_weak_references(void) {
  do {
    VECTOR_EACH (client, &collector.clients) {
      if ((*client)->mark_ephemerons) (*client)->mark_ephemerons();
    }
  } while (mark_drain());
  VECTOR_EACH (client, &collector.clients) {
    if ((*client)->clear_dead) (*client)->clear_dead();
  }
}

// Returns whether any cell that was looked at lives on.
static bool run_finalizers(uint32_t first) {
  uint32_t kept = first;
  for (uint32_t i = first; i < collector.finalizers.count; i++) {
    Finalizer finalizer = collector.finalizers.items[i];
    if (heap_is_marked(finalizer.cell))
      collector.finalizers.items[kept++] = finalizer;
    else
      finalizer.finalize(finalizer.cell);
  }
  collector.old_finalizers = collector.finalizers.count = kept;
  return kept > first;
}

static size_t clamp(size_t size, size_t least, size_t most) { return MIN(MAX(size, least), most); }

static size_t next_nursery_size(MarkTotals totals) {
  // Ever longer pauses between checks keep stressed programs quick, however much they allocate.
  if (collector.stress) return collector.ever_allocated / 64;
  size_t size = collector.nursery_size;
  size_t wanted = (totals.marked_bytes + totals.rescanned_bytes / 4) * NURSERY_PER_SURVIVOR;
  // It moves by steps, and a small heap keeps a nursery that stays in the processor's cache.
  size_t largest = clamp(collector.statistics.live_bytes / 2, CACHED_NURSERY, LARGEST_NURSERY);
  size = clamp(clamp(wanted, size - size / 4, size * 2), SMALLEST_NURSERY, largest);
  return MAX(size, totals.rescanned_bytes);
}

static void plan_next(MarkTotals totals, bool full) {
  HeapStatistics *statistics = &collector.statistics;
  collector.ever_allocated += collector.allocated;
  collector.allocated = collector.external = 0;
  if (full) {
    statistics->full_collections++;
    statistics->live_bytes = totals.marked_bytes;
    collector.old_external = collector.old_waste = 0;
    collector.full_threshold = totals.marked_bytes + MAX(totals.marked_bytes, SMALLEST_OLD_GROWTH);
  } else {
    statistics->young_collections++;
    statistics->live_bytes += totals.marked_bytes;
    collector.nursery_size = next_nursery_size(totals);
  }
}

static void collect(bool full) {
  if (collector.stress) mark_verify_barriers();
  mark_begin(full);
  mark_from_roots();
  if (full) process_weak_references();
  MarkTotals totals = mark_end();
  if (run_finalizers(full ? 0 : collector.old_finalizers))
    collector.old_external += collector.external;
  collector.old_waste += space_sweep(full);
  plan_next(totals, full);
}

void heap_collect_all(void) { collect(true); }

static bool is_full_collection_due(void) {
  const HeapStatistics *statistics = &collector.statistics;
  if (collector.stress) return statistics->young_collections > statistics->full_collections * 8;
  return statistics->live_bytes + collector.old_waste + collector.old_external >
         collector.full_threshold;
}

static _Noreturn void report_full_heap(void) {
  fflush(stdout);
  fprintf(stderr, "turboscope: the JavaScript heap is out of memory (its limit is %zu MB)\n",
          ((size_t)blocks.limit << BLOCK_SHIFT) / MEGABYTE);
  exit(1);
}

void *heap_allocate_slowly(size_t size) {
  if (collector.allocated > collector.nursery_size || collector.external >= CACHED_NURSERY)
    collect(is_full_collection_due());
  void *memory = space_allocate(size, &collector.allocated);
  if (memory) return memory;
  collect(true);
  // With next to nothing free, the program would spend all its time collecting.
  bool is_crowded = collector.statistics.live_bytes / 15 * 16 >> BLOCK_SHIFT > blocks.limit;
  if (is_crowded || !(memory = space_allocate(size, &collector.allocated))) report_full_heap();
  return memory;
}

HeapStatistics heap_statistics(void) {
  collector.statistics.reserved_bytes = blocks.used_bytes;
  return collector.statistics;
}
