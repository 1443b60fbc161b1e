// Growable arrays. `VECTOR(int) numbers = {0}` grows with malloc and needs VECTOR_FREE;
// `= {.arena = arena}` grows in an arena and needs nothing.
#pragma once

#include "base/arena.h"

#define VECTOR(Type)                                                                               \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
    Arena *arena;                                                                                  \
  }

void *vector_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size, Arena *arena);

#define VECTOR_RESERVE(vector, needed)                                                             \
  (UNLIKELY((size_t)(needed) > (vector)->capacity)                                                 \
       ? (void)((vector)->items = vector_grow((vector)->items, &(vector)->capacity, needed,        \
                                              sizeof *(vector)->items, (vector)->arena))           \
       : (void)0)

// The item is computed first, so that its computation may push too.
#define VECTOR_PUSH(vector, ...)                                                                   \
  do {                                                                                             \
    __typeof__(*(vector)->items) pushed_ = (__VA_ARGS__);                                          \
    VECTOR_RESERVE(vector, (size_t)(vector)->count + 1);                                           \
    (vector)->items[(vector)->count++] = pushed_;                                                  \
  } while (0)

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

// `item` points at each element in turn. The body must not push.
#define VECTOR_EACH(item, vector)                                                                  \
  for (__typeof__(&*(vector)->items) item = (vector)->items;                                       \
       item && item < (vector)->items + (vector)->count; item++)

#define VECTOR_REVERSE(vector)                                                                     \
  for (uint32_t low_ = 0, high_ = (vector)->count; low_ + 1 < high_; low_++) {                     \
    __typeof__(*(vector)->items) swapped_ = (vector)->items[low_];                                 \
    (vector)->items[low_] = (vector)->items[--high_];                                              \
    (vector)->items[high_] = swapped_;                                                             \
  }

#define VECTOR_FREE(vector)                                                                        \
  ((vector)->arena ? (void)0 : free((vector)->items), (vector)->items = NULL,                      \
   (void)((vector)->count = (vector)->capacity = 0))
