// A first-fit allocator over one static region.
#include "x64/code_space.h"

#include "base/vector.h"

#include <sys/mman.h>

enum { SPACE_SIZE = 64 << 20, PAGE_BYTES = 4096, CODE_ALIGNMENT = 64 };

// Being part of the program puts the engine's functions and variables within a 32-bit distance.
// Pages cost nothing until they are written.
static _Alignas(PAGE_BYTES) uint8_t space[SPACE_SIZE];

typedef struct {
  size_t start, end;
} Gap;

static VECTOR(Gap) gaps; // below `used`, in order, none touching another
static size_t used;

static void remove_gap(Gap *gap) {
  memmove(gap, gap + 1, (gaps.items + --gaps.count - gap) * sizeof *gap);
}

void *code_space_allocate(size_t size) {
  size = ALIGN_UP(size, CODE_ALIGNMENT);
  VECTOR_EACH (gap, &gaps) {
    if (gap->end - gap->start < size) continue;
    uint8_t *code = space + gap->start;
    gap->start += size;
    if (gap->start == gap->end) remove_gap(gap);
    return code;
  }
  if (size > SPACE_SIZE - used) return NULL;
  used += size;
  return space + used - size;
}

static void merge_with_next(uint32_t index) {
  if (index + 1 >= gaps.count || gaps.items[index].end != gaps.items[index + 1].start) return;
  gaps.items[index].end = gaps.items[index + 1].end;
  remove_gap(&gaps.items[index + 1]);
}

void code_space_free(void *code, size_t size) {
  size_t start = (uint8_t *)code - space;
  Gap freed = {start, start + ALIGN_UP(size, CODE_ALIGNMENT)};
  uint32_t index = gaps.count;
  VECTOR_PUSH(&gaps, freed);
  for (; index > 0 && gaps.items[index - 1].start > start; index--)
    gaps.items[index] = gaps.items[index - 1];
  gaps.items[index] = freed;
  merge_with_next(index);
  if (index > 0) merge_with_next(index - 1);
}

static void protect(void *code, size_t size, int protection) {
  size_t skipped = (uintptr_t)code % PAGE_BYTES;
  if (mprotect((uint8_t *)code - skipped, skipped + size, protection) != 0) out_of_memory();
}

void code_space_make_writable(void *code, size_t size) {
  protect(code, size, PROT_READ | PROT_WRITE);
}

void code_space_make_executable(void *code, size_t size) {
  protect(code, size, PROT_READ | PROT_EXEC);
}

bool code_space_contains(const void *address) {
  return (uintptr_t)address - (uintptr_t)space < SPACE_SIZE;
}

bool code_space_reaches(const void *address) {
  return llabs((intptr_t)address - (intptr_t)space) < INT32_MAX - SPACE_SIZE;
}
