// JSON.parse. What it accepts must print, and print the same after another round.
#include "builtins/json/json.h"
#include "fuzz/fuzz.h"
#include "runtime/operators.h"
#include "runtime/realm.h"

static Value reprint(Value text) {
  return json_stringify(TRY(json_parse(as_string(text))), VALUE_UNDEFINED, VALUE_UNDEFINED);
}

NOINLINE static void check_round_trip(const uint8_t *data, size_t size) {
  Value printed = reprint(value_of(string_from_utf8((const char *)data, size)));
  if (is_exception(printed))
    take_exception();
  else
    CHECK(strict_equal(printed, reprint(printed)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  extern void *__libc_stack_end;
  if (!heap.base) {
    heap_init(1UL << 30, __libc_stack_end, false);
    realm_init();
  }
  check_round_trip(data, size);
  return 0;
}
