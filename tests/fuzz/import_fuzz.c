// One of V8's turbo-*.json files.
#include "fuzz/fuzz.h"
#include "import/import.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *path = scratch_path("turbo-input-1.json");
  FILE *file = fopen(path, "w");
  CHECK(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
  Text error = {0};
  read_all(import_v8(path, &(ImportOptions){.builtins = true}, &error));
  text_free(&error);
  return 0;
}
