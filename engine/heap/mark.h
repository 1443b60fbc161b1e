// Marking. It trusts nothing that it reads, so a stale word on the stack that revives a dead cell
// keeps garbage for a while and does no other harm.
#pragma once

#include "heap/blocks.h"

typedef struct {
  size_t marked_bytes;    // in cells that were not marked before
  size_t rescanned_bytes; // in old cells that had been written to
} MarkTotals;

// A young collection keeps the old marks and starts from the remembered cells; a full one drops
// both.
void mark_begin(bool full);
void mark_words(const void *start, size_t size);
void mark_stack(const void *stack_base);
// Traces all that has been marked; returns whether there was anything.
bool mark_drain(void);
MarkTotals mark_end(void);

// Aborts if an old cell refers to a young one without being remembered.
void mark_verify_barriers(void);
