// Handing out the free cells of blocks, and taking blocks back after marking.
#pragma once

#include "heap/blocks.h"

// `finely`: hand out one cell at a time, and zero dead cells at once, to expose faults.
void space_init(bool finely);
// NULL if the heap is full. Adds the bytes that it made available to *granted.
void *space_allocate(size_t size, size_t *granted);
// After marking: sorts the blocks used since the last sweep, or all, into free, usable and full.
// Returns the free bytes in those that count as full.
size_t space_sweep(bool all);
