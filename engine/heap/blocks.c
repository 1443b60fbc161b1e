#include "heap/blocks.h"

#include "base/bitset.h"

#include <sys/mman.h>

// Far above any pair of small integers, which traced words may hold.
#define PREFERRED_BASE ((void *)0x200000000000)
// Short programs should not pay for zeroing a huge page.
#define HUGE_PAGES_FROM (4UL << 20)

Heap heap;
Blocks blocks;

static BitSet free_blocks;
static uint32_t first_free;     // no free block lies below
static uint32_t span_search_at; // where the last search for a span ended

static void *reserve(void *hint, size_t size) {
  void *memory =
      mmap(hint, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) out_of_memory();
  return memory;
}

void blocks_init(size_t limit) {
  limit = MIN(limit, HEAP_LARGEST_LIMIT);
  heap.base = blocks.base = reserve(PREFERRED_BASE, limit);
  if (limit > HUGE_PAGES_FROM)
    madvise(heap.base + HUGE_PAGES_FROM, limit - HUGE_PAGES_FROM, MADV_HUGEPAGE);
  blocks.limit = (uint32_t)(limit >> BLOCK_SHIFT);
  blocks.table = reserve(NULL, blocks.limit * sizeof(Block));
  blocks.used_bytes = BLOCK_SIZE; // block 0 stays empty: no shape has the id 0
  free_blocks = (BitSet){xcalloc(blocks.limit / 64 + 1, 8), 0};
}

// The first of `count` free blocks in a row, at or after `from`; they may run into unused space.
static uint32_t find_free(uint32_t from, uint32_t count) {
  uint32_t used = (uint32_t)(blocks.used_bytes >> BLOCK_SHIFT);
  free_blocks.word_count = (used + 63) / 64;
  for (uint32_t start; (start = bitset_next(free_blocks, from)) != BITSET_END;) {
    for (from = start; from < used && from - start < count && bitset_has(free_blocks, from);)
      from++;
    if (from - start == count || from == used) return start;
  }
  return used;
}

Block *blocks_take(uint32_t count) {
  uint32_t start = find_free(count == 1 ? first_free : span_search_at, count);
  if (count > blocks.limit - start) return NULL;
  *(count == 1 ? &first_free : &span_search_at) = start + count;
  blocks.used_bytes = MAX(blocks.used_bytes, (size_t)(start + count) << BLOCK_SHIFT);
  for (uint32_t i = 0; i < count; i++) {
    Block *block = &blocks.table[start + i];
    bitset_remove(free_blocks, start + i);
    if (block->is_dirty) memset(block_start(block), 0, BLOCK_SIZE);
    block->is_dirty = true;
    block->span_index = i;
  }
  return &blocks.table[start];
}

void blocks_release(Block *block) {
  uint32_t start = (uint32_t)(block - blocks.table);
  uint32_t count = (uint32_t)(ALIGN_UP((size_t)block->cell_size, BLOCK_SIZE) >> BLOCK_SHIFT);
  block->cell_size = block->reciprocal = block->cell_count = block->size_class = 0;
  for (uint32_t i = 0; i < count; i++) {
    block[i].span_index = 0;
    bitset_add(free_blocks, start + i);
  }
  first_free = MIN(first_free, start);
  span_search_at = MIN(span_search_at, start);
}
