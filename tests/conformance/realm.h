// The host that test262 expects, and running one test in it.
#pragma once

#include "conformance/suite.h"

enum { MESSAGE_SIZE = 400 };

// Adds print and $262, and runs the two harness files that every test gets.
bool realm_prepare(const Suite *suite, char message[MESSAGE_SIZE]);
// Leaves the realm spoiled, so it is for a forked process. `message` says why the test failed.
bool realm_run(const Suite *suite, const Test *test, bool is_strict, char message[MESSAGE_SIZE]);
