// The JavaScript parser, and the bytecode generator behind it.
#include "fuzz/fuzz.h"
#include "turboscope/listing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *output;
  turboscope_list_bytecode("input.js", (const char *)data, size, (ListingGoal)(size % 3), NULL,
                           &output);
  free(output);
  return 0;
}
