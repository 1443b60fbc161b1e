// Putting an uncaught exception into words.
#pragma once

#include "object/value.h"

// The place with its line of source, then the error with its stack. The text is collected.
const char *uncaught_describe(Value thrown);
