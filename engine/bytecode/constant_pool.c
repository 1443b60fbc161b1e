// See constant_pool.h. Slice number s serves the operand scale 2^s.
#include "bytecode/constant_pool.h"

static const uint32_t slice_starts[POOL_SLICE_COUNT + 1] = {0, 1 << 8, 1 << 16, INT32_MAX};

void constant_pool_init(ConstantPool *pool, Arena *scratch) {
  *pool = (ConstantPool){.shared.arena = scratch};
  for (int slice = 0; slice < POOL_SLICE_COUNT; slice++)
    pool->slices[slice].entries.arena = scratch;
}

static uint32_t slice_with_room(const ConstantPool *pool, uint32_t needed) {
  uint32_t slice = 0;
  while (slice_starts[slice] + pool->slices[slice].entries.count + pool->slices[slice].reserved +
             needed >
         slice_starts[slice + 1])
    slice++;
  return slice;
}

static uint32_t add_to_slice(ConstantPool *pool, uint32_t slice, Constant constant) {
  VECTOR_PUSH(&pool->slices[slice].entries, constant);
  return slice_starts[slice] + pool->slices[slice].entries.count - 1;
}

uint32_t constant_pool_add(ConstantPool *pool, Constant constant) {
  return add_to_slice(pool, slice_with_room(pool, 1), constant);
}

uint32_t constant_pool_add_shared(ConstantPool *pool, const void *identity, Constant constant) {
  MapValue *known = map_insert(&pool->shared, (uintptr_t)identity);
  if (!known->number) known->number = constant_pool_add(pool, constant) + 1;
  return known->number - 1;
}

uint32_t constant_pool_add_table(ConstantPool *pool, uint32_t count) {
  uint32_t slice = slice_with_room(pool, count), last = 0;
  for (uint32_t i = 0; i < count; i++)
    last = add_to_slice(pool, slice, (Constant){.kind = CONSTANT_INTEGER});
  return last + 1 - count;
}

Constant *constant_pool_at(ConstantPool *pool, uint32_t index) {
  uint32_t slice = (index >= slice_starts[1]) + (index >= slice_starts[2]);
  return &pool->slices[slice].entries.items[index - slice_starts[slice]];
}

uint32_t constant_pool_reserve(ConstantPool *pool) {
  uint32_t slice = slice_with_room(pool, 1);
  pool->slices[slice].reserved++;
  return 1 << slice;
}

void constant_pool_discard(ConstantPool *pool, uint32_t scale) {
  pool->slices[scale / 2].reserved--;
}

uint32_t constant_pool_commit(ConstantPool *pool, uint32_t scale, int32_t distance) {
  constant_pool_discard(pool, scale);
  const uint64_t above_addresses = 1ULL << 63;
  MapValue *known = map_insert(&pool->shared, above_addresses | (uint32_t)distance);
  if (!known->number || known->number > slice_starts[scale / 2 + 1])
    known->number = constant_pool_add(pool, (Constant){CONSTANT_INTEGER, .integer = distance}) + 1;
  return known->number - 1;
}

void constant_pool_finish(const ConstantPool *pool, Arena *arena, BytecodeFunction *function) {
  uint32_t count = 0;
  for (int slice = 0; slice < POOL_SLICE_COUNT; slice++)
    if (pool->slices[slice].entries.count)
      count = slice_starts[slice] + pool->slices[slice].entries.count;
  Constant *constants = ARENA_ARRAY(arena, Constant, count);
  for (int slice = 0; slice < POOL_SLICE_COUNT; slice++)
    if (pool->slices[slice].entries.count)
      memcpy(constants + slice_starts[slice], pool->slices[slice].entries.items,
             pool->slices[slice].entries.count * sizeof *constants);
  function->constants = constants;
  function->constant_count = count;
}
