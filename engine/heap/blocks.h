// The heap's address range, cut into blocks. A block holds cells of one size, or is part of the
// span of one large cell. Mark bits live beside the blocks, so a free block is never touched.
#pragma once

#include "base/vector.h"
#include "heap/heap.h"

enum {
  BLOCK_SHIFT = 15,
  BLOCK_SIZE = 1 << BLOCK_SHIFT,
  BLOCK_MARK_WORDS = BLOCK_SIZE / HEAP_GRANULE / 64,
  LARGEST_SMALL_CELL = BLOCK_SIZE / 2,
};

typedef struct Block {
  uint32_t cell_size;  // 0 in a free block
  uint32_t reciprocal; // 2^32 / cell_size, rounded up; 0 in a span
  uint32_t span_index; // blocks back to the span's first
  uint16_t cell_count;
  uint8_t size_class; // 0 in a span
  bool is_dirty;      // has been used, and so needs zeroing
  struct Block *next; // in its size class's list of blocks with room
  uint64_t marks[BLOCK_MARK_WORDS];
} Block;

typedef struct {
  Block *table;
  char *base;        // the same as heap.base
  size_t used_bytes; // no block beyond has ever been handed out
  uint32_t limit;    // in blocks
} Blocks;

extern Blocks blocks;

void blocks_init(size_t limit);
// Zeroed, consecutive blocks; NULL if the heap has none.
Block *blocks_take(uint32_t count);
// Frees the block, with the rest of its span.
void blocks_release(Block *block);

static inline char *block_start(const Block *block) {
  return heap.base + ((size_t)(block - blocks.table) << BLOCK_SHIFT);
}

static inline bool block_is_marked(const Block *block, uint32_t index) {
  return block->marks[index / 64] >> index % 64 & 1;
}

static inline Cell *block_cell(const Block *block, uint32_t index) {
  return (Cell *)(block_start(block) + (size_t)index * block->cell_size);
}

typedef struct {
  Block *block; // NULL if the address is in no cell
  Cell *cell;
  uint32_t index;
} CellPlace;

// The cell that contains the address, whether or not it is alive. `map` is `blocks` or a copy.
ALWAYS_INLINE CellPlace blocks_find_cell(const Blocks *map, uintptr_t address) {
  size_t offset = address - (uintptr_t)map->base;
  if (offset >= map->used_bytes) return (CellPlace){0};
  Block *block = &map->table[offset >> BLOCK_SHIFT];
  char *start = map->base + (offset & -(size_t)BLOCK_SIZE);
  if (UNLIKELY(block->span_index)) {
    start -= (size_t)block->span_index << BLOCK_SHIFT;
    block -= block->span_index;
  }
  uint32_t index = (uint32_t)((offset & (BLOCK_SIZE - 1)) * block->reciprocal >> 32);
  if (UNLIKELY(index >= block->cell_count)) return (CellPlace){0};
  return (CellPlace){block, (Cell *)(start + (size_t)index * block->cell_size), index};
}
