#include "base/common.h"

#include <stdio.h>

void internal_error(const char *file, int line, const char *what) {
  fflush(stdout);
  fprintf(stderr, "turboscope: internal error at %s:%d: %s\n", file, line, what);
  abort();
}

void out_of_memory(void) {
  fputs("turboscope: out of memory\n", stderr);
  exit(1);
}

static void *checked(void *memory) {
  if (!memory) out_of_memory();
  return memory;
}

void *xmalloc(size_t size) { return checked(malloc(size ? size : 1)); }
void *xcalloc(size_t count, size_t size) { return checked(calloc(count ? count : 1, size)); }
void *xrealloc(void *memory, size_t size) { return checked(realloc(memory, size ? size : 1)); }
char *xstrdup(const char *string) { return checked(strdup(string)); }
