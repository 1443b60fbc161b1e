// A function's constant pool, while it is built.
//
// A forward jump reserves an entry that its operand could name, in case its distance outgrows the
// operand. So the pool is filled in three slices, for indices of one, two and four bytes.
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "bytecode/bytecode.h"

enum { POOL_SLICE_COUNT = 3 };

typedef struct {
  VECTOR(Constant) entries;
  uint32_t reserved;
} PoolSlice;

typedef struct {
  PoolSlice slices[POOL_SLICE_COUNT];
  Map shared; // from an identity or a jump distance to the index plus one
} ConstantPool;

void constant_pool_init(ConstantPool *pool, Arena *scratch);
uint32_t constant_pool_add(ConstantPool *pool, Constant constant);
// Constants with the same `identity`, an address, get one entry.
uint32_t constant_pool_add_shared(ConstantPool *pool, const void *identity, Constant constant);
// Adds `count` consecutive integers and gives the first index.
uint32_t constant_pool_add_table(ConstantPool *pool, uint32_t count);
Constant *constant_pool_at(ConstantPool *pool, uint32_t index);

// Gives the operand scale that the reserved entry needs. One of the next two must follow.
uint32_t constant_pool_reserve(ConstantPool *pool);
void constant_pool_discard(ConstantPool *pool, uint32_t scale);
uint32_t constant_pool_commit(ConstantPool *pool, uint32_t scale, int32_t distance);

void constant_pool_finish(const ConstantPool *pool, Arena *arena, BytecodeFunction *function);
