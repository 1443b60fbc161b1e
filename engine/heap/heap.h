// The collected heap: non-moving, generational through sticky marks, conservative on the C stack.
//
// Anything that a C local or a register points at or into stays alive. Memory from malloc is not
// scanned: keep references in cells, or register them as roots. Allocation never fails: past the
// heap's limit the process ends with a message.
#pragma once

#include "base/common.h"

typedef struct Cell {
  uint32_t shape_id; // offset of the cell's Shape in the heap, or 0; the collector keeps it alive
  uint8_t kind;      // a CellKind; 0 in free memory
  uint8_t flags;     // for the kind's own use
  uint8_t traced;    // how many words after this header may hold references, or a TRACE_ value
  uint8_t age;       // a CellAge
} Cell;

// A traced word may hold a Value, a pointer to or into a cell, a pointer outside the heap or an
// integer below 2^32. Other data (doubles, pairs of integers) goes after the traced words.
enum {
  TRACE_NONE = 0,
  // Not a cell: a header written inside one, to stand for its remainder. Its age is always AGE_OLD,
  // so that every barrier on it reaches heap_remember, which finds the real cell.
  TRACE_INTERIOR = 253,
  TRACE_WEAK = 254, // all words in young collections, none in full ones: see HeapClient
  TRACE_ALL = 255,
};
// The `traced` count for a struct whose last reference is `field`.
#define TRACE_THROUGH(Type, field) ((uint8_t)(offsetof(Type, field) / 8))

typedef enum { AGE_YOUNG, AGE_OLD, AGE_REMEMBERED } CellAge;

enum {
  HEAP_GRANULE = 16,
  HEAP_LARGEST_EXACT_SIZE = 512, // up to here, each multiple of the granule has a size class
  HEAP_SIZE_CLASSES = 54,
};
#define HEAP_LARGEST_LIMIT (1ULL << 32)

// A run of zeroed free memory. Generated code allocates by advancing `next` by the class's size
// while the result is at most `end`, and calls heap_allocate otherwise.
typedef struct {
  char *next, *end;
} HeapRun;

typedef struct {
  HeapRun runs[HEAP_SIZE_CLASSES];
  char *base;
} Heap;

extern Heap heap;

// `stack_base` is above every frame that will hold a reference. With `stress`, collections come
// after every few allocations and check that no write barrier was missed.
void heap_init(size_t limit, const void *stack_base, bool stress);

// For sizes up to HEAP_LARGEST_EXACT_SIZE.
static inline uint32_t heap_size_class(size_t size) {
  return (uint32_t)((size + HEAP_GRANULE - 1) / HEAP_GRANULE);
}

void *heap_allocate_slowly(size_t size) __attribute__((returns_nonnull));

// Zeroed memory that starts with `header`. May collect.
ALWAYS_INLINE void *heap_allocate(size_t size, Cell header) {
  Cell *cell;
  size_t rounded = ALIGN_UP(size, HEAP_GRANULE);
  HeapRun *run = &heap.runs[size <= HEAP_LARGEST_EXACT_SIZE ? heap_size_class(size) : 0];
  if (LIKELY(rounded <= (size_t)(run->end - run->next))) {
    cell = (Cell *)run->next;
    run->next += rounded;
  } else {
    cell = heap_allocate_slowly(size);
  }
  *cell = header;
  return cell;
}

// Keeps the cell through the next young collection, which will trace it.
void heap_remember(void *cell);

// Call right after storing a reference in `owner`. A cell that the caller allocated, and has held
// in a local ever since, needs no barrier, whatever was allocated in between.
ALWAYS_INLINE void heap_write_barrier(void *owner) {
  if (UNLIKELY(((Cell *)owner)->age == AGE_OLD)) heap_remember(owner);
}

// Stores a pointer or a Value in a field of a cell: HEAP_STORE(promise, result, value).
#define HEAP_STORE(owner, field, ...)                                                              \
  do {                                                                                             \
    __typeof__((owner)->field) stored_ = (__VA_ARGS__);                                            \
    (owner)->field = stored_;                                                                      \
    heap_write_barrier(owner);                                                                     \
  } while (0)

// Makes `size` bytes outside the heap, all traced words, a root for good.
void heap_add_roots(void *start, size_t size);

// `finalize` runs during the collection that finds the cell dead. It frees outside memory and must
// neither allocate cells nor follow the cell's references.
void heap_add_finalizer(void *cell, void (*finalize)(void *cell));
// Tells the collector of memory outside the heap that a cell's death would free.
void heap_add_external_bytes(size_t size);

// A module that holds references in its own way. Any hook may be NULL; none may allocate cells.
typedef struct {
  void (*mark_roots)(void); // calls heap_mark, in every collection
  // The two below run in full collections alone; young ones treat weak references as strong.
  void (*mark_ephemerons)(void); // marks what marked keys keep alive; repeated until stable
  void (*clear_dead)(void);      // drops references to cells that are not marked
} HeapClient;

void heap_add_client(const HeapClient *client);
// Both take any traced word. What is no cell counts as marked.
void heap_mark(const void *reference);
bool heap_is_marked(const void *reference);
// For mark_ephemerons: marks the reference now or as soon as the cell is marked, if it ever is.
void heap_mark_once_marked(const void *cell, const void *reference);

void heap_collect_all(void);

typedef struct {
  size_t live_bytes, reserved_bytes, young_collections, full_collections;
} HeapStatistics;

HeapStatistics heap_statistics(void);
