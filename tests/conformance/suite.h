// A checkout of tc39/test262: its files, and what each one's front matter asks for.
#pragma once

#include "base/text.h"
#include "base/vector.h"

typedef VECTOR(char *) Strings;

typedef struct {
  const char *root;
  Strings proposals; // the features that are not in the standard yet
  Strings paths;     // of the chosen tests, below root/test, sorted
} Suite;

typedef struct {
  char *file; // its full path
  Text source;
  Strings includes, flags, features;
  const char *expected_error; // a constructor's name, or NULL
  Arena arena;
} Test;

bool strings_have(const Strings *strings, const char *wanted);
void strings_sort(Strings *strings);
// The first word of each line that is no comment, up to a line that starts with `end`, if given.
bool strings_read(Strings *strings, const char *path, const char *end);

// Each filter is a folder or a file below root/test. Prints a message if it fails.
bool suite_open(Suite *suite, const char *root, const Strings *filters);
bool test_read(Test *test, const Suite *suite, const char *path);
// Temporal, proposals, tail calls and tests that need several agents are not.
bool test_is_in_scope(const Test *test, const Suite *suite);
void test_free(Test *test);
