// An unmarked cell is free. Each size class walks one block at a time, and hands out each gap
// between marked cells as a run.
#include "heap/space.h"

enum { EXACT_CLASSES = HEAP_LARGEST_EXACT_SIZE / HEAP_GRANULE + 1 };

// Chosen to leave little of a block over.
static const uint16_t coarse_sizes[] = {576,  672,  768,  896,  1024, 1200,  1408,
                                        1632, 1920, 2176, 2512, 2976, 3264,  3632,
                                        4096, 4672, 5456, 6544, 8192, 10912, LARGEST_SMALL_CELL};
_Static_assert(EXACT_CLASSES + COUNT_OF(coarse_sizes) == HEAP_SIZE_CLASSES, "one run for each");

typedef struct {
  Block *current;
  uint32_t cursor; // the first cell of `current` that has not been looked at
  bool is_zeroed;  // `current` came from the free blocks
  Block *usable;
} SizeClass;

static SizeClass classes[HEAP_SIZE_CLASSES];
static VECTOR(Block *) young_blocks; // allocated from since the last sweep
static bool is_fine;

void space_init(bool finely) { is_fine = finely; }

static uint32_t class_of(size_t size) {
  if (size <= HEAP_LARGEST_EXACT_SIZE) return heap_size_class(size);
  uint32_t coarse = 0;
  while (coarse_sizes[coarse] < size) coarse++;
  return EXACT_CLASSES + coarse;
}

static uint32_t size_of(uint32_t class) {
  return class < EXACT_CLASSES ? class * HEAP_GRANULE : coarse_sizes[class - EXACT_CLASSES];
}

// The first cell at or after `from` whose mark is `marked`, or the number of cells.
static uint32_t find_mark(const Block *block, uint32_t from, bool marked) {
  uint64_t mask = ~0ULL << from % 64;
  for (uint32_t word = from / 64; word * 64 < block->cell_count; word++, mask = ~0ULL) {
    uint64_t bits = (marked ? block->marks[word] : ~block->marks[word]) & mask;
    if (bits) return MIN(word * 64 + (uint32_t)__builtin_ctzll(bits), block->cell_count);
  }
  return block->cell_count;
}

static bool advance_block(uint32_t index) {
  SizeClass *class = &classes[index];
  Block *block = class->usable;
  class->is_zeroed = !block;
  if (block) {
    class->usable = block->next;
  } else {
    if (!(block = blocks_take(1))) return false;
    block->size_class = (uint8_t)index;
    block->cell_size = size_of(index);
    block->reciprocal = UINT32_MAX / block->cell_size + 1;
    block->cell_count = (uint16_t)(BLOCK_SIZE / block->cell_size);
  }
  class->current = block;
  class->cursor = 0;
  VECTOR_PUSH(&young_blocks, block);
  return true;
}

static bool refill_run(uint32_t index, size_t *granted) {
  SizeClass *class = &classes[index];
  uint32_t first;
  while (!class->current ||
         (first = find_mark(class->current, class->cursor, false)) == class->current->cell_count)
    if (!advance_block(index)) return false;
  Block *block = class->current;
  class->cursor = is_fine ? first + 1 : find_mark(block, first, true);
  size_t size = (size_t)(class->cursor - first) * block->cell_size;
  char *start = (char *)block_cell(block, first);
  if (!class->is_zeroed) memset(start, 0, size);
  heap.runs[index] = (HeapRun){start, start + size};
  *granted += size;
  return true;
}

static void *allocate_span(size_t size, size_t *granted) {
  if (size > UINT32_MAX - BLOCK_SIZE) return NULL;
  size_t span_size = ALIGN_UP(size, BLOCK_SIZE);
  Block *block = blocks_take((uint32_t)(span_size >> BLOCK_SHIFT));
  if (!block) return NULL;
  block->cell_size = (uint32_t)ALIGN_UP(size, HEAP_GRANULE);
  block->cell_count = 1;
  VECTOR_PUSH(&young_blocks, block);
  *granted += span_size;
  return block_start(block);
}

void *space_allocate(size_t size, size_t *granted) {
  if (size > LARGEST_SMALL_CELL) return allocate_span(size, granted);
  uint32_t index = class_of(size);
  HeapRun *run = &heap.runs[index];
  if (run->next == run->end && !refill_run(index, granted)) return NULL;
  run->next += size_of(index);
  return run->next - size_of(index);
}

static void zero_dead_cells(Block *block) {
  for (uint32_t i = 0; i < block->cell_count; i++)
    if (!block_is_marked(block, i)) memset(block_cell(block, i), 0, block->cell_size);
}

// Each gap costs a refill, so a block with short gaps is offered only once for each full
// collection. Returns the free bytes that it leaves unused.
static size_t sweep_block(Block *block, bool is_full) {
  enum { SHORTEST_GOOD_GAP = 512 };
  uint32_t live = 0, gaps = 0;
  for (uint32_t word = 0; word * 64 < block->cell_count; word++) {
    uint64_t marks = block->marks[word];
    if (!marks) continue;
    live += (uint32_t)__builtin_popcountll(marks);
    gaps += (uint32_t)__builtin_popcountll(marks & ~(marks << 1));
  }
  if (is_fine) zero_dead_cells(block);
  uint32_t free_bytes = (block->cell_count - live) * block->cell_size;
  if (!live) {
    blocks_release(block);
  } else if (free_bytes >= (is_full ? BLOCK_SIZE / 4 : gaps * SHORTEST_GOOD_GAP)) {
    block->next = classes[block->size_class].usable;
    classes[block->size_class].usable = block;
  } else {
    return free_bytes;
  }
  return 0;
}

size_t space_sweep(bool all) {
  size_t unused = 0;
  memset(heap.runs, 0, sizeof heap.runs);
  for (uint32_t i = 0; i < HEAP_SIZE_CLASSES; i++)
    classes[i] = (SizeClass){.usable = all ? NULL : classes[i].usable};
  if (all) {
    for (size_t i = blocks.used_bytes >> BLOCK_SHIFT; i-- > 0;)
      if (blocks.table[i].cell_count) unused += sweep_block(&blocks.table[i], true);
  } else {
    VECTOR_EACH (block, &young_blocks) unused += sweep_block(*block, false);
  }
  young_blocks.count = 0;
  return unused;
}
