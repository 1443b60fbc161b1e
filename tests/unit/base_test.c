#include "base/bitset.h"
#include "base/chars.h"
#include "base/map.h"
#include "base/vector.h"
#include "unit/unit.h"

static void map_keeps_other_keys_after_removals(void **state) {
  Map map = {0};
  for (uint64_t i = 0; i < 1000; i++) map_insert(&map, i)->number = i * 3;
  for (uint64_t i = 0; i < 1000; i += 2) map_remove(&map, i);
  assert_int_equal(map.count, 500);
  for (uint64_t i = 0; i < 1000; i += 2) {
    assert_null(map_find(&map, i));
    assert_int_equal(map_find(&map, i + 1)->number, (i + 1) * 3);
  }
  map_free(&map);
}

static void string_map_compares_bytes(void **state) {
  StringMap map = {0};
  string_map_insert(&map, "leaf", 4)->number = 7;
  assert_int_equal(string_map_find(&map, "leaflet", 4)->number, 7);
  assert_null(string_map_find(&map, "leaflet", 5));
  map_free(&map);
}

static void bitset_yields_members_in_order(void **state) {
  Arena arena = {0};
  BitSet set = bitset_new(&arena, 192);
  uint32_t members[] = {0, 63, 64, 191};
  for (int i = 3; i >= 0; i--) bitset_add(set, members[i]);
  VECTOR(uint32_t) seen = {.arena = &arena};
  BITSET_EACH (bit, set) VECTOR_PUSH(&seen, bit);
  assert_int_equal(seen.count, 4);
  assert_memory_equal(seen.items, members, sizeof members);
  arena_free(&arena);
}

static void utf8_round_trips_in_both_widths(void **state) {
  const char *samples[] = {"plain", "caf\u00e9", "\U0001F600!"};
  for (int i = 0; i < 3; i++) {
    Chars chars = chars_from_utf8(samples[i], strlen(samples[i]));
    assert_int_equal(chars.wide, i == 2);
    Text text = {0};
    text_add_chars(&text, chars);
    assert_string_equal(text.chars, samples[i]);
    text_free(&text);
    free((void *)chars.data);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(map_keeps_other_keys_after_removals),
      cmocka_unit_test(string_map_compares_bytes),
      cmocka_unit_test(bitset_yields_members_in_order),
      cmocka_unit_test(utf8_round_trips_in_both_widths),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
