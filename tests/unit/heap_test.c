#include "heap/heap.h"
#include "unit/unit.h"

typedef struct Link {
  Cell cell;
  struct Link *next;
  uint64_t number;
} Link;

static Link *root;
static int finalized;

static Link *link_new(size_t size, uint64_t number) {
  Link *link = heap_allocate(size, (Cell){.kind = 1, .traced = TRACE_THROUGH(Link, next)});
  link->number = number;
  return link;
}

static void make_garbage(size_t bytes) {
  for (size_t made = 0; made < bytes; made += 48) link_new(48, 0xDEAD);
}

static void old_cells_keep_young_ones_of_every_size(void **state) {
  root = link_new(sizeof(Link), 0);
  Link *last = root;
  for (uint64_t i = 1; i <= 200; i++) {
    make_garbage(1 << 20);
    HEAP_STORE(last, next, link_new(sizeof(Link) + i * i * 3, i));
    last = last->next;
  }
  uint64_t expected = 0;
  for (const Link *link = root; link; link = link->next) assert_int_equal(link->number, expected++);
  assert_int_equal(expected, 201);
  assert_true(heap_statistics().young_collections > 10);
}

static void a_pointer_into_a_cell_keeps_it(void **state) {
  uint64_t *volatile inside = &link_new(48, 42)->number;
  make_garbage(64 << 20);
  heap_collect_all();
  make_garbage(8 << 20);
  assert_int_equal(*inside, 42);
}

static void count_finalized(void *cell) { finalized++; }

static void garbage_is_finalized_and_its_memory_reused(void **state) {
  for (int i = 0; i < 1000; i++) heap_add_finalizer(link_new(1 << 20, 0), count_finalized);
  heap_collect_all();
  assert_in_range(finalized, 990, 1000); // a stale word on the stack may keep a few
  assert_true(heap_statistics().reserved_bytes < 128 << 20);
}

int main(void) {
  heap_init(256 << 20, __builtin_frame_address(0), false);
  heap_add_roots(&root, sizeof root);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(old_cells_keep_young_ones_of_every_size),
      cmocka_unit_test(a_pointer_into_a_cell_keeps_it),
      cmocka_unit_test(garbage_is_finalized_and_its_memory_reused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
