// Sets of small integers, of a size fixed at creation.
#pragma once

#include "base/arena.h"

typedef struct {
  uint64_t *words;
  uint32_t word_count;
} BitSet;

static inline BitSet bitset_new(Arena *arena, uint32_t bits) {
  uint32_t word_count = (bits + 63) / 64;
  return (BitSet){ARENA_ARRAY(arena, uint64_t, word_count), word_count};
}

static inline bool bitset_has(BitSet set, uint32_t bit) {
  return set.words[bit / 64] >> bit % 64 & 1;
}
static inline void bitset_add(BitSet set, uint32_t bit) { set.words[bit / 64] |= 1ULL << bit % 64; }
static inline void bitset_remove(BitSet set, uint32_t bit) {
  set.words[bit / 64] &= ~(1ULL << bit % 64);
}
static inline void bitset_clear(BitSet set) { memset(set.words, 0, set.word_count * 8UL); }
static inline void bitset_assign(BitSet to, BitSet from) {
  memcpy(to.words, from.words, to.word_count * 8UL);
}
static inline bool bitset_equal(BitSet a, BitSet b) {
  return memcmp(a.words, b.words, a.word_count * 8UL) == 0;
}

// Returns whether `to` grew.
static inline bool bitset_union(BitSet to, BitSet from) {
  uint64_t added = 0;
  for (uint32_t i = 0; i < to.word_count; i++) {
    added |= from.words[i] & ~to.words[i];
    to.words[i] |= from.words[i];
  }
  return added != 0;
}

#define BITSET_END UINT32_MAX

// The lowest member that is `from` or more, or BITSET_END.
static inline uint32_t bitset_next(BitSet set, uint32_t from) {
  uint64_t mask = ~0ULL << from % 64;
  for (uint32_t i = from / 64; i < set.word_count; i++, mask = ~0ULL)
    if (set.words[i] & mask) return i * 64 + (uint32_t)__builtin_ctzll(set.words[i] & mask);
  return BITSET_END;
}

#define BITSET_EACH(bit, set)                                                                      \
  for (uint32_t bit = bitset_next(set, 0); bit != BITSET_END; bit = bitset_next(set, bit + 1))
